//! Spending Power Rolls (GH-GEN-04 to GH-GEN-06).

use longbox_rules::{Decided, Reason, Refusal, Secrecy, names};

use super::Maker;
use crate::career::{self, dups};
use crate::powers::{self, Power, held, martial_arts, table};
use crate::proto::{HeldPower, Pick, Term};
use crate::sheet::grant;
use crate::{Decision, forbidden};

const DUPS_FOR_A_ROLL: i32 = 10;
/// The powers that take a second roll to gain at all.
const DEARER: [&str; 2] = ["magic", "psi"];
/// The two powers that share one line of the table.
const PROBABILITIES: [&str; 2] = ["probability", "probability-luck"];

/// What one roll can buy besides a Grade, and what it gives.
pub const EXTRAS: [(&str, &str); 3] = [
    ("judo", "Judo, for a martial artist"),
    (
        "immunity",
        "Immunity to their own energy, with Energy Attack 2",
    ),
    (
        "reflection",
        "Reflection of their own energy, with Energy Attack 3 and Immunity",
    ),
];

impl Maker {
    pub(super) fn reserve(&mut self, cx: &mut Decision, count: i32) -> Decided {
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
        self.say(cx, "reserved", names::counted(count, "background"));
        Ok(())
    }

    /// Refuses to spend `cost` rolls.
    pub(super) fn can_pay(&self, cost: i32) -> Decided {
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

    fn pay(&mut self, cost: i32) -> Decided {
        self.can_pay(cost)?;
        self.draft.rolls_left -= cost;
        self.draft.begun = true;
        Ok(())
    }

    /// The further rolls that a Grade of `power` takes, if the hero can have one.
    fn surcharge(&self, power: &Power) -> Decided<i32> {
        powers::room_for(&self.sheet, power)?;
        let surcharge =
            i32::from(DEARER.contains(&power.key) && held::find(&self.sheet, power.key).is_none());
        if surcharge > self.draft.rolls_left {
            let message = format!(
                "`{}` takes a second Power Roll, and none is left.",
                power.key
            );
            return Err(Refusal::new(Reason::CannotAfford, message, "Pick another.").rule("GH-R36"));
        }
        Ok(surcharge)
    }

    /// Adds a Grade of `power`, and says what it comes to.
    fn gain(&mut self, power: &Power) -> Decided<String> {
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
        let dearer = if surcharge > 0 {
            ", which takes a second roll"
        } else {
            ""
        };
        Ok(format!("{}, Grade {grade}{dearer}", power.key))
    }

    /// Rolls until the table gives something that the hero can have (GH-R36).
    pub(super) fn roll(&mut self, cx: &mut Decision) -> Decided {
        self.pay(1)?;
        loop {
            let face = cx
                .roll_seen_by(Secrecy::Sheet(self.who), self.who, "power", 1, 100)?
                .total();
            let result = match table::at(face) {
                Some(power) if !PROBABILITIES.contains(&power.key) => self.gain(power),
                Some(_) => self.leave_pick(
                    Pick::Probability,
                    "conscious or unconscious Probability Manipulation",
                ),
                None => self.leave_pick(Pick::Any, "a free choice"),
            };
            match result {
                Ok(text) => {
                    self.say(cx, "power", format!("d100 [{face}]: {text}"));
                    return Ok(());
                }
                Err(no) => self.say(cx, "again", format!("d100 [{face}]: {}", no.message)),
            }
        }
    }

    fn leave_pick(&mut self, pick: Pick, text: &str) -> Decided<String> {
        if self.picks(pick).is_empty() {
            return Err(forbidden(
                "GH-GEN-05",
                "They have both forms of it already.",
                "Roll again.",
            ));
        }
        self.draft.set_pick(pick);
        Ok(text.to_owned())
    }

    fn on_offer(pick: Pick) -> Vec<&'static Power> {
        let mut offered: Vec<_> = PROBABILITIES
            .into_iter()
            .filter_map(powers::named)
            .collect();
        if pick == Pick::Any {
            offered.extend((1..=100).filter_map(table::at));
            offered.sort_by_key(|power| power.key);
            offered.dedup_by_key(|power| power.key);
        }
        offered
    }

    /// The powers that the hero could take for a pick.
    pub(super) fn picks(&self, pick: Pick) -> Vec<&'static Power> {
        let mut picks = Self::on_offer(pick);
        picks.retain(|power| self.surcharge(power).is_ok());
        picks
    }

    pub(super) fn pick(&mut self, cx: &mut Decision, word: &str) -> Decided {
        if self.draft.pick() == Pick::Unspecified {
            return Err(forbidden(
                "GH-GEN-05",
                "No roll has left a choice.",
                "`hero roll` spends a Power Roll.",
            ));
        }
        let offered = Self::on_offer(self.draft.pick()).into_iter();
        let text = self.gain(names::choose(
            "power to pick called",
            word,
            offered.map(|power| (power.key, power)),
        )?)?;
        self.draft.set_pick(Pick::Unspecified);
        self.say(cx, "picked", text);
        Ok(())
    }

    pub(super) fn invent(&mut self, cx: &mut Decision, text: &str) -> Decided {
        if self.draft.pick() != Pick::Any {
            return Err(forbidden(
                "GH-GEN-05",
                "Only a roll of 96 or more allows an invention.",
                "`options` lists what is open.",
            ));
        }
        let text = names::checked_text("power", text, names::MAX_REMARK)?;
        self.draft.set_pick(Pick::Unspecified);
        self.say(
            cx,
            "invented",
            format!("{text}; the referee can `define` its figures"),
        );
        self.sheet.inventions.push(text);
        Ok(())
    }

    /// The rolls that the next bought Grade of a power takes; `None` unless a roll gave the power.
    pub(super) fn upgrade_cost(&self, key: &str) -> Option<i32> {
        let bought = self.draft.upgrades.iter().find(|found| found.name == key);
        bought.map(|bought| bought.amount + 1)
    }

    pub(super) fn upgrade(&mut self, cx: &mut Decision, word: &str) -> Decided {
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
        let text = self.gain(power)?;
        for bought in self
            .draft
            .upgrades
            .iter_mut()
            .filter(|found| found.name == power.key)
        {
            bought.amount = cost;
        }
        self.say(
            cx,
            "upgrade",
            format!("{text}, for {}", names::counted(cost, "roll")),
        );
        Ok(())
    }

    /// The power that an extra adds or changes, as it would then be.
    pub(super) fn extra(&self, key: &str) -> Decided<HeldPower> {
        let (key, gives) = names::choose("extra", key, EXTRAS.map(|extra| (extra.0, extra)))?;
        let find = |power| held::find(&self.sheet, power);
        let blast = |grade| find("energy-attack").filter(|held| held.grade >= grade);
        let energy = |held: &HeldPower| held::choices(held, "type").next().map(str::to_owned);
        let matching = |power, grade| {
            let energy = energy(blast(grade)?).filter(|_| find(power).is_none())?;
            Some(format!("{power}:type={energy}"))
        };
        let is_immune = find("energy-immunity").map(energy) == blast(3).map(energy);
        let written = match key {
            "judo" => (find(martial_arts::KEY).filter(|arts| held::number(arts, key).is_none()))
                .map(|arts| format!("{}:{key}=1", held::written(arts))),
            "immunity" => matching("energy-immunity", 2),
            _ => matching("energy-reflection", 3).filter(|_| is_immune),
        };
        let message = format!("`{key}` is not open to this hero: it is {gives}, bought once.");
        held::read(
            &written
                .ok_or_else(|| forbidden("GH-GEN-06", message, "`options` lists what is open."))?,
        )
    }

    pub(super) fn buy_extra(&mut self, cx: &mut Decision, key: &str) -> Decided {
        let extra = self.extra(key)?;
        self.pay(1)?;
        self.say(
            cx,
            "extra",
            format!("{}, for 1 roll", held::written(&extra)),
        );
        match held::find_mut(&mut self.sheet, &extra.name) {
            Some(held) => *held = extra,
            None => self.sheet.powers.push(extra),
        }
        Ok(())
    }

    pub(super) fn spare(&mut self, cx: &mut Decision, count: i32) -> Decided {
        self.pay(Refusal::unless_within(
            "The rolls",
            count,
            1,
            i32::from(u8::MAX),
        )?)?;
        self.refund(
            cx,
            DUPS_FOR_A_ROLL * count,
            &names::counted(count, "spare roll"),
        );
        Ok(())
    }

    /// Gives DUPs, unless this is a villain, who has no use for them.
    pub(super) fn refund(&self, cx: &mut Decision, amount: i32, reason: &str) {
        if career::has_career(cx, self.who) {
            dups::award(cx, self.who, amount, reason);
        }
    }
}
