//! Working out what an attack would be, without changing anything.

use longbox_rules::{CharacterId, Decided, Reason, Refusal};

use super::{charge, measuring, situation, surprise};
use crate::forbidden;
use crate::model::sum::{Sum, modifier};
use crate::model::{Table, forms};
use crate::proto::{Attack, AttackForm, Quality, Stat};
use crate::rules::criticals::{hindrances, openings};
use crate::rules::holds::{grip, hindrance};
use crate::rules::surroundings::obstacles;
use crate::rules::{notice, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Aiming, Plan};
use crate::stats::sighting::Spot;
use crate::stats::{arsenal, missiles};

/// The most dice of one kind that an attack can be given, even by force.
pub const MAX_DICE: u32 = 100;
pub const MAX_PRECISION: i32 = 99;

impl<'a> Plan<'a> {
    /// An attack on someone who is taken to be at hand, whatever a map says.
    pub fn new(
        table: &Table,
        attacker: CharacterId,
        target: CharacterId,
        order: &'a Attack,
    ) -> Decided<Self> {
        Self::aimed(table, [attacker, target], order, Aiming::Unmeasured)?.shared_out()
    }

    /// An attack whose situation the map fills in, if both ends of it are on one.
    pub fn measured(
        table: &Table,
        attacker: CharacterId,
        spot: Spot,
        order: &'a Attack,
    ) -> Decided<Self> {
        let target = spot.character().unwrap_or(CharacterId(0));
        Self::aimed(table, [attacker, target], order, Aiming::At(spot))?.shared_out()
    }

    fn shared_out(mut self) -> Decided<Self> {
        self.check_shares()?;
        self.hold_back(self.order.held_back);
        Ok(self)
    }

    /// The same attack as it comes at a further target, who has a situation and defences of their own.
    pub fn also_at(&self, table: &Table, target: CharacterId) -> Decided<Self> {
        let aiming = match self.second_form {
            Some(_) => Aiming::At(target.into()),
            None => Aiming::Caught(self.situation.range),
        };
        let mut plan = Self::aimed(table, [self.attacker, target], self.order, aiming)?;
        plan.form = plan.second_form.take().unwrap_or(plan.form);
        plan.in_volley = self.in_volley;
        plan.hold_back(self.order.held_back.min(plan.damage_modifier()));
        Ok(plan)
    }

    /// Someone else's attack, which `attacker` turns on `target`. The aim is theirs, and the force is not.
    pub fn turned_on(
        table: &Table,
        [attacker, target]: [CharacterId; 2],
        order: &'a Attack,
        mut form: AttackForm,
    ) -> Self {
        form.modifiers.retain(|found| found.stat() != Stat::Strike);
        let mut plan = Self::bare(Stats::of(table, attacker), target, order, form);
        (plan.modifiers).retain(|found| matches!(found.stat(), Stat::Strike | Stat::Response));
        plan.meet_target(table);
        hindrance::aim(table, &mut plan);
        plan
    }

    fn bare(attacker: Stats, target: CharacterId, order: &'a Attack, form: AttackForm) -> Self {
        Self {
            order,
            attacker: attacker.who,
            target,
            modifiers: attacker.modifiers_with(&form),
            form,
            situation: surprise::as_it_stands(Stats::of(attacker.table, target), order),
            aiming: Aiming::Unmeasured,
            sighting: None,
            patterns: Vec::new(),
            second_form: None,
            bars_response: false,
            objections: Vec::new(),
            obstacle: None,
            in_volley: false,
        }
    }

    /// All but the sharing out of the Damage Modifier.
    fn aimed(
        table: &Table,
        [attacker, target]: [CharacterId; 2],
        order: &'a Attack,
        aiming: Aiming,
    ) -> Decided<Self> {
        let figures = Stats::of(table, attacker);
        let form = arsenal::find(figures, grip::form_named(figures, order))?;
        let mut plan = Self::bare(figures, target, order, form);
        plan.obstacle = obstacles::named(table, &order.obstacle, order.obstacle_metres)?;
        plan.check_dice()?;
        plan.objections
            .extend(missiles::objection(figures, &plan.form));
        plan.aiming = aiming;
        measuring::fill_in(table, &mut plan);
        situation::apply(figures, &mut plan)?;
        plan.objections.extend(surprise::objection(table, &plan));
        charge::apply(figures, &mut plan)?;
        plan.form
            .qualities
            .extend(order.major.then_some(i32::from(Quality::Major)));
        Refusal::unless_within("The Precision", order.precision, 0, MAX_PRECISION)?;
        for (power, held) in figures.powers() {
            (power.attack.before_own_attack)(figures, held, &mut plan);
        }
        plan.meet_target(table);
        plan.objections
            .extend(notice::objection(figures, target, plan.metres()));
        plan.check_precision()?;
        grip::aim(table, &mut plan)?;
        plan.objections
            .extend(hindrances::objection(table, attacker, &plan.form));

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

    /// Allows for how the target stands, and for their powers.
    fn meet_target(&mut self, table: &Table) {
        openings::exploit(table, self);
        let defender = Stats::of(table, self.target);
        for (power, held) in defender.powers() {
            (power.defence.before_attack_on_owner)(defender, held, self);
        }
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
    fn check_shares(&self) -> Decided {
        let total = self.damage_modifier();
        let within = |what, amount, least, most| {
            Refusal::unless_within(what, amount, least, most).map_err(|no| no.rule("GH-DMG-01"))
        };
        let held_back = within("The bonus held back", self.order.held_back, 0, total.max(0))?;
        let (left, on_htk) = (total - held_back, self.order.bonus_htk);
        within("The modifier put on HTK", on_htk, left.min(0), left.max(0))?;
        Ok(())
    }

    fn hold_back(&mut self, points: i32) {
        (self.modifiers).extend((points > 0).then(|| modifier("held back", Stat::Damage, -points)));
    }

    pub fn damage_modifier(&self) -> i32 {
        Sum::total_among(Stat::Damage, self.all_modifiers())
    }
}
