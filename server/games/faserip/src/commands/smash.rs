//! `smash`: breaking things (FA-RANK-07, FA-R23).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, forbidden};

use super::args::{ACTIONS, SHIFT, TALENT};
use super::attack::{self, DAMAGE_SHIFT, RANK, WITH};
use crate::model::{materials, ranks};
use crate::proto::{ObjectStruck, Rank, Smash};
use crate::rules::{damage, rolls};
use crate::stats::attack::AttackStats;
use crate::{Checking, Decision, Faserip, text};

const ATTACKER: Arg = Arg::positional("attacker", "NAME", "Who attacks").character();
const MATERIAL: Arg = Arg::positional("material", "MATERIAL", "What it is made of, or its rank")
    .suggesting(materials::keywords)
    .phrase();

pub const SMASH: Verb = Verb {
    name: "smash",
    arguments: &[ATTACKER.parameter, MATERIAL.parameter],
    flags: &[
        WITH.parameter,
        SHIFT.parameter,
        ACTIONS.parameter,
        TALENT.parameter,
        RANK.parameter,
        DAMAGE_SHIFT.parameter,
    ],
    summary: "Attack a thing of some material or rank, which breaks if any damage gets past its number",
    example: "smash \"Iron Wren\" reinforced concrete",
    reads: Reads::Command(|words| {
        let order = Smash {
            attacker: words.text(&ATTACKER),
            material: words.text(&MATERIAL),
            manner: Some(attack::read_manner(words)?),
        };
        Ok(order.into())
    }),
};

impl GameCommand<Faserip> for Smash {
    /// The attacker, their attack, and the material's rank.
    type Plan<'a> = (CharacterId, AttackStats, Rank);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.attacker)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let attacker = cx.character(&self.attacker)?;
        let material = materials::rank_of(&self.material)?;
        let manner = self.manner.clone().unwrap_or_default();
        let mut attack = attack::aim(cx, attacker, &manner, None)?;
        attack::commit_to(
            cx,
            attacker,
            &manner,
            false,
            std::slice::from_mut(&mut attack),
        )?;
        cx.claim(attacker, |_, made| {
            made.helping(
                true,
                format_args!("a material of {} rank", ranks::name(material)),
            )
        });
        if !attack.does_damage() {
            return Err(forbidden(
                "FA-R23",
                "That does no damage, so it breaks nothing.",
                "Use something else.",
            ));
        }
        Ok((attacker, attack, material))
    }

    fn apply(&self, (attacker, attack, material): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| {
            text::attacks::smash_declared(table, attacker, &self.material, attack.means)
        });
        let rolled = rolls::roll(cx, attacker, "attack", &attack.column)?;
        let damage = match rolled.wins(cx, None, true) {
            true => damage::by_colour(cx, attacker, attack.damage_rank, rolled)?.total(),
            false => 0,
        };
        let struck = ObjectStruck {
            attacker: attacker.0,
            material: material.into(),
            damage,
            broken: damage > ranks::number(cx, material),
        };
        cx.record(struck, |table| text::attacks::object_struck(table, &struck));
        Ok(())
    }
}
