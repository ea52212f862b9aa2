//! Working out what an attack would be, without changing anything.

use longbox_rules::{CharacterId, Decided, Reason, Refusal};

use super::{charge, situation, surprise};
use crate::forbidden;
use crate::model::sum::modifier;
use crate::model::{Table, forms};
use crate::proto::{Attack, Quality, Stat};
use crate::rules::criticals::{hindrances, openings};
use crate::rules::holds::grip;
use crate::rules::surroundings::obstacles;
use crate::rules::{notice, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::{arsenal, missiles};

/// The most dice of one kind that an attack can be given, even by force.
pub const MAX_DICE: u32 = 100;
pub const MAX_PRECISION: i32 = 99;

impl<'a> Plan<'a> {
    pub fn new(
        table: &Table,
        attacker: CharacterId,
        target: CharacterId,
        order: &'a Attack,
    ) -> Decided<Self> {
        let figures = Stats::of(table, attacker);
        let mut plan = Self {
            order,
            attacker,
            target,
            form: arsenal::find(figures, grip::form_named(figures, order))?,
            modifiers: figures
                .explain(Stat::Strike)
                .modifiers(Stat::Strike)
                .collect(),
            second_form: None,
            bars_response: false,
            objections: Vec::new(),
            obstacle: obstacles::named(table, &order.obstacle, order.obstacle_metres)?,
            in_volley: false,
        };
        let damage = figures.damage_with(&plan.form);
        plan.modifiers.extend(damage.modifiers(Stat::Damage));
        plan.check_dice()?;
        plan.objections
            .extend(missiles::objection(figures, &plan.form));
        situation::apply(&mut plan, figures.get(Stat::Reach))?;
        surprise::check(table, &mut plan);
        charge::apply(figures, &mut plan)?;
        openings::exploit(table, &mut plan);
        plan.objections
            .extend(hindrances::objection(table, attacker, &plan.form));
        plan.form
            .qualities
            .extend(order.major.then_some(i32::from(Quality::Major)));
        Refusal::unless_within("The Precision", order.precision, 0, MAX_PRECISION)?;
        for (power, held) in figures.powers() {
            (power.attack.before_own_attack)(figures, held, &mut plan);
        }
        let defender = Stats::of(table, target);
        for (power, held) in defender.powers() {
            (power.defence.before_attack_on_owner)(defender, held, &mut plan);
        }
        let metres = order.situation.and_then(|situation| situation.range);
        plan.objections
            .extend(notice::objection(figures, target, metres.unwrap_or(0)));
        plan.check_precision()?;
        grip::aim(table, &mut plan)?;
        plan.share_out_damage()?;

        if let Some(cost) = &plan.form.cost {
            plan.objections
                .extend(pools::objection(table, attacker, cost));
        }
        Ok(plan)
    }

    /// An attack on no character, such as a blow at a door.
    pub fn against_a_thing(
        table: &Table,
        attacker: CharacterId,
        order: &'a Attack,
    ) -> Decided<Self> {
        Self::new(table, attacker, CharacterId(0), order)
    }

    fn check_dice(&self) -> Decided {
        for dice in [self.order.htc_dice, self.order.htk_dice]
            .into_iter()
            .flatten()
        {
            Refusal::unless_within("The number of dice", dice, 0, MAX_DICE)?;
            if !forms::has_quality(&self.form, Quality::ChosenDice) {
                return Err(Refusal::new(
                    Reason::BadUsage,
                    format!("The damage dice of `{}` are fixed.", self.form.name),
                    "Leave out --htc-dice and --htk-dice, or name an attack such as `--with energy`.",
                ));
            }
        }
        Ok(())
    }

    fn check_precision(&self) -> Decided {
        if self.order.precision == 0 || forms::has_quality(&self.form, Quality::Precise) {
            return Ok(());
        }
        let message = format!("No Precision applies to `{}`.", self.form.name);
        Err(forbidden(
            "GH-POW-precision",
            message,
            "Leave out --precision.",
        ))
    }

    /// A bonus may be held back, and what is left may be split between HTC and HTK (GH-DMG-01).
    fn share_out_damage(&mut self) -> Decided {
        let all = self.modifiers.iter().chain(&self.form.modifiers);
        let damage = all.filter(|found| found.stat() == Stat::Damage);
        let total: i32 = damage.map(|found| found.amount).sum();
        let within = |what, amount, least, most| {
            Refusal::unless_within(what, amount, least, most).map_err(|no| no.rule("GH-DMG-01"))
        };
        let held_back = within("The bonus held back", self.order.held_back, 0, total.max(0))?;
        let (left, on_htk) = (total - held_back, self.order.bonus_htk);
        within("The modifier put on HTK", on_htk, left.min(0), left.max(0))?;
        if held_back > 0 {
            self.modifiers
                .push(modifier("held back", Stat::Damage, -held_back));
        }
        Ok(())
    }
}
