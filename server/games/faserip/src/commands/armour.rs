//! `armour-damage`, `wreck` and `repair`: what the referee does to worn armour (FA-ARM-07, FA-ARM-08).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, GameCommand, Refusal, forbidden};

use super::args;
use crate::proto::tend_armour::What;
use crate::proto::{ArmourChanged, ArmourKind, TendArmour};
use crate::rules::armour_damage;
use crate::stats::{Stats, armour};
use crate::{Checking, Decision, Faserip, text};

pub const WEARER: Arg = args::character("Whose armour").phrase();

pub const DAMAGE: Verb = Verb {
    name: "armour-damage",
    arguments: &[WEARER.parameter],
    flags: &[],
    summary: "Roll on the armour damage table",
    example: "armour-damage Brick",
    reads: Reads::Command(|words| Ok(read(words, What::Roll(Default::default())))),
};

pub const WRECK: Verb = Verb {
    name: "wreck",
    summary: "Break someone's worn armour, and every power that it grants",
    example: "wreck Brick",
    reads: Reads::Command(|words| Ok(read(words, What::Wreck(Default::default())))),
    ..DAMAGE
};

pub const REPAIR: Verb = Verb {
    name: "repair",
    summary: "Undo all damage to someone's worn armour",
    example: "repair Brick",
    reads: Reads::Command(|words| Ok(read(words, What::Repair(Default::default())))),
    ..DAMAGE
};

fn read(words: &Words, what: What) -> Action {
    let (character, what) = (words.text(&WEARER), Some(what));
    TendArmour { character, what }.into()
}

impl GameCommand<Faserip> for TendArmour {
    type Plan<'a> = (CharacterId, What);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let (wearer, name) = (Stats::of(cx, who)?, cx.name(who));
        match self.what {
            None => Err(Refusal::bad_value(
                "Nothing is to be done to the armour.",
                "Set one of the three to true.",
            )),
            Some(What::Repair(_)) if !wearer.character.has_damaged_armour() => Err(forbidden(
                "FA-ARM-08",
                format!("{name}'s armour is not damaged."),
                "`sheet` shows it.",
            )),
            Some(What::Roll(_) | What::Wreck(_))
                if !armour::has(wearer.sheet, ArmourKind::Worn) =>
            {
                Err(forbidden(
                    "FA-ARM-12",
                    format!("{name} wears no armour."),
                    "Natural armour is never lost, and a field falls instead.",
                ))
            }
            Some(what) => Ok((who, what)),
        }
    }

    fn apply(&self, (who, what): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        match what {
            What::Roll(_) => {
                cx.remark(|table| text::armour::headline(table, who, "is damaged"));
                armour_damage::roll(cx, who)?;
            }
            What::Wreck(_) => {
                cx.remark(|table| text::armour::headline(table, who, "is damaged"));
                armour_damage::wreck(cx, who);
            }
            What::Repair(_) => {
                let repaired = ArmourChanged {
                    character: who.0,
                    damage: None,
                };
                cx.record(repaired, |table| {
                    text::armour::headline(table, who, "is repaired")
                });
            }
        }
        Ok(())
    }
}
