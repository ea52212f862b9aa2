//! Parameters that the verbs for adding, making and changing characters share.

use longbox_rules::names;
use longbox_rules::verbs::{Arg, Asking, Candidate, candidate};

use crate::model::Table;
use crate::model::character::SIDES;
use crate::proto::{CharacterSheet, HeldPower, Side};
use crate::rules::sheet::figures::Figure;
use crate::stats::{held, registry, weapons};

pub const NEW_NAME: Arg = Arg::positional("name", "NAME", "What they are called").phrase();
pub const OWNER: Arg = Arg::positional("character", "NAME", "Whose sheet").character();

pub const fn side(summary: &'static str) -> Arg<Side> {
    Arg::flag("side", "SIDE", summary)
        .one_of(|| SIDES.map(|(name, _)| name).into())
        .read_by(|_, word| match word {
            "" => Ok(Side::Unspecified),
            side => names::choose("side", side, SIDES),
        })
}

/// Makes `arg` a figure of a sheet, with that figure's range.
pub const fn figure(arg: Arg, figure: Figure) -> Arg<i32> {
    arg.between(figure.label, figure.least as i64, figure.most as i64)
}

/// Makes `arg` a power with its Grade and details.
pub const fn power(arg: Arg) -> Arg<HeldPower> {
    arg.compound()
        .suggesting(|| registry::POWERS.iter().map(|power| power.key).collect())
        .read_by(|_, word| held::read(word))
}

/// Makes `arg` one of the book's weapons, or a type of weapon.
pub const fn weapon(arg: Arg) -> Arg {
    arg.one_of(|| weapons::keywords().collect())
}

/// The sheet of the character whom the line names first, if the viewer may see it.
pub fn sheet_of<'a>(asking: &Asking<'a>) -> Option<&'a CharacterSheet> {
    let table: &Table = asking.table()?;
    Some(&table.game.character(asking.subject?).sheet)
}

/// Candidates that need no description.
pub fn listed(values: impl IntoIterator<Item = impl Into<String>>) -> Option<Vec<Candidate>> {
    Some(
        values
            .into_iter()
            .map(|value| candidate(value, ""))
            .collect(),
    )
}
