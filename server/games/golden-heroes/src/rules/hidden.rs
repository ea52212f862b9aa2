//! The referee's hidden objects and effects, and the facts that reveal them.

use longbox_rules::Hidden;

use crate::model::{Table, effect_key};
use crate::proto::{EffectRevealed, ObjectRevealed};
use crate::text;

pub fn all(table: &Table) -> Vec<Hidden> {
    let objects = (table.game.surroundings.hidden.values()).map(|object| Hidden {
        name: object.name.clone(),
        revealed: ObjectRevealed { object: object.id }.into(),
        telling: text::objects::revealed(object),
    });
    let effects = table.game.effects.iter().filter(|(_, it)| it.hidden);
    let effects = effects.map(|(&id, effect)| Hidden {
        name: effect.name.clone(),
        revealed: EffectRevealed { effect: id }.into(),
        telling: text::effects::started(table, &effect_key::revealed(effect), false),
    });
    objects.chain(effects).collect()
}
