//! The Strength, Vigour and hits that a power gives, which are written beside it on the sheet.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::{Detail, held};
use crate::harm::injury::MAX_HITS;
use crate::proto::{CharacterSheet, DamageDice, HeldPower, Term};
use crate::sheet::MAX_ATTRIBUTE;
use crate::{Decision, arsenal};

pub const STRENGTH: &str = "strength";
pub const VIGOUR: &str = "vigour";
pub const HTC: &str = "htc";
pub const HTK: &str = "htk";

/// The detail that records how much of an attribute, or of one kind of hits, a power gives.
pub const fn points(key: &'static str) -> Detail {
    Detail::Number {
        key,
        least: 0,
        most: MAX_HITS,
    }
}

/// What one power is recorded as giving.
pub fn given(power: &HeldPower, key: &str) -> i32 {
    held::number(power, key).unwrap_or(0)
}

/// The powers whose points are written into the sheet's own attributes.
pub fn permanent(sheet: &CharacterSheet) -> impl Iterator<Item = &HeldPower> {
    let gains =
        |held: &&HeldPower| super::named(&held.name).is_some_and(|power| power.gain.is_some());
    sheet.powers.iter().filter(gains)
}

/// Rolls points of `key`, and adds them to what the power is recorded as giving.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    power: &mut HeldPower,
    key: &str,
    dice: DamageDice,
) -> Decided<i32> {
    let secrecy = Secrecy::Sheet(who);
    let throw = cx.roll_seen_by(secrecy, who, key, dice.count, dice.sides)?;
    let points = throw.total() + dice.adds;
    let text = format!(
        "{} {} = {points} {key}",
        arsenal::notation(dice),
        throw.shown()
    );
    cx.remark(Telling::detail([who], power.name.clone(), text).seen_by(secrecy));
    let amount = (given(power, key) + points).min(MAX_HITS);
    power.numbers.retain(|number| number.name != key);
    power.numbers.push(Term {
        name: key.to_owned(),
        amount,
    });
    Ok(points)
}

/// One die for each point of Vigour (GH-GEN-02).
pub fn hit_dice(vigour: i32) -> DamageDice {
    crate::weapons::d6(vigour.unsigned_abs(), 0)
}

/// A Grade being gained: its power, and the sheet that it adds to.
pub struct Gain<'a> {
    pub who: CharacterId,
    pub power: &'a mut HeldPower,
    pub sheet: &'a mut CharacterSheet,
}

impl Gain<'_> {
    pub fn strength(&mut self, cx: &mut Decision, dice: DamageDice) -> Decided {
        let points = roll(cx, self.who, self.power, STRENGTH, dice)?;
        self.sheet.strength = (self.sheet.strength + points).min(MAX_ATTRIBUTE);
        Ok(())
    }

    /// Rolls Vigour, then the HTC and the HTK that come with it.
    pub fn vigour(&mut self, cx: &mut Decision, dice: DamageDice) -> Decided {
        let points = roll(cx, self.who, self.power, VIGOUR, dice)?;
        self.sheet.vigour = (self.sheet.vigour + points).min(MAX_ATTRIBUTE);
        for (key, most) in [
            (HTC, &mut self.sheet.max_htc),
            (HTK, &mut self.sheet.max_htk),
        ] {
            *most = (*most + roll(cx, self.who, self.power, key, hit_dice(points))?).min(MAX_HITS);
        }
        Ok(())
    }
}
