//! The templates that `add` starts from.

pub mod animals;
pub mod people;
pub mod robots;

use longbox_rules::{CharacterId, Decided, Refusal, names};

use crate::content::powers::sidekick;
use crate::model::{Decision, Table};
use crate::proto::{AddCharacter, CharacterSheet, HeldPower, Side};
use crate::rules::cast::rolling::Rolls;
use crate::stats::held;

/// A kind of character. Write those fields that differ from [`Template::named`].
#[derive(Clone, Copy)]
pub struct Template {
    pub name: &'static str,
    /// Attributes and hits that it leaves at 0 must be given, unless they are rolled.
    pub sheet: fn() -> CharacterSheet,
    /// As `--power` takes them.
    pub powers: &'static [&'static str],
    /// Rolls the figures that are not given.
    pub roll: Option<fn(&mut Rolls) -> Decided>,
    /// Fits the sheet to the one whom they serve, and gives the rules that it breaks.
    pub vet: fn(&Table, Option<CharacterId>, &mut CharacterSheet) -> Vec<Refusal>,
    /// Where they go if no side is named.
    pub side: Side,
    /// How many are added if no count is given; 0 for one with no number.
    pub count: u32,
}

impl Template {
    /// One of the villains' side, for whom nothing is rolled.
    pub const fn named(name: &'static str, sheet: fn() -> CharacterSheet) -> Self {
        Self {
            name,
            sheet,
            powers: &[],
            roll: None,
            vet: |_, _, _| Vec::new(),
            side: Side::Villains,
            count: 0,
        }
    }

    pub fn inborn_powers(&self) -> Decided<Vec<HeldPower>> {
        self.powers.iter().map(|power| held::read(power)).collect()
    }

    pub fn roll_up(&self, rolls: &mut Rolls) -> Decided {
        self.roll.map_or(Ok(()), |roll| roll(rolls))
    }
}

pub fn all() -> impl Iterator<Item = Template> {
    let listed = people::ALL.iter().chain(animals::ALL).copied();
    listed.chain([robots::TEMPLATE, sidekick::TEMPLATE])
}

/// The template that someone typed; if none, the superpowered.
pub fn choose(word: &str) -> Decided<Template> {
    if word.is_empty() {
        return Ok(people::SUPERPOWERED);
    }
    names::choose(
        "template",
        word,
        all().map(|template| (template.name, template)),
    )
}

/// Rolls up the animal of the book that `kind` names. Any other is as tough as a stock thug.
pub fn animal(cx: &mut Decision, who: CharacterId, kind: &str) -> Decided<CharacterSheet> {
    let Some(template) = animals::ALL.iter().find(|template| template.name == kind) else {
        return Ok(CharacterSheet {
            thug: false,
            ..people::stock_thug()
        });
    };
    let mut sheet = CharacterSheet {
        powers: template.inborn_powers()?,
        ..(template.sheet)()
    };
    template.roll_up(&mut Rolls {
        cx,
        who,
        given: &AddCharacter::default(),
        sheet: &mut sheet,
    })?;
    Ok(sheet)
}
