//! Materials, and breaking things (FA-RANK-07, FA-R23).

use longbox_rules::language::{Question, Reads, Verb};
use longbox_rules::{Decided, Refusal, Report, Secrecy, Telling, forbidden, names};

use super::plan::Plan;
use super::{DAMAGE_SHIFT, RANK, WITH, damage};
use crate::proto::{ObjectStruck, Rank, Smash};
use crate::turns::economy::{ACTIONS, TALENT};
use crate::{Decision, Faserip, feats, opposed, ranks, roll};

const MATERIALS: [(Rank, &[&str]); 11] = [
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

pub const SMASH: Verb = Verb {
    name: "smash",
    takes: "NAME MATERIAL...",
    flags: &[WITH, feats::SHIFT, ACTIONS, TALENT, RANK, DAMAGE_SHIFT],
    summary: "Attack a thing of some material or rank, which breaks if any damage gets past its number",
    example: "smash \"Iron Wren\" reinforced concrete",
    reads: Reads::Command(|words| {
        let order = Smash {
            attacker: words.argument(0),
            material: words.rest(1),
            manner: Some(super::read_manner(words)?),
        };
        Ok(order.into())
    }),
};

pub const LIST: Verb = Verb {
    name: REPORT.name,
    takes: "",
    flags: &[],
    summary: "Show the rank of each material",
    example: "materials",
    reads: Reads::Question(|words| Ok(Question::report(words))),
};

pub const REPORT: Report<Faserip> = Report {
    name: "materials",
    write: |_, _, _, page| {
        for (rank, materials) in MATERIALS {
            page.field(
                &names::key(ranks::name(rank)),
                ranks::name(rank),
                materials.join(", "),
            );
        }
        Ok("Materials".to_owned())
    },
};

fn rank_of(word: &str) -> Decided<Rank> {
    let all = MATERIALS
        .into_iter()
        .flat_map(|(rank, materials)| materials.iter().map(move |material| (material, rank)));
    let unknown = |no: Refusal| Refusal {
        hint: format!("{} A rank will do too.", no.hint),
        ..no
    };
    ranks::read(word).or_else(|_| names::choose("material", word, all).map_err(unknown))
}

pub fn decide(cx: &mut Decision, order: &Smash) -> Decided {
    let (attacker, material) = (cx.character(&order.attacker)?, rank_of(&order.material)?);
    let plan = Plan::commit(cx, attacker, &order.manner.clone().unwrap_or_default())?;
    if plan.damage_rank == Rank::Unspecified {
        return Err(forbidden(
            "FA-R23",
            "That does no damage, so it breaks nothing.",
            "Use something else.",
        ));
    }
    let text = format!(
        "{} strikes at {}{}",
        cx.name(attacker),
        names::fold(&order.material),
        plan.using
    );
    cx.remark(Telling::headline([attacker], text));
    let rolled = roll::roll(cx, attacker, "attack", plan.column)?;
    let hit = opposed::wins(cx, rolled, None, true);
    let damage = if hit {
        damage::by_colour(cx, attacker, plan.damage_rank, rolled)?.total()
    } else {
        0
    };
    let soak = ranks::number(cx, material);
    let broken = damage > soak;
    let text = format!(
        "{} {soak}: it {}",
        ranks::name(material),
        if broken { "breaks" } else { "holds" }
    );
    let telling = Telling::detail([attacker], "material", &text)
        .seen_by(Secrecy::Sheet(attacker))
        .or_else(Secrecy::Open, text);
    let struck = ObjectStruck {
        attacker: attacker.0,
        material: material.into(),
        damage,
        broken,
    };
    cx.record(
        struck,
        telling.outcome(if broken { "success" } else { "failure" }),
    );
    Ok(())
}
