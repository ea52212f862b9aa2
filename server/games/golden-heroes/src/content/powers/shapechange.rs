//! Shapechange (GH-POW-shapechange). With no `form` on the sheet it is freeform: any look, and no
//! other power meanwhile. With set forms, each has its own powers; the owner's own shape has only
//! those of a form called `self`.

use std::collections::BTreeSet;

use longbox_rules::{Decided, Telling, Vitals, names};

use crate::forbidden;
use crate::model::Decision;
use crate::model::frames::Frames;
use crate::proto::{CharacterSheet, HeldPower, PowerChoice};
use crate::rules::sheet;
use crate::stats::derive::Stats;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::power::{Detail, MakingHooks, Power, SheetHooks, StatHooks};
use crate::stats::hooks::uses::{Call, Param, Price, Use};
use crate::stats::{held, powers};

const KEY: &str = "shapechange";
const RULE: &str = "GH-POW-shapechange";
/// A set form and its powers, as in `form=gorilla+strength+tough-skin`.
const FORM: &str = "form";
/// The shape that they are in, if it is not their own.
const NOW: &str = "now";
const OWN: &str = "self";

pub const POWER: Power = Power {
    uses: &[Use {
        does: "changes shape",
        params: &[Param::Text { key: "into" }],
        price,
        perform,
        moves_the_body: true,
        ..Use::named(KEY, RULE, "Take another shape, or change back")
    }],
    sheet: SheetHooks {
        details: &[
            Detail::Choice {
                key: FORM,
                most: 20,
            },
            Detail::Choice { key: NOW, most: 1 },
        ],
        check,
        allows: few_enough_forms,
        suppresses,
        asks: &[Ask::optional(FORM, &[]).open()],
        ..SheetHooks::NONE
    },
    stats: StatHooks {
        vitals,
        ..StatHooks::NONE
    },
    making: MakingHooks {
        // Only someone who copies people must copy their clothes.
        gear: |power| match forms(power).next() {
            None => (MakingHooks::COSTUME.gear)(power),
            Some(_) => Vec::new(),
        },
        ..MakingHooks::NONE
    },
    ..Power::named(KEY)
};

/// Each set form's name and powers.
fn forms(shapechange: &HeldPower) -> impl Iterator<Item = (&str, Vec<&str>)> {
    held::choices(shapechange, FORM).map(|form| {
        let mut parts = form.split('+');
        (parts.next().unwrap_or_default(), parts.collect())
    })
}

/// The set forms but for the owner's own.
fn other_shapes(shapechange: &HeldPower) -> impl Iterator<Item = &str> {
    (forms(shapechange).map(|(name, _)| name)).filter(|&name| name != OWN)
}

fn shape(shapechange: &HeldPower) -> &str {
    held::choices(shapechange, NOW).next().unwrap_or(OWN)
}

fn check(shapechange: &HeldPower) -> Decided {
    let (mut shapes, mut shared) = (Vec::new(), vec![KEY]);
    for (name, powers) in forms(shapechange) {
        if name.is_empty() || shapes.contains(&name) {
            let hint = "Write each as in `form=hawk+flight`.";
            return Err(forbidden(RULE, "Each form needs a name of its own.", hint));
        }
        shapes.push(name);
        for power in powers {
            powers::choose(power)?;
            if shared.contains(&power) {
                let message = format!("`{power}` cannot belong to `{name}` as well.");
                return Err(forbidden(RULE, message, "Give each power to one form."));
            }
            shared.push(power);
        }
    }
    known_shape(shapechange, shape(shapechange))
}

fn known_shape(shapechange: &HeldPower, shape: &str) -> Decided {
    if forms(shapechange).next().is_none() {
        return Ok(());
    }
    let shapes = other_shapes(shapechange).chain([OWN]);
    names::choose("form", shape, shapes.map(|name| (name, ()))).map_err(|no| no.rule(RULE))
}

/// One form for each other power. What a device brings counts with the device (GH-R64).
fn few_enough_forms(sheet: &CharacterSheet) -> Decided {
    let is_housed = |key| {
        (sheet.powers.iter()).any(|host| {
            let brings = powers::named(&host.name).map_or("", |power| power.sheet.brings);
            held::houses(host, key) && held::choices(host, brings).any(|brought| brought == key)
        })
    };
    let others = sheet.powers.iter().map(|held| held.name.as_str());
    let most = BTreeSet::from_iter(others.filter(|&key| key != KEY && !is_housed(key))).len();
    let mut shapechanges = sheet.powers.iter().filter(|held| held.name == KEY);
    if shapechanges.any(|held| other_shapes(held).count() > most) {
        let message = format!(
            "Shapechange gives at most one form for each other power, and the sheet has {}.",
            names::counted(most, "other power")
        );
        return Err(forbidden(
            RULE,
            message,
            "Leave out a form, or add a power.",
        ));
    }
    Ok(())
}

/// A power that no set form claims works in all but the owner's own shape (GH-R64).
fn suppresses(shapechange: &HeldPower, power: &str) -> bool {
    let (now, freeform) = (shape(shapechange), forms(shapechange).next().is_none());
    match forms(shapechange).find(|(_, powers)| powers.contains(&power)) {
        _ if power == KEY => false,
        Some((claimant, _)) => claimant != now,
        None if freeform => now != OWN,
        None => now == OWN,
    }
}

fn vitals(shapechange: &HeldPower, vitals: &mut Vitals) {
    if shape(shapechange) != OWN {
        vitals.unseen_condition("changed shape", shape(shapechange));
    }
}

/// The shape asked for. If none is, they change back, or into their first form.
fn wanted(call: &Call) -> Decided<String> {
    Ok(match call.word("into") {
        "" if shape(&call.held) != OWN => OWN.to_owned(),
        "" => other_shapes(&call.held)
            .next()
            .unwrap_or("stranger")
            .to_owned(),
        word => names::checked_keyword("shape", word)?,
    })
}

fn price(_: Stats, call: &Call) -> Decided<Price> {
    let wanted = wanted(call)?;
    known_shape(&call.held, &wanted)?;
    if wanted == shape(&call.held) {
        return Err(forbidden(
            RULE,
            "They are in that shape already.",
            "Name another.",
        ));
    }
    Ok(Price::of(Frames::ACTION))
}

fn perform(cx: &mut Decision, call: &Call) -> Decided {
    let value = wanted(call)?;
    sheet::change_power(
        cx,
        call.who,
        KEY,
        |_| Telling::detail([call.who], "shape", &value),
        |held| {
            held.choices.retain(|choice| choice.name != NOW);
            if value != OWN {
                held.choices.push(PowerChoice {
                    name: NOW.to_owned(),
                    value: value.clone(),
                });
            }
        },
    );
    Ok(())
}
