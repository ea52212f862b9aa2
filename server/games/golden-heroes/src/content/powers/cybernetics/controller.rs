//! A Cybernetic Controller (GH-POW-cyber-controller): `cyber-controller:2:creature=wolf`.
//!
//! The base number of a creature, be it one wolf or an army of ants, is one character with one attack.

use longbox_rules::{CharacterId, Decided, names};

use crate::content::templates;
use crate::forbidden;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::model::sum::modifier;
use crate::model::{Decision, Table};
use crate::proto::{AttackForm, Bond, CharacterSheet, Effect, HeldPower, Stat, Upkeep};
use crate::rules::cast::followers;
use crate::rules::effects;
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{Detail, OPEN_ENDED, Power, SheetHooks};
use crate::stats::hooks::uses::{Call, Price, Use};
use crate::stats::{held, weapons};

const KEY: &str = "cyber-controller";
const RULE: &str = "GH-POW-cyber-controller";
const CREATURE: &str = "creature";
const ATTACK: &str = "attack";
/// The effect that gives the creatures their Frames, for as long as the device is at work.
const UNDER_CONTROL: EffectKey = EffectKey::new("under control");

/// Each attack, with the Grades that it takes. The first is the default.
const ATTACKS: [(&str, u32); 4] = [
    ("one-handed-penetrative", 0),
    ("one-handed-concussive", 0),
    ("two-handed-penetrative", 1),
    ("two-handed-concussive", 1),
];

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    uses: &[Use {
        does: "calls up creatures",
        price,
        perform: summon,
        ..Use::named(
            "summon",
            RULE,
            "Call up your creatures, or take control of them again",
        )
    }],
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: CREATURE,
                most: 1,
            },
            Detail::Choice {
                key: ATTACK,
                most: 1,
            },
        ],
        check,
        asks: &[
            Ask::one(CREATURE, &["insects", "rats", "birds"]).open(),
            Ask::optional(ATTACK, &[]).among(|_, _| ATTACKS.map(|(key, _)| key).to_vec()),
        ],
        ..SheetHooks::NONE
    },
    ..Power::named(KEY)
};

fn attack(device: &HeldPower) -> &str {
    held::choices(device, ATTACK).next().unwrap_or(ATTACKS[0].0)
}

/// How many times the base number it controls.
fn packs(device: &HeldPower) -> Decided<u32> {
    Ok(device
        .grade
        .saturating_sub(names::choose(ATTACK, attack(device), ATTACKS)?))
}

fn check(device: &HeldPower) -> Decided {
    if packs(device)? == 0 {
        return Err(forbidden(
            RULE,
            "A two-handed attack is an upgrade.",
            "Raise the Grade to 2.",
        ));
    }
    Ok(())
}

fn living(table: &Table, owner: CharacterId) -> impl Iterator<Item = CharacterId> {
    followers::bound_to(table, owner, Bond::Controlled)
        .filter(|&pack| table.game.character(pack).hits.htk > 0)
}

fn absent(table: &Table, call: &Call) -> Decided<u32> {
    Ok(packs(&call.held)?.saturating_sub(living(table, call.who).map(|_| 1).sum()))
}

fn astray(table: &Table, owner: CharacterId) -> Vec<CharacterId> {
    living(table, owner)
        .filter(|&pack| effects::find(table, pack, UNDER_CONTROL).is_none())
        .collect()
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    if absent(owner.table, call)? == 0 && astray(owner.table, owner.who).is_empty() {
        let message = format!(
            "{} controls all the creatures that they can.",
            owner.table.name(owner.who)
        );
        return Err(forbidden(
            RULE,
            message,
            "Each upgrade adds the base number again.",
        ));
    }
    Ok(Price::of(Frames::ACTION))
}

fn summon(cx: &mut Decision, call: &Call) -> Decided {
    let (kind, count) = (
        held::choices(&call.held, CREATURE)
            .next()
            .unwrap_or("swarm"),
        absent(cx, call)?,
    );
    if count > 0 {
        let mut letters = kind.chars();
        let name: String = letters
            .next()
            .map(|first| first.to_ascii_uppercase())
            .into_iter()
            .chain(letters)
            .collect();
        followers::bring(cx, call.who, &name, count, |cx, who| {
            let sheet = templates::animal(cx, who, kind)?;
            let form = weapons::of_power(Stats::of(cx, who), "", ATTACK, attack(&call.held));
            // An animal of the book keeps the Weapon Class of its first attack.
            let weapon_class = sheet
                .attacks
                .first()
                .map_or(sheet.weapon_class, |own| own.weapon_class);
            let attacks = form
                .into_iter()
                .map(|form| AttackForm {
                    weapon_class,
                    ..form
                })
                .collect();
            Ok(CharacterSheet {
                frames: 0,
                attacks,
                bond: Bond::Controlled.into(),
                ..sheet
            })
        })?;
    }
    for pack in astray(cx, call.who) {
        let control = Effect {
            source: call.who.0,
            power: KEY.to_owned(),
            modifiers: vec![modifier(UNDER_CONTROL.name(), Stat::Frames, 2)],
            upkeep: Some(Upkeep::default()),
            ..UNDER_CONTROL.on(pack)
        };
        effects::start(cx, control);
    }
    Ok(())
}
