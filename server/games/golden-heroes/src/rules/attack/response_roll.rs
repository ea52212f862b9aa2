//! The one way that the roll for a Combat Response is put together (GH-R41), whether it answers an
//! attack or is a struggle against a hold.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use super::strike_roll;
use crate::model::attack::AttackInFlight;
use crate::model::character::somebody;
use crate::model::forms::FIST;
use crate::model::sum::Sum;
use crate::model::{Decision, Table};
use crate::proto::{Allowance, AttackForm, Check, Hold, Modifier, Stat};
use crate::stats::arsenal;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Limbs, Plan};

/// What is being answered.
#[derive(Default)]
pub struct Threat {
    /// `None` if nobody is behind it.
    foe: Option<CharacterId>,
    weapon_class: i32,
    modifiers: Vec<Modifier>,
}

impl Threat {
    pub fn of_attack(attack: &AttackInFlight) -> Self {
        Self {
            foe: attack.source(),
            weapon_class: attack.form.weapon_class,
            modifiers: attack.modifiers.to_vec(),
        }
    }

    /// A hold is as hard to answer as the attack that would keep it up.
    pub fn of_hold(table: &Table, hold: &Hold) -> Self {
        let (foe, mut form) = (somebody(hold.holder), hold.form.clone().unwrap_or_default());
        let brought = foe.map(|holder| Stats::of(table, holder).modifiers_with(&form));
        form.modifiers.extend(brought.unwrap_or_default());
        Self {
            foe,
            weapon_class: form.weapon_class,
            modifiers: form.modifiers,
        }
    }

    fn sum(&self, stat: Stat) -> Sum {
        Sum::among(stat, &self.modifiers)
    }

    /// Makes a planned attack the answer to this threat, so that its strike roll is a response's.
    pub fn weigh_on(&self, table: &Table, plan: &mut Plan) {
        let own = Stats::of(table, plan.attacker).explain(Stat::Response);
        let all = own.plus(&self.sum(Stat::Response));
        plan.modifiers.extend(all.modifiers(Stat::Strike));
    }
}

/// A way to respond that has a roll of its own.
#[derive(Clone, Copy)]
pub enum Attempt<'a> {
    /// GH-RESP-03
    Dodge,
    /// GH-RESP-05
    Parry(&'a AttackForm),
    /// GH-RESP-12
    Resist,
    /// At this Grade of Martial Arts (GH-RESP-15).
    JudoThrow(i32),
    /// GH-RESP-16, GH-RESP-17
    Allowed(&'a Allowance),
}

impl Attempt<'_> {
    /// What the die is called, and its sides.
    pub fn die(self) -> (&'static str, u32) {
        match self {
            Self::Dodge => ("dodge", 6),
            Self::Parry(_) => ("parry", 20),
            Self::Resist => ("resist", 6),
            Self::JudoThrow(_) => ("judo", 6),
            Self::Allowed(allowance) => ("response", if allowance.improvised { 20 } else { 6 }),
        }
    }

    /// What a character brings to it, which is all that an offer may show them.
    pub fn own(self, responder: Stats) -> Sum {
        let skill = match self {
            Self::Dodge => responder.explain(Stat::Dodge),
            Self::Parry(form) => {
                strike_roll::modifiers(responder, form).plus(&responder.working(Stat::Parry))
            }
            Self::Resist => responder.strength_damage(Limbs::BothArms),
            Self::JudoThrow(grade) => {
                Sum::of("Martial Arts", 2 * grade).plus(&responder.dexterity_strike())
            }
            Self::Allowed(allowance) => allowed(responder, allowance),
        };
        skill.plus(&responder.working(Stat::Response))
    }

    /// What the threat does to it.
    fn against(self, threat: &Threat) -> Sum {
        let any = threat.sum(Stat::Response);
        match self {
            Self::Dodge => {
                let mut sum = threat.sum(Stat::Dodge).plus(&any);
                sum.add("WC", -threat.weapon_class);
                sum
            }
            Self::Parry(_) => threat.sum(Stat::Parry).plus(&any),
            Self::Resist | Self::JudoThrow(_) | Self::Allowed(_) => any,
        }
    }

    pub fn roll(self, cx: &mut Decision, who: CharacterId, threat: &Threat) -> Decided<Rolled> {
        let (label, sides) = self.die();
        let face = cx.roll(who, label, 1, sides)?.total().unsigned_abs();
        let (own, against) = (self.own(Stats::of(cx, who)), self.against(threat));
        Ok(Rolled {
            check: Sum::check_with([&own, &against], face),
            who,
            foe: threat.foe,
            label,
            own,
            against,
        })
    }
}

/// An improvised response is a grab, made with the figures of the fist (GH-STRIKE-08).
fn allowed(responder: Stats, allowance: &Allowance) -> Sum {
    let mut sum = Sum::default();
    if allowance.improvised {
        let fist = arsenal::find(responder, FIST).unwrap_or_default();
        sum = Sum::of("WC", fist.weapon_class).plus(&strike_roll::modifiers(responder, &fist));
    }
    for term in &allowance.terms {
        sum.add(term.name.clone(), term.amount);
    }
    sum
}

/// A response roll that has been made, for the caller to judge and record.
pub struct Rolled {
    pub check: Check,
    who: CharacterId,
    foe: Option<CharacterId>,
    label: &'static str,
    own: Sum,
    against: Sum,
}

impl Rolled {
    /// The responder's side does not see what comes from the foe's sheet. `ending` follows the total.
    pub fn telling(&self, ending: &str) -> Telling {
        let (Check { face, total, .. }, who, own) = (&self.check, self.who, &self.own);
        let text = format!("{face}{own}{} = {total}{ending}", self.against);
        let telling = Telling::detail(self.foe.into_iter().chain([who]), self.label, text);
        match self.foe {
            None => telling.seen_by(Secrecy::Sheet(who)),
            Some(foe) => telling
                .seen_by(Secrecy::BothSheets(foe, who))
                .or_else(Secrecy::Sheet(who), format!("{face}{own} - ?{ending}")),
        }
        .or_else(Secrecy::Open, format!("{face} + ?{ending}"))
    }
}
