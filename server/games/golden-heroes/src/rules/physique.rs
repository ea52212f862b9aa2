//! Rolling the Strength, Vigour and hits that a power gives.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::model::Decision;
use crate::model::forms::d6;
use crate::model::limits::{MAX_ATTRIBUTE, MAX_HITS};
use crate::proto::{DamageDice, HeldPower, Term};
use crate::stats::hooks::power::Gain;
use crate::stats::physique::{self, HTC, HTK, STRENGTH, VIGOUR};
use crate::text::attacks;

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
    cx.remark(|_| {
        let text = format!(
            "{} {} = {points} {key}",
            attacks::notation(dice),
            throw.shown()
        );
        Telling::detail([who], &power.name, text).seen_by(secrecy)
    });
    let amount = (physique::given(power, key) + points).min(MAX_HITS);
    power.numbers.retain(|number| number.name != key);
    power.numbers.push(Term {
        name: key.to_owned(),
        amount,
    });
    Ok(points)
}

/// One die for each point of Vigour (GH-GEN-02).
pub fn hit_dice(vigour: i32) -> DamageDice {
    d6(vigour.unsigned_abs(), 0)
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
