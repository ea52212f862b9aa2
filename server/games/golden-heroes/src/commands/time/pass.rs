//! The `pass` command.

use longbox_rules::verbs::{Arg, Choice, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Reason, Refusal};

use crate::model::frames::Frames;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Pass, RoundPart};
use crate::rules::criticals::openings;
use crate::rules::time::turn;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::Slots;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Whose turn ends")
    .character()
    .phrase()
    .optional();
const SIDE: Arg<bool> = Arg::switch("side", "Everyone on the side whose turn it is");

pub const PASS: Verb = Verb {
    name: "pass",
    arguments: &[CHARACTER.parameter],
    flags: &[SIDE.parameter],
    summary: "End one character's turn; the odd Frame of a lead is held for later",
    example: "pass Stalker",
    reads: Reads::Command(|words| {
        let character = words.text(&CHARACTER);
        Ok(Pass {
            character,
            whole_side: words.has(&SIDE),
        }
        .into())
    }),
};

pub enum Passers {
    One(CharacterId),
    /// Those of the running order who can act in this part of the Round.
    Side(Vec<CharacterId>, RoundPart),
}

impl GameCommand<GoldenHeroes> for Pass {
    type Plan<'a> = Passers;

    fn issuer(&self) -> Issuer<'_> {
        if self.whole_side {
            Issuer::Referee
        } else {
            Issuer::PlayerOf(&self.character)
        }
    }

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let named = (!self.whole_side)
            .then(|| cx.character(&self.character))
            .transpose()?;
        cx.fight_is_running()?;
        cx.no_prompt_open()?;
        let Some(who) = named else {
            return side(cx);
        };
        // Passing needs no time, not even to get up.
        match turn::objection(cx, who, Deed::Wait, Frames::NONE) {
            Some(objection) if objection.reason != Reason::CannotAfford => Err(objection),
            _ => Ok(Passers::One(who)),
        }
    }

    fn apply(&self, passers: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        match passers {
            Passers::One(who) => {
                if !openings::decline(cx, who) {
                    turn::pass(cx, who);
                }
            }
            Passers::Side(order, part) => {
                for who in order {
                    if turn::can_act(cx, who, part) {
                        turn::pass(cx, who);
                    }
                }
            }
        }
        Ok(())
    }
}

fn side(table: &Table) -> Decided<Passers> {
    match &table.game.fight {
        Some(fight) if fight.part != RoundPart::Over => {
            Ok(Passers::Side(turn::running_order(table, fight), fight.part))
        }
        _ => Err(Refusal::new(
            Reason::NotYourTurn,
            "The Round is over.",
            "`next` rolls initiative for another.",
        )),
    }
}

/// Passing, which is open only in a fight.
pub fn choice(table: &Table, who: CharacterId) -> Option<Choice> {
    let description = if Slots::of(table, who)?.can_hold() {
        "Hold the odd Frame until the other side has acted"
    } else {
        "Do no more this turn"
    };
    Some(Choice::of(&PASS, description).with(&CHARACTER, table.name(who)))
}
