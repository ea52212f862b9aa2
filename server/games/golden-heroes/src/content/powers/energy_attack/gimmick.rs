//! The trick that comes with Grade 3 of Energy Attack.

use longbox_rules::{Decided, names};

use super::{ENERGY, MOST_DICE, dual, quick};
use crate::forbidden;
use crate::model::pattern::SQUARE;
use crate::model::sum::modifier;
use crate::proto::{AttackForm, HeldPower, Quality, Stat};
use crate::stats::derive::Stats;
use crate::stats::held;
use crate::stats::hooks::ask::Ask;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::power::Detail;

const GIMMICK: &str = "gimmick";
const GRADE: u32 = 3;
pub const DETAIL: Detail = Detail::Choice {
    key: GIMMICK,
    most: 1,
};
const PATTERN: &str = "pattern";
/// The shapes of an area blast, which count only on a map.
pub const PATTERNS: Detail = Detail::Choice {
    key: PATTERN,
    most: 2,
};

pub const ASK: Ask = Ask {
    needs: |power| (power.grade >= GRADE).into(),
    ..Ask::one(GIMMICK, &[]).among(|_, _| ALL.map(|(key, _)| key).to_vec())
};
pub const ASK_PATTERNS: Ask = Ask {
    needs: |power| {
        2 * held::choices(power, GIMMICK)
            .filter(|&chosen| chosen == "area")
            .count()
    },
    ..Ask::one(PATTERN, &["line", "square", "cone", "ring"]).open()
};

const HI_POWER_DICE: u32 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gimmick {
    /// GH-POW-energy-area
    Area,
    /// GH-POW-energy-quick
    Quick,
    /// GH-POW-energy-push
    Push,
    /// GH-POW-energy-dual
    Dual,
    /// This and the next three are GH-POW-energy-boosts.
    Range,
    WeaponClass,
    Damage,
    HiPower,
    /// GH-POW-energy-colour: it changes no figure.
    Colour,
}

const ALL: [(&str, Gimmick); 10] = [
    ("area", Gimmick::Area),
    ("quick", Gimmick::Quick),
    ("push", Gimmick::Push),
    ("dual", Gimmick::Dual),
    ("range", Gimmick::Range),
    ("weapon-class", Gimmick::WeaponClass),
    ("damage", Gimmick::Damage),
    ("hi-power", Gimmick::HiPower),
    ("manifestations", Gimmick::Colour),
    ("location", Gimmick::Colour),
];

pub fn check(power: &HeldPower) -> Decided {
    for word in held::choices(power, GIMMICK) {
        names::choose(GIMMICK, word, ALL)?;
        if power.grade < GRADE {
            return Err(forbidden(
                "GH-POW-energy-attack",
                format!("A gimmick comes with Grade {GRADE}."),
                "Raise the Grade, or leave out the gimmick.",
            ));
        }
    }
    Ok(())
}

/// The shapes that an area blast can take. With none on the sheet, it is a square.
pub fn patterns(power: &HeldPower) -> Vec<String> {
    let mut patterns = Vec::from_iter(held::choices(power, PATTERN).map(str::to_owned));
    if patterns.is_empty() {
        patterns.push(SQUARE.to_owned());
    }
    patterns
}

impl Gimmick {
    pub fn of(power: &HeldPower) -> Option<Self> {
        names::choose(GIMMICK, held::choices(power, GIMMICK).next()?, ALL).ok()
    }

    /// Makes the changes that hold for every blast.
    pub fn improve(self, form: &mut AttackForm) {
        match self {
            Self::Area => (form.qualities).extend([Quality::Burst, Quality::Area].map(i32::from)),
            Self::Push => (form.modifiers).push(modifier(ENERGY, Stat::PushBackThreshold, -15)),
            Self::Range => form.range *= 2,
            Self::WeaponClass => form.weapon_class += 1,
            Self::Damage => form.modifiers.extend(
                [Stat::HtcDivider, Stat::HtkDivider].map(|stat| modifier(GIMMICK, stat, -1)),
            ),
            Self::Quick | Self::Dual | Self::HiPower | Self::Colour => {}
        }
    }

    pub fn most_dice(self) -> u32 {
        match self {
            Self::HiPower => HI_POWER_DICE,
            _ => MOST_DICE,
        }
    }

    /// Makes the changes that depend on how a blast of these dice is aimed.
    pub fn aim(self, owner: Stats, plan: &mut Plan, htc: u32, htk: u32) {
        let order = plan.order;
        match self {
            Self::Quick => quick::aim(owner, plan, htc + htk),
            Self::Dual if !order.also_caught.is_empty() => dual::split(plan, htc, htk),
            Self::Area if order.also_caught.len() + order.screened.len() > 0 => {
                let (metres, most) = (plan.situation.range, plan.form.range);
                if metres.is_some_and(|metres| metres > most) {
                    plan.objections.push(forbidden(
                        "GH-POW-energy-area",
                        format!("An area blast must end within {most} m."),
                        "Come closer, or fire at one target.",
                    ));
                }
            }
            _ => {}
        }
    }
}
