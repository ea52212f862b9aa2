//! Force Field (GH-POW-force-field): one type of field for each Grade, with its strength rolled once.
//!
//! What a field does once it is up is in `force_fields`.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling, names};

use crate::model::Decision;
use crate::model::effect_key::EffectKey;
use crate::model::frames::Frames;
use crate::proto::{Effect, ForceFieldKind, HeldPower, Term};
use crate::rules::{effects, force_fields};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{Detail, OPEN_ENDED, Power, SheetHooks};
use crate::stats::hooks::uses::{Call, Price, Targets, Use};
use crate::text::time;
use crate::{forbidden, stats};

const KEY: &str = "force-field";
const RULE: &str = "GH-POW-force-field";
/// Names a type whose strength has yet to be rolled.
const TYPE: &str = "type";
/// As many as could crowd behind eight square metres.
const MOST_SHELTERED: usize = 20;

/// A type of field. Its keyword is that of its use, and of its strength on the sheet.
struct Type {
    key: &'static str,
    /// Of its effect.
    name: &'static str,
    kind: ForceFieldKind,
    general: bool,
    /// The d6s of its strength.
    dice: u32,
}

#[rustfmt::skip]
const TYPES: [Type; 5] = [
    Type { key: "personal-shield",  name: "personal shield",  kind: ForceFieldKind::Shield,  general: false, dice: 4 },
    Type { key: "personal-barrier", name: "personal barrier", kind: ForceFieldKind::Barrier, general: false, dice: 3 },
    Type { key: "personal-wall",    name: "personal wall",    kind: ForceFieldKind::Wall,    general: false, dice: 5 },
    Type { key: "general-barrier",  name: "general barrier",  kind: ForceFieldKind::Barrier, general: true,  dice: 3 },
    Type { key: "general-wall",     name: "general wall",     kind: ForceFieldKind::Wall,    general: true,  dice: 5 },
];

pub const POWER: Power = Power {
    top_grade: OPEN_ENDED,
    // As `force_fields::broken` names them.
    plain_effects: &[
        EffectKey::new("broken personal wall"),
        EffectKey::new("broken general wall"),
    ],
    uses: &[
        TYPES[0].raising("Wear a field that takes its strength off each attack"),
        TYPES[1].raising("Wear a field that stops every blow until it is broken"),
        TYPES[2].raising("Wear a field that stops every blow; if broken, it is gone for hours"),
        TYPES[3].raising("Shelter those named, or else yourself, while doing nothing else"),
        TYPES[4].raising("Shelter those named, or else yourself; if broken, it is gone for hours"),
        LOWER,
    ],
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: TYPE,
                most: TYPES.len(),
            },
            TYPES[0].strength(),
            TYPES[1].strength(),
            TYPES[2].strength(),
            TYPES[3].strength(),
            TYPES[4].strength(),
        ],
        check,
        before_play: roll_strengths,
        asks: &[
            Ask::each_grade(TYPE, &[]).among(|_, _| TYPES.iter().map(|found| found.key).collect())
        ],
        ..SheetHooks::NONE
    },
    ..Power::named(KEY)
};

const LOWER: Use = Use {
    does: "switches off their force field",
    price: |owner, call| {
        if stats::effects::on(owner.table, Some(call.who))
            .any(|effect| is_worn_by(effect, call.who))
        {
            return Ok(Price::of(Frames::ACTION));
        }
        let hint = "`drop` ends a general one.";
        Err(forbidden(RULE, "No personal field is up.", hint))
    },
    perform: |cx, call| {
        effects::end_those(cx, |effect| is_worn_by(effect, call.who));
        Ok(())
    },
    ..Use::named("lower-field", RULE, "Switch off your personal force fields")
};

impl Type {
    const fn strength(&self) -> Detail {
        let least = self.dice.cast_signed();
        Detail::Number {
            key: self.key,
            least,
            most: least * 6,
        }
    }

    const fn raising(&self, summary: &'static str) -> Use {
        Use {
            targets: Targets::friends(0, if self.general { MOST_SHELTERED } else { 0 }),
            range_on_a_map: Some(force_fields::RANGE),
            known: |_, power, usage| held::number(power, usage.name).is_some(),
            price,
            perform: raise,
            ..Use::named(self.key, RULE, summary)
        }
    }

    fn named(word: &str) -> Decided<&'static Self> {
        names::choose(
            "type of force field",
            word,
            TYPES.iter().map(|found| (found.key, found)),
        )
    }
}

/// The types that a sheet names and gives no strength. One that names none has a personal shield.
fn unrolled(power: &HeldPower) -> Decided<Vec<&'static Type>> {
    let named = held::choices(power, TYPE).map(|word| Ok(Type::named(word)?.key));
    let mut named: Vec<&str> = named.collect::<Decided<_>>()?;
    if named.is_empty() && power.numbers.is_empty() {
        named.push(TYPES[0].key);
    }
    let lacks =
        |found: &&Type| named.contains(&found.key) && held::number(power, found.key).is_none();
    Ok(TYPES.iter().filter(lacks).collect())
}

fn check(power: &HeldPower) -> Decided {
    let types = unrolled(power)?.len() + power.numbers.len();
    if types > power.grade as usize {
        let message = format!("{types} types of force field need Grade {types}.");
        return Err(forbidden(RULE, message, "Each Grade gives one type."));
    }
    Ok(())
}

fn roll_strengths(cx: &mut Decision, who: CharacterId, power: &mut HeldPower) -> Decided {
    let secrecy = Secrecy::Sheet(who);
    for found in unrolled(power)? {
        let throw = cx.roll_seen_by(secrecy, who, found.name, found.dice, 6)?;
        cx.remark(|_| {
            let text = format!("{} of {throw} = {}", found.name, throw.total());
            Telling::detail([who], "field", text).seen_by(secrecy)
        });
        power.numbers.push(Term {
            name: found.key.to_owned(),
            amount: throw.total(),
        });
    }
    power.choices.clear();
    Ok(())
}

fn price(owner: Stats, call: &Call) -> Decided<Price> {
    let (table, found) = (owner.table, Type::named(call.usage.name)?);
    // A general field falls as its holder begins to raise it afresh.
    if !found.general && effects::find(table, call.who, EffectKey::new(found.name)).is_some() {
        let message = format!("The {} is up already.", found.name);
        return Err(forbidden(RULE, message, "`status` shows it."));
    }
    let mut price = Price::of(Frames::ACTION);
    if let Some((_, broken)) = effects::find(
        table,
        call.who,
        EffectKey::new(&force_fields::broken(found.name)),
    ) {
        let when = (broken.ends_at).map_or("when the referee says".to_owned(), |time| {
            time::describe(table, time)
        });
        price.objections.push(forbidden(
            "GH-POW-force-wall",
            format!("The {} is broken.", found.name),
            format!("It can be raised again {when}."),
        ));
    }
    Ok(price)
}

fn raise(cx: &mut Decision, call: &Call) -> Decided {
    let found = Type::named(call.usage.name)?;
    let strength = held::number(&call.held, found.key).unwrap_or(0);
    let mut effect = Effect {
        name: found.name.to_owned(),
        character: call.who.0,
        source: call.who.0,
        power: KEY.to_owned(),
        ..Effect::default()
    };
    if found.general {
        let sheltered = match call.targets.as_slice() {
            [] => std::slice::from_ref(&call.who),
            named => named,
        };
        force_fields::raise_general(cx, effect, found.kind, strength, sheltered);
    } else {
        effect.force_field = Some(force_fields::personal(found.kind, strength));
        effects::start(cx, effect);
    }
    Ok(())
}

fn is_worn_by(effect: &Effect, who: CharacterId) -> bool {
    effect.character == who.0
        && effect.power == KEY
        && effect.force_field.is_some_and(|field| !field.general)
}
