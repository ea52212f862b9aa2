//! Putting characters in the way of a hazard, and getting them out (FF-HAZ-01 to FF-HAZ-05).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Refusal, Sum, Telling, forbidden};

use super::args::CHARACTERS;
use crate::model::Catalogue;
use crate::model::hazard::{self, HazardKind, Rule};
use crate::model::limits::MAX_VALUE;
use crate::model::roll_table::divided;
use crate::proto::{Hazard, Rescue, Rescued};
use crate::rules::{hazards, wounds};
use crate::{Checking, Decision, ForgottenFutures};

const LONGEST_FALL: i64 = 1_000_000;

const KIND: Arg = Arg::positional("kind", "KIND", "The hazard").one_of(|| {
    ForgottenFutures::HAZARDS
        .iter()
        .map(|kind| kind.key)
        .collect()
});
const FEET: Arg<i32> = Arg::flag("feet", "N", "How far a fall is; a trip unless given")
    .between("The feet", 0, LONGEST_FALL)
    .distance();
const STOREYS: Arg<i32> = Arg::flag("storeys", "N", "The same, at 10 feet each").between(
    "The storeys",
    0,
    LONGEST_FALL / 10,
);
const MPH: Arg<i32> =
    Arg::flag("mph", "N", "The speed of a crash or a running over").between("The speed", 0, 5000);
const BELTED: Arg<bool> = Arg::switch("belted", "A seat belt or an air bag halves a crash");
const MODIFIER: Arg<i32> = Arg::flag(
    "modifier",
    "N",
    "To the Effect, as for low gravity or a tolerance of arsenic",
)
.between("The modifier", -MAX_VALUE as i64, MAX_VALUE as i64);

pub const HAZARD: Verb = Verb {
    name: "hazard",
    arguments: &[CHARACTERS.parameter, KIND.parameter],
    flags: &[
        FEET.parameter,
        STOREYS.parameter,
        MPH.parameter,
        BELTED.parameter,
        MODIFIER.parameter,
    ],
    summary: "Expose each of those named to a fall, poison, fire or the like; `hazards` lists them",
    example: "hazard Fred fall --storeys 3",
    reads: Reads::Command(|words| {
        let storeys = words
            .get(&STOREYS)?
            .map(|storeys| storeys.saturating_mul(10));
        let order = Hazard {
            kind: words.text(&KIND),
            characters: words.texts(&CHARACTERS),
            feet: words.get(&FEET)?.or(storeys),
            mph: words.get(&MPH)?,
            belted: words.has(&BELTED),
            modifier: words.value(&MODIFIER)?,
        };
        Ok(order.into())
    }),
};

pub const RESCUE: Verb = Verb {
    name: "rescue",
    arguments: &[CHARACTERS.parameter],
    flags: &[],
    summary: "Get each of those named out of the fire, gas or water that they are in",
    example: "rescue Fred",
    reads: Reads::Command(|words| {
        Ok(Rescue {
            characters: words.texts(&CHARACTERS),
        }
        .into())
    }),
};

/// A hazard's first Effect (FF-R21).
fn effect(kind: HazardKind, order: &Hazard) -> Decided<Sum> {
    let moving = matches!(kind.rule, Rule::Crash | Rule::RunOver);
    if (order.feet.is_some() && kind.rule != Rule::Fall)
        || order.mph.is_some() != moving
        || (order.belted && kind.rule != Rule::Crash)
    {
        let hint = "A fall takes --feet or --storeys. A crash and a running over need --mph, and a crash takes --belted.";
        return Err(Refusal::bad_value(
            format!("Those are not the measures of `{}`.", kind.key),
            hint,
        ));
    }
    let feet = FEET.checked(order.feet.unwrap_or(0))?;
    let tens = MPH.checked(order.mph.unwrap_or(0))? / 10;
    let mut effect = Sum::of("Effect", kind.effect);
    match kind.rule {
        Rule::Fall => {
            effect.add("storeys", divided(feet, 10).max(1));
            effect.cap("limit", 20);
        }
        Rule::Crash => effect.add("speed", tens),
        Rule::RunOver => {
            effect.add("speed", 2 * tens);
            effect.cap("limit", 10);
        }
        _ => {}
    }
    if order.belted {
        effect.cap("belt", divided(effect.total(), 2));
    }
    effect.add("", MODIFIER.checked(order.modifier)?);
    Ok(effect)
}

impl GameCommand<ForgottenFutures> for Hazard {
    type Plan<'a> = (HazardKind, Vec<CharacterId>, Sum);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (kind, victims) = (
            hazard::choose(&self.kind)?,
            cx.characters(&self.characters)?,
        );
        Refusal::unless_within("The number of victims", victims.len(), 1, 100)?;
        let effect = effect(kind, self)?;
        for &who in &victims {
            wounds::require_alive(cx, who)?;
            let (name, character) = (cx.name(who), cx.game.character(who));
            if character.exposures.contains_key(kind.key) {
                return Err(forbidden(
                    "FF-HAZ-02",
                    format!("{name} is in that already."),
                    "`wait` or `next` lets it rise, and `rescue` ends it.",
                ));
            }
            if kind.rule == Rule::Venom && character.health.wounds.is_empty() {
                cx.unless_forced(forbidden(
                    "FF-HAZ-01",
                    format!("{name} has not been bitten."),
                    "`attack` them `--with bite` first.",
                ))?;
            }
        }
        Ok((kind, victims, effect))
    }

    fn apply(&self, (kind, victims, effect): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        victims
            .into_iter()
            .try_for_each(|who| hazards::face(cx, who, kind, &effect))
    }
}

impl GameCommand<ForgottenFutures> for Rescue {
    type Plan<'a> = Vec<CharacterId>;

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let mut named = cx.characters(&self.characters)?;
        named.retain(|&who| !cx.game.character(who).exposures.is_empty());
        if named.is_empty() {
            return Err(forbidden(
                "FF-HAZ-02",
                "Nobody named is in a hazard that goes on.",
                "`status` shows who is. `effect end` stops what `damage` began.",
            ));
        }
        Ok(named)
    }

    fn apply(&self, rescued: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        for who in rescued {
            cx.record(Rescued { character: who.0 }, |table| {
                Telling::headline([who], format!("{} is out of danger", table.name(who)))
            });
        }
        Ok(())
    }
}
