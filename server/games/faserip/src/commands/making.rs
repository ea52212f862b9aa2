//! `character`: a player writes a sheet, and the referee approves it. The rules have no way to make a
//! character or to advance one, so this is a house procedure with no costs and no dice (FA-R25).

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{
    CharacterId, Decided, Enrolment, GameCommand, Issuer, Reason, Refusal, Secrecy, Telling,
    forbidden, names,
};

use super::{add, args};
use crate::model::{abilities, notation};
use crate::proto::change_sheet::Change;
use crate::proto::{
    Ability, ApproveCharacter, Armour, ArmourKind, ChangeSheet, CharacterSheet, Counter,
    DamageType, DraftWritten, Power, Rank, StartCharacter, Weapon,
};
use crate::rules::{initiative, sheet};
use crate::stats::Stats;
use crate::{Checking, Decision, Faserip, text};

const USUAL_SIDE: &str = "heroes";

pub const NAME: Arg = Arg::positional("name", "NAME", "What they are called").phrase();
const SIDE: Arg = Arg::flag(
    "side",
    "SIDE",
    "Who sees their sheet; `heroes` unless given",
)
.defaults_to(USUAL_SIDE);
pub const OWNER: Arg = args::character("Whose sheet");
pub const TITLE: Arg = Arg::positional("title", "TITLE", "What it is called").phrase();
pub const RANK: Arg<Rank> = args::rank_flag("rank", "Its rank").required();
pub const TYPE: Arg<DamageType> = damage_type("type", "The damage that it does");
pub const RESISTED_BY: Arg<Ability> = Arg::flag(
    "resisted-by",
    "ABILITY",
    "What resists it, if its type does not say",
)
.one_of(abilities::keywords)
.read_by(|_, word| abilities::choose(word));
pub const DEFENSIVE: Arg<bool> = Arg::switch("defensive", "It can be rolled as a defence");
pub const HEALING: Arg<bool> =
    Arg::switch("healing", "`use` gives Health back with it; a house option");
pub const LASTING: Arg<bool> = Arg::switch(
    "lasting",
    "It leaves an effect for some Rounds; a house option",
);
pub const SHIFT: Arg<i32> =
    args::shift_flag("shift", "What that effect does to every roll, as in +1cs");
pub const VALUE: Arg<i32> = Arg::flag("value", "N", "What it stands at")
    .between("A counter", 0, sheet::MAX_COUNT as i64)
    .defaults_to("0");
pub const KIND: Arg<ArmourKind> = Arg::positional("kind", "KIND", "How it is had")
    .one_of(|| notation::KINDS.map(|(key, _)| key).into())
    .read_by(|_, word| names::choose("kind of armour", word, notation::KINDS));
pub const COVERS: Arg<DamageType> = damage_type("covers", "The types that it stops, if not all")
    .repeated()
    .commas();

const fn damage_type(name: &'static str, summary: &'static str) -> Arg<DamageType> {
    Arg::flag(name, "TYPE", summary)
        .one_of(notation::type_keywords)
        .read_by(|_, word| notation::read_type(word))
}

pub const NEW: Verb = Verb {
    name: "character new",
    arguments: &[NAME.parameter],
    flags: &[SIDE.parameter],
    summary: "Start a character for their player to write; a player who has none may start their own",
    example: "character new Iron Wren",
    reads: Reads::Command(|words| {
        let (name, side) = (words.text(&NAME), words.text(&SIDE));
        Ok(StartCharacter { name, side }.into())
    }),
};

pub const RANKS: Verb = Verb {
    name: "character ranks",
    arguments: &[OWNER.phrase().parameter],
    flags: &[
        add::RANKS.parameter,
        ABILITIES[0].parameter,
        ABILITIES[1].parameter,
        ABILITIES[2].parameter,
        ABILITIES[3].parameter,
        ABILITIES[4].parameter,
        ABILITIES[5].parameter,
        ABILITIES[6].parameter,
    ],
    summary: "Give a character's abilities their ranks; any that is left out stays as it is",
    example: "character ranks Iron Wren --fighting excellent --strength incredible",
    reads: Reads::Command(|words| {
        write(words, |sheet| {
            sheet.abilities = add::read_abilities(words)?;
            Ok(())
        })
    }),
};

/// The flag of each ability, in their order. Unlike those of `add`, they have no default.
pub const ABILITIES: [Arg<Rank>; 7] = [
    args::rank_flag("fighting", "Fighting"),
    args::rank_flag("agility", "Agility"),
    args::rank_flag("strength", "Strength"),
    args::rank_flag("endurance", "Endurance"),
    args::rank_flag("reason", "Reason"),
    args::rank_flag("intuition", "Intuition"),
    args::rank_flag("psyche", "Psyche"),
];

pub const POWER: Verb = Verb {
    name: "character power",
    arguments: &[OWNER.parameter, TITLE.parameter],
    flags: &[
        RANK.parameter,
        TYPE.parameter,
        RESISTED_BY.parameter,
        DEFENSIVE.parameter,
        HEALING.parameter,
        LASTING.parameter,
        SHIFT.parameter,
    ],
    summary: "Write a power on a sheet; say it again to change it",
    example: "character power Wren repulsor --rank amazing --type force",
    reads: Reads::Command(|words| {
        write(words, |sheet| {
            sheet.powers.push(Power {
                name: words.text(&TITLE),
                rank: words.required(&RANK)?.into(),
                damage_type: words.value(&TYPE)?.into(),
                resisted_by: words.value(&RESISTED_BY)?.into(),
                defensive: words.has(&DEFENSIVE),
                healing: words.has(&HEALING),
                lasting: words.has(&LASTING),
                shift: args::read_shifts(words, &SHIFT)?,
            });
            Ok(())
        })
    }),
};

pub const WEAPON: Verb = Verb {
    name: "character weapon",
    arguments: &[OWNER.parameter, TITLE.parameter],
    flags: &[RANK.parameter, TYPE.defaults_to("blunt").parameter],
    summary: "Write a weapon on a sheet; a blunt or edged one is for melee, and any other is ranged",
    example: "character weapon Wren sword --rank good --type edged",
    reads: Reads::Command(|words| {
        write(words, |sheet| {
            let damage_type = words.get(&TYPE)?.unwrap_or(DamageType::Blunt);
            sheet.weapons.push(Weapon {
                name: words.text(&TITLE),
                rank: words.required(&RANK)?.into(),
                damage_type: damage_type.into(),
                ranged: notation::is_usually_ranged(damage_type),
            });
            Ok(())
        })
    }),
};

pub const ARMOUR: Verb = Verb {
    name: "character armour",
    arguments: &[OWNER.phrase().parameter, KIND.parameter],
    flags: &[RANK.parameter, COVERS.parameter],
    summary: "Write worn armour, natural armour or a force field on a sheet",
    example: "character armour Wren worn --rank remarkable",
    reads: Reads::Command(|words| {
        write(words, |sheet| {
            sheet.armour.push(Armour {
                kind: words.required(&KIND)?.into(),
                rank: words.required(&RANK)?.into(),
                covers: words.all(&COVERS)?.into_iter().map(i32::from).collect(),
            });
            Ok(())
        })
    }),
};

pub const TALENT: Verb = Verb {
    name: "character talent",
    arguments: &[OWNER.parameter, TITLE.parameter],
    flags: &[],
    summary: "Write a talent on a sheet",
    example: "character talent Wren boxing",
    reads: Reads::Command(|words| {
        write(words, |sheet| {
            sheet.talents.push(words.text(&TITLE));
            Ok(())
        })
    }),
};

pub const COUNTER: Verb = Verb {
    name: "character counter",
    flags: &[VALUE.parameter],
    summary: "Write a counter such as Karma on a sheet; a house option",
    example: "character counter Wren karma --value 50",
    reads: Reads::Command(|words| {
        write(words, |sheet| {
            let (name, value) = (words.text(&TITLE), words.value(&VALUE)?);
            sheet.counters.push(Counter { name, value });
            Ok(())
        })
    }),
    ..TALENT
};

pub const DROP: Verb = Verb {
    name: "character drop",
    summary: "Take a power, a weapon, a talent, a counter or a kind of armour off a sheet",
    example: "character drop Wren sword",
    reads: Reads::Command(|words| Ok(change(words, Change::Drop(words.text(&TITLE))))),
    ..TALENT
};

pub const APPROVE: Verb = Verb {
    name: "character approve",
    arguments: &[OWNER.phrase().parameter],
    flags: &[],
    summary: "Bring a character who is being made into play",
    example: "character approve Iron Wren",
    reads: Reads::Command(|words| {
        let character = words.text(&OWNER);
        Ok(ApproveCharacter { character }.into())
    }),
};

fn write(words: &Words, fill: impl FnOnce(&mut CharacterSheet) -> Decided) -> Decided<Action> {
    let mut sheet = CharacterSheet::default();
    fill(&mut sheet)?;
    Ok(change(words, Change::Write(sheet)))
}

fn change(words: &Words, change: Change) -> Action {
    let (character, change) = (words.text(&OWNER), Some(change));
    ChangeSheet { character, change }.into()
}

/// Brings someone to the table, to be made. An empty `side` is the usual one.
pub fn enrol(cx: &mut Checking, name: &str, side: &str) -> Decided<Vec<CharacterId>> {
    let side = if side.is_empty() { USUAL_SIDE } else { side };
    let enrolment = Enrolment {
        name,
        side,
        hidden: false,
        count: 0,
    };
    cx.enrol_draft(enrolment, side == USUAL_SIDE)
}

pub fn record_draft(cx: &mut Checking, who: CharacterId, draft: &CharacterSheet) {
    let written = DraftWritten {
        character: who.0,
        draft: Some(draft.clone()),
    };
    cx.record(written, |table| summary(table, who, draft));
}

fn summary(table: &crate::Table, who: CharacterId, sheet: &CharacterSheet) -> Telling {
    text::detail(table, who, text::sheet::summary(table, sheet)).seen_by(Secrecy::Sheet(who))
}

impl GameCommand<Faserip> for StartCharacter {
    type Plan<'a> = (Vec<CharacterId>, CharacterSheet);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::AnyPlayer
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let enrolled = enrol(cx, &self.name, &self.side)?;
        Ok((enrolled, sheet::checked(CharacterSheet::default())?))
    }

    fn apply(&self, (enrolled, draft): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for who in enrolled {
            record_draft(cx, who, &draft);
        }
        Ok(())
    }
}

impl GameCommand<Faserip> for ChangeSheet {
    /// With the whole sheet as it will be.
    type Plan<'a> = (CharacterId, CharacterSheet);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let mut sheet = match &cx.game.character(who).draft {
            Some(draft) => draft.clone(),
            None => {
                cx.only_a_referee_can("change a character who is in play")?;
                Stats::of(cx, who)?.sheet.clone()
            }
        };
        match &self.change {
            Some(Change::Write(more)) if *more != CharacterSheet::default() => {
                sheet::merge(&mut sheet, more)
            }
            Some(Change::Drop(name)) => sheet::take_off(&mut sheet, name)?,
            _ => {
                let hint = "Give a rank, or something to write on the sheet.";
                return Err(Refusal::new(
                    Reason::BadUsage,
                    "That changes nothing.",
                    hint,
                ));
            }
        }
        Ok((who, sheet::checked(sheet)?))
    }

    fn apply(&self, (who, sheet): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        if cx.game.character(who).draft.is_some() {
            cx.remark(|table| text::headline(table, who, "takes shape"));
            if cx.game.character(who).submitted {
                let text = "The sheet has changed, so it is no longer submitted.";
                cx.remark(|_| Telling::footer([who], text));
            }
            record_draft(cx, who, &sheet);
            return Ok(());
        }
        cx.remark(|table| {
            Telling::headline(
                [who],
                format!("The referee changes {}'s sheet", table.name(who)),
            )
        });
        sheet::write(cx, who, &sheet, |table| summary(table, who, &sheet))
    }
}

impl GameCommand<Faserip> for ApproveCharacter {
    type Plan<'a> = (CharacterId, CharacterSheet);

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let draft = cx.game.character(who).draft.clone().ok_or_else(|| {
            let message = format!("{} is not being made.", cx.name(who));
            forbidden("FA-R25", message, "They need no approval.")
        })?;
        Ok((who, draft))
    }

    fn apply(&self, (who, sheet): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.remark(|table| text::headline(table, who, "is approved"));
        sheet::write(cx, who, &sheet, |table| summary(table, who, &sheet))?;
        initiative::roll_if_needed(cx, who)
    }
}
