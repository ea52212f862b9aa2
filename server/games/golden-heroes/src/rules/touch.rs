//! Whether an attack, a hold or a hazard affects a character at all.
//!
//! This is the only place that decides it. An attack that cannot is still rolled, since others may
//! share its dice, but it calls for no response and has no side effect (GH-R49).

use longbox_rules::CharacterId;

use crate::model::Table;
use crate::model::attack::AttackInFlight;
use crate::model::harm::HarmInFlight;
use crate::rules::career::backgrounds;
use crate::stats::derive::Stats;
use crate::stats::hooks::touch::{Blow, Proof, Touch};

/// What keeps something from affecting a character, if anything does.
pub fn proof(table: &Table, who: CharacterId, touch: Touch) -> Option<Proof> {
    let owner = Stats::of(table, who);
    (owner.powers())
        .find_map(|(power, held)| (power.defence.proof)(owner, held, touch))
        .or_else(|| backgrounds::proof(&owner.character.sheet, touch))
}

/// Whether a character has a body that can be gripped, tied, thrown or run into. Anyone can see this.
pub fn is_tangible(table: &Table, who: CharacterId) -> bool {
    proof(table, who, Touch::Contact).is_none()
}

/// Whether a plain blow, of no energy and no special force, could hurt a character.
pub fn can_be_bruised(table: &Table, who: CharacterId) -> bool {
    proof(table, who, Touch::Harm(Blow::default())).is_none()
}

pub fn proof_against(table: &Table, harm: &HarmInFlight) -> Option<Proof> {
    let qualities = harm.qualities.iter().copied();
    let blow = Blow::new(&harm.energy_type, qualities, &harm.modifiers);
    proof(table, harm.victim, Touch::Harm(blow))
}

/// Whether an attack is of a kind that can hurt its target.
pub fn harms(table: &Table, attack: &AttackInFlight) -> bool {
    let form = &attack.form;
    let blow = Blow::new(&form.energy_type, form.qualities(), &attack.modifiers);
    proof(table, attack.target, Touch::Harm(blow)).is_none()
}

/// Whether an attack can do anything to its target: hurt them, take hold of them, or if it has no
/// damage, lay a hand on them.
pub fn affects(table: &Table, attack: &AttackInFlight) -> bool {
    let form = &attack.form;
    let has_damage = form.htc.or(form.htk).is_some();
    (has_damage && harms(table, attack))
        || ((form.grip.is_some() || !has_damage) && is_tangible(table, attack.target))
}
