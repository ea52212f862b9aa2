//! What a rule knows its own effect by.

use std::fmt;

use longbox_rules::CharacterId;

use crate::proto::Effect;

/// The key of an effect or a memory that a rule keeps. It is stored as the effect's name.
///
/// The referee may give an effect any name, so a key cannot be compared with one: `stats::effects::is`
/// says whether an effect has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectKey<'a>(&'a str);

impl<'a> EffectKey<'a> {
    pub const fn new(name: &'a str) -> Self {
        Self(name)
    }

    /// What is stored, and shown.
    pub const fn name(self) -> &'a str {
        self.0
    }

    /// An effect with this key that does nothing yet, and lasts until it is ended.
    pub fn on(self, bearer: CharacterId) -> Effect {
        Effect {
            name: self.0.to_owned(),
            character: bearer.0,
            ..Effect::default()
        }
    }
}

impl fmt::Display for EffectKey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// Whether an effect has no field but those that `effect start` can fill in.
pub fn is_plain(effect: &Effect) -> bool {
    let rest = Effect {
        name: String::new(),
        character: 0,
        source: 0,
        modifiers: Vec::new(),
        disabled_powers: Vec::new(),
        ends_at: None,
        namesake: false,
        hidden: false,
        ..effect.clone()
    };
    rest == Effect::default()
}

/// A hidden effect once it is revealed, when its modifiers take its name.
pub fn revealed(hidden: &Effect) -> Effect {
    let mut effect = Effect {
        hidden: false,
        ..hidden.clone()
    };
    for modifier in effect.modifiers.iter_mut().filter(|_| hidden.hidden) {
        modifier.name.clone_from(&hidden.name);
    }
    effect
}
