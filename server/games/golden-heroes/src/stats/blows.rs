//! What a character brings to any blow with a form of attack: an attack, a parry, a hold or a throw.

use crate::model::sum::{Sum, modifier};
use crate::model::{forms, tables};
use crate::proto::{AttackForm, Modifier, Quality, Stat};
use crate::stats::derive::Stats;
use crate::stats::holds::{self, HELD};
use crate::stats::hooks::attack::Limbs;
use crate::stats::hooks::bars::Deed;
use crate::stats::powers;

impl Stats<'_> {
    /// All that the character brings to a blow, as modifiers that are read like the form's own.
    pub fn modifiers_with(self, form: &AttackForm) -> Vec<Modifier> {
        let mut modifiers = Vec::from_iter(self.working(Stat::Strike).modifiers(Stat::Strike));
        let is_mental = powers::named(&form.power).is_some_and(|power| power.attack.needs_no_limbs);
        if is_mental && !Deed::Attack(form).takes_a_hand() {
            // Just the holds' own, which comes after any effect's of that name (GH-DMG-08).
            let held = modifier(HELD, Stat::Strike, -holds::points(self.table, self.who));
            if let Some(place) = modifiers.iter().rposition(|found| *found == held) {
                modifiers.remove(place);
            }
        }
        self.add_bodily_damage(form, &mut modifiers);
        for (power, held) in self.powers() {
            (power.attack.with_any_blow)(self, held, form, &mut modifiers);
        }
        modifiers
    }

    /// One figure of a blow: what the character brings to it, then the form's own.
    pub fn sum_with(self, form: &AttackForm, stat: Stat) -> Sum {
        Sum::among(
            stat,
            self.modifiers_with(form).iter().chain(&form.modifiers),
        )
    }

    /// The Strength that the character can put into some of their limbs.
    pub fn strength_in(self, limbs: Limbs) -> i32 {
        let more = (self.powers()).map(|(power, held)| (power.attack.adds_strength)(held, limbs));
        self.get(Stat::Strength) + more.sum::<i32>()
    }

    /// The Damage Modifier for Strength alone.
    pub fn strength_damage(self, limbs: Limbs) -> Sum {
        let mut sum = Sum::default();
        sum.add("Strength", tables::strength_damage(self.strength_in(limbs)));
        sum
    }

    /// Strength counts only in melee and for what is hurled (GH-R16).
    fn add_bodily_damage(self, form: &AttackForm, modifiers: &mut Vec<Modifier>) {
        let mut add = |sum: &Sum| modifiers.extend(sum.modifiers(Stat::Damage));
        if forms::has_quality(form, Quality::Muscle) {
            add(&self.strength_damage(Limbs::behind(form)));
        }
        add(&self.working(Stat::Damage));
        if tables::is_melee(form.attack_class()) {
            add(&self.working(Stat::MeleeDamage));
        }
    }
}
