//! Force fields, whatever raises them (GH-POW-force-field, GH-R26).
//!
//! A field is an effect. A personal one is on its wearer. A general one is on whoever holds it up,
//! and has a part on each of those whom it shelters.

pub mod blows;

use longbox_rules::CharacterId;

use crate::model::{Checking, Table, forms};
use crate::proto::{AttackForm, Effect, ForceField, ForceFieldKind, Quality};
use crate::rules::effects::{self, upkeep};

/// Of a barrier or a wall, whoever is behind it.
pub const DEFENCE_CLASS: i32 = 10;
/// How far off a general field can be raised, in metres.
pub const RANGE: i32 = 6;

/// A field that is up.
#[derive(Clone, Copy)]
pub struct Raised {
    /// Of its effect.
    id: u32,
    field: ForceField,
}

/// Raises a general field over `sheltered`. `effect` gives its name and its source, who is not
/// sheltered unless listed, and who can do nothing else without letting it fall.
pub fn raise_general(
    cx: &mut Checking,
    effect: Effect,
    kind: ForceFieldKind,
    strength: i32,
    sheltered: &[CharacterId],
) {
    let part = Effect {
        name: format!("behind {}", effect.name),
        ..Effect::default()
    };
    let whole = Effect {
        character: effect.source,
        force_field: Some(ForceField {
            kind: kind.into(),
            strength,
            general: true,
        }),
        ..upkeep::concentrated(effect)
    };
    effects::start_with_parts(cx, whole, &part, sheltered);
}

/// A field that clings to the bearer of its effect.
pub fn personal(kind: ForceFieldKind, strength: i32) -> ForceField {
    ForceField {
        kind: kind.into(),
        strength,
        general: false,
    }
}

/// The name of the effect that the owner of a broken wall is under, until it can be raised again.
pub fn broken(wall: &str) -> String {
    format!("broken {wall}")
}

/// Whether an attack must be struck against a barrier or a wall, and not against its target.
pub fn is_in_the_way(table: &Table, parties: [CharacterId; 2], form: &AttackForm) -> bool {
    (met_by(table, parties, form).iter())
        .any(|raised| raised.field.kind() != ForceFieldKind::Shield)
}

/// Whether a general field is among those in the way.
pub fn stands_apart(table: &Table, attacker: CharacterId, target: CharacterId) -> bool {
    (between(table, Some(attacker), target).iter()).any(|raised| raised.field.general)
}

/// The fields [`between`] an attacker and their target, unless the attack passes through them.
fn met_by(table: &Table, [attacker, target]: [CharacterId; 2], form: &AttackForm) -> Vec<Raised> {
    if forms::has_quality(form, Quality::IgnoresForceFields) {
        return Vec::new();
    }
    between(table, Some(attacker), target)
}

/// The fields that a blow meets, outermost first. A general field stops blows both ways, but not
/// those between two whom it shelters.
pub fn between(table: &Table, attacker: Option<CharacterId>, target: CharacterId) -> Vec<Raised> {
    let all = &table.game.effects;
    let shelters = |id: u32, who: CharacterId| {
        (all.values()).any(|part| part.part_of == id && part.character == who.0)
    };
    let met = all.iter().filter_map(|(&id, effect)| {
        let field = effect.force_field?;
        let meets = if field.general {
            shelters(id, target) != attacker.is_some_and(|who| shelters(id, who))
        } else {
            effect.character == target.0
        };
        meets.then_some(Raised { id, field })
    });
    let mut met: Vec<Raised> = met.collect();
    met.sort_by_key(|raised| (!raised.field.general, raised.field.kind));
    met
}
