//! Spending Power Rolls (GH-GEN-04 to GH-GEN-06).

use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, names};

use super::Maker;
use crate::forbidden;
use crate::model::{Checking, Decision};
use crate::proto::{HeldPower, Pick, Term};
use crate::rules::career::dups;
use crate::rules::sheet::grant;
use crate::stats::hooks::power::{Extra, Power};
use crate::stats::{career, held, powers, registry};
use crate::text::making::{self, Gained};

const DUPS_FOR_A_ROLL: i32 = 10;
/// The most rolls that can be turned into DUPs at once.
pub const MAX_SPARE: i32 = 255;

impl Maker {
    pub fn reserve(&mut self, cx: &mut Checking, count: i32) -> Decided {
        if self.draft.begun {
            let message = "Backgrounds are reserved before any Power Roll is spent.";
            return Err(forbidden(
                "GH-GEN-04",
                message,
                "Carry on with the rolls that are left.",
            ));
        }
        let all = self.draft.rolls_left + self.draft.backgrounds_left;
        self.draft.backgrounds_left = Refusal::unless_within("The backgrounds", count, 0, all)?;
        self.draft.rolls_left = all - count;
        self.say(cx, "reserved", || names::counted(count, "background"));
        Ok(())
    }

    /// Refuses to spend `cost` rolls.
    pub fn can_pay(&self, cost: i32) -> Decided {
        if self.draft.pick() != Pick::Unspecified {
            return Err(forbidden(
                "GH-GEN-05",
                "The last roll left a power to pick.",
                "`hero pick` it first.",
            ));
        }
        if cost > self.draft.rolls_left {
            let message = format!(
                "That takes {}, with {} left.",
                names::counted(cost, "Power Roll"),
                self.draft.rolls_left
            );
            return Err(Refusal::new(
                Reason::CannotAfford,
                message,
                "`options` lists what is open.",
            )
            .rule("GH-GEN-06"));
        }
        Ok(())
    }

    pub(super) fn pay(&mut self, cost: i32) -> Decided {
        self.can_pay(cost)?;
        self.draft.rolls_left -= cost;
        self.draft.begun = true;
        Ok(())
    }

    /// The further rolls that a Grade of `power` takes, if the hero can have one.
    fn surcharge(&self, power: &Power) -> Decided<i32> {
        grant::room_for(&self.sheet, power)?;
        let surcharge = i32::from(
            power.making.takes_second_roll && held::find(&self.sheet, power.key).is_none(),
        );
        if surcharge > self.draft.rolls_left {
            let message = format!(
                "`{}` takes a second Power Roll, and none is left.",
                power.key
            );
            return Err(Refusal::new(Reason::CannotAfford, message, "Pick another.").rule("GH-R36"));
        }
        Ok(surcharge)
    }

    /// Adds a Grade of `power`.
    fn gain(&mut self, power: &Power) -> Decided<Gained> {
        let surcharge = self.surcharge(power)?;
        self.draft.rolls_left -= surcharge;
        grant::add_gift(&mut self.sheet, &held::fresh(power));
        if self.upgrade_cost(power.key).is_none() {
            self.draft.upgrades.push(Term {
                name: power.key.to_owned(),
                amount: 0,
            });
        }
        let grade = held::find(&self.sheet, power.key).map_or(1, |held| held.grade);
        Ok(Gained::Grade {
            power: power.key,
            grade,
            takes_second_roll: surcharge > 0,
        })
    }

    /// Rolls until the table gives something that the hero can have (GH-R36).
    pub(super) fn roll(&mut self, cx: &mut Decision) -> Decided {
        loop {
            let face = cx
                .roll_seen_by(Secrecy::Sheet(self.who), self.who, "power", 1, 100)?
                .total();
            let result = match powers::at(face) {
                Some(power) if !power.making.shares_a_line => self.gain(power),
                Some(_) => self.leave_pick(Pick::Probability),
                None => self.leave_pick(Pick::Any),
            };
            match result {
                Ok(gained) => {
                    self.say(cx, "power", || {
                        format!("d100 [{face}]: {}", making::gained(gained))
                    });
                    return Ok(());
                }
                Err(no) => self.say(cx, "again", || format!("d100 [{face}]: {}", no.message)),
            }
        }
    }

    fn leave_pick(&mut self, pick: Pick) -> Decided<Gained> {
        if self.picks(pick).is_empty() {
            return Err(forbidden(
                "GH-GEN-05",
                "They have both forms of it already.",
                "Roll again.",
            ));
        }
        self.draft.set_pick(pick);
        Ok(Gained::Pick(pick))
    }

    fn on_offer(pick: Pick) -> Vec<&'static Power> {
        let mut offered: Vec<_> = (registry::POWERS.iter())
            .filter(|power| power.making.shares_a_line)
            .collect();
        if pick == Pick::Any {
            offered.extend((1..=100).filter_map(powers::at));
            offered.sort_by_key(|power| power.key);
            offered.dedup_by_key(|power| power.key);
        }
        offered
    }

    /// The powers that the hero could take for a pick.
    pub fn picks(&self, pick: Pick) -> Vec<&'static Power> {
        let mut picks = Self::on_offer(pick);
        picks.retain(|power| self.surcharge(power).is_ok());
        picks
    }

    pub fn pick(&mut self, cx: &mut Checking, word: &str) -> Decided {
        if self.draft.pick() == Pick::Unspecified {
            return Err(forbidden(
                "GH-GEN-05",
                "No roll has left a choice.",
                "`hero roll` spends a Power Roll.",
            ));
        }
        let offered = Self::on_offer(self.draft.pick()).into_iter();
        let gained = self.gain(names::choose(
            "power to pick called",
            word,
            offered.map(|power| (power.key, power)),
        )?)?;
        self.draft.set_pick(Pick::Unspecified);
        self.say(cx, "picked", || making::gained(gained));
        Ok(())
    }

    pub fn invent(&mut self, cx: &mut Checking, text: &str) -> Decided {
        if self.draft.pick() != Pick::Any {
            return Err(forbidden(
                "GH-GEN-05",
                "Only a roll of 96 or more allows an invention.",
                "`options` lists what is open.",
            ));
        }
        let text = names::checked_text("power", text, names::MAX_REMARK)?;
        self.draft.set_pick(Pick::Unspecified);
        self.say(cx, "invented", || {
            format!("{text}; the referee can `define` its figures")
        });
        self.sheet.inventions.push(text);
        Ok(())
    }

    /// The rolls that the next bought Grade of a power takes; `None` unless a roll gave the power.
    pub fn upgrade_cost(&self, key: &str) -> Option<i32> {
        let bought = self.draft.upgrades.iter().find(|found| found.name == key);
        bought.map(|bought| bought.amount + 1)
    }

    pub fn upgrade(&mut self, cx: &mut Checking, word: &str) -> Decided {
        let power = powers::choose(word)?;
        let Some(cost) = self.upgrade_cost(power.key) else {
            let message = format!("No Power Roll has given `{}`.", power.key);
            return Err(forbidden(
                "GH-GEN-06",
                message,
                "Upgrade one that was rolled; a device goes up with `cybernetics`.",
            ));
        };
        self.pay(cost)?;
        let gained = self.gain(power)?;
        for bought in self
            .draft
            .upgrades
            .iter_mut()
            .filter(|found| found.name == power.key)
        {
            bought.amount = cost;
        }
        self.say(cx, "upgrade", || {
            let rolls = names::counted(cost, "roll");
            format!("{}, for {rolls}", making::gained(gained))
        });
        Ok(())
    }

    /// The power that an extra adds or changes, as it would then be.
    pub fn extra(&self, key: &str) -> Decided<HeldPower> {
        let extras = registry::EXTRAS.iter().map(|extra| (extra.key, extra));
        let Extra {
            key,
            gives,
            written,
        } = names::choose("extra", key, extras)?;
        let written = written(&self.sheet);
        let message = format!("`{key}` is not open to this hero: it is {gives}, bought once.");
        held::read(
            &written
                .ok_or_else(|| forbidden("GH-GEN-06", message, "`options` lists what is open."))?,
        )
    }

    pub fn buy_extra(&mut self, cx: &mut Checking, key: &str) -> Decided {
        let extra = self.extra(key)?;
        self.pay(1)?;
        self.say(cx, "extra", || {
            format!("{}, for 1 roll", held::written(&extra))
        });
        match held::find_mut(&mut self.sheet, &extra.name) {
            Some(held) => *held = extra,
            None => self.sheet.powers.push(extra),
        }
        Ok(())
    }

    pub fn spare(&mut self, cx: &mut Checking, count: i32) -> Decided {
        self.pay(Refusal::unless_within("The rolls", count, 1, MAX_SPARE)?)?;
        self.refund(
            cx,
            DUPS_FOR_A_ROLL * count,
            &names::counted(count, "spare roll"),
        );
        Ok(())
    }

    /// Gives DUPs, unless this is a villain who does not develop.
    pub fn refund(&self, cx: &mut Checking, amount: i32, reason: &str) {
        if career::develops(cx, self.who) {
            dups::award(cx, self.who, amount, reason);
        }
    }
}

/// Rolls for a character, again and again until a power comes up that is `wanted`.
pub fn roll(
    cx: &mut Decision,
    who: CharacterId,
    wanted: impl Fn(&Power) -> bool,
) -> Decided<Option<&'static Power>> {
    if !(1..=100).filter_map(powers::at).any(&wanted) {
        return Ok(None);
    }
    loop {
        let face = cx
            .roll_seen_by(Secrecy::Sheet(who), who, "power", 1, 100)?
            .total();
        if let Some(power) = powers::at(face).filter(|power| wanted(power)) {
            return Ok(Some(power));
        }
    }
}
