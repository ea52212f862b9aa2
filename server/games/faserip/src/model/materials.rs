//! The rank of each material (FA-RANK-07).

use longbox_rules::{Decided, Refusal, names};

use super::ranks;
use crate::proto::Rank;

pub const ALL: [(Rank, &[&str]); 11] = [
    (Rank::Feeble, &["brush", "cloth", "glass", "paper"]),
    (Rank::Poor, &["crystal", "ice", "plastic", "wood"]),
    (Rank::Typical, &["rubber", "soft-metal", "copper", "gold"]),
    (
        Rank::Good,
        &["aluminium", "aluminum", "light-machinery", "brick"],
    ),
    (Rank::Excellent, &["bulletproof-glass", "concrete", "iron"]),
    (Rank::Remarkable, &["reinforced-concrete", "steel"]),
    (Rank::Incredible, &["stone", "vibranium"]),
    (Rank::Amazing, &["granite", "mythril", "steel-alloy"]),
    (Rank::Monstrous, &["diamond", "super-alloy"]),
    (Rank::Unearthly, &["adamantium-steel", "orichalcum"]),
    (Rank::Class1000, &["adamantium", "artefact"]),
];

pub fn keywords() -> Vec<&'static str> {
    ALL.map(|(_, materials)| materials).concat()
}

/// Reads a material, or a bare rank.
pub fn rank_of(word: &str) -> Decided<Rank> {
    let all = ALL
        .into_iter()
        .flat_map(|(rank, materials)| materials.iter().map(move |material| (material, rank)));
    let unknown = |no: Refusal| Refusal {
        hint: format!("{} A rank will do too.", no.hint),
        ..no
    };
    ranks::read(word).or_else(|_| names::choose("material", word, all).map_err(unknown))
}
