//! The kinds of harm, the boxes of a wound track, and the columns that damage is read off.

use std::fmt;

use longbox_rules::{Decided, Refusal, names};

use crate::proto::Harm;

/// Each harm, with its letter and its name.
const HARMS: [(Harm, &str, &str); 6] = [
    (Harm::Bruise, "B", "bruise"),
    (Harm::FleshWound, "F", "flesh wound"),
    (Harm::Injury, "I", "injury"),
    (Harm::Critical, "C", "critical wound"),
    (Harm::Knockout, "KO", "knockout"),
    (Harm::Kill, "K", "kill"),
];

/// The kinds of box, lightest first.
pub const BOXES: [Harm; 4] = [Harm::Bruise, Harm::FleshWound, Harm::Injury, Harm::Critical];

/// The track of anyone who is given no other.
pub const HUMAN: [Harm; 5] = [
    Harm::Bruise,
    Harm::FleshWound,
    Harm::Injury,
    Harm::Injury,
    Harm::Critical,
];

pub fn letter(harm: Harm) -> &'static str {
    HARMS
        .iter()
        .find(|row| row.0 == harm)
        .map_or("", |row| row.1)
}

pub fn every_letter() -> Vec<&'static str> {
    HARMS.map(|(_, letter, _)| letter).into()
}

pub fn name(harm: Harm) -> &'static str {
    HARMS
        .iter()
        .find(|row| row.0 == harm)
        .map_or("", |row| row.2)
}

/// `B, F, I`.
pub fn letters(harms: impl IntoIterator<Item = Harm>) -> String {
    Vec::from_iter(harms.into_iter().map(letter)).join(", ")
}

pub fn read(word: &str) -> Decided<Harm> {
    let names = HARMS.map(|(harm, _, name)| (name.split(' ').next().unwrap_or(name), harm));
    names::choose(
        "harm",
        word,
        HARMS
            .map(|(harm, letter, _)| (letter, harm))
            .into_iter()
            .chain(names),
    )
}

/// Reads harms with commas, spaces or pluses between.
pub fn read_list(text: &str) -> Decided<Vec<Harm>> {
    names::items(&text.replace([' ', '+'], ","))
        .map(read)
        .collect()
}

/// Harms as a message holds them.
pub fn stored(harms: &[Harm]) -> Vec<i32> {
    harms.iter().map(|&harm| harm.into()).collect()
}

/// One cell of a weapon's or a hazard's columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// All of these, which may be none.
    All(Vec<Harm>),
    /// The first if the Effect fails again, and the second if it succeeds.
    Split(Harm, Harm),
}

/// Columns A, B and C.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(pub [Cell; 3]);

impl Cell {
    /// Reads `F`, `C/K`, `I+KO` or `-`.
    pub fn read(text: &str) -> Decided<Self> {
        Ok(match text.split_once('/') {
            Some((first, second)) => Self::Split(read(first)?, read(second)?),
            None if text.trim() == "-" => Self::All(Vec::new()),
            None => Self::All(text.splitn(3, '+').map(read).collect::<Decided<_>>()?),
        })
    }
}

impl Columns {
    /// Reads `F I C/K`, with spaces or commas.
    pub fn read(text: &str) -> Decided<Self> {
        let cells = text
            .split([' ', ','])
            .filter(|cell| !cell.is_empty())
            .take(4)
            .map(Cell::read);
        let cells = <[Cell; 3]>::try_from(cells.collect::<Decided<Vec<_>>>()?);
        let message = || format!("{} is not three columns.", names::shown(text));
        cells
            .map(Self)
            .map_err(|_| Refusal::bad_value(message(), "Write them as in `F,I,C/K`."))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All(harms) if harms.is_empty() => f.write_str("-"),
            Self::All(harms) => {
                f.write_str(&Vec::from_iter(harms.iter().map(|&harm| letter(harm))).join("+"))
            }
            Self::Split(first, second) => {
                write!(f, "{}/{}", letter(*first), letter(*second))
            }
        }
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = &self.0;
        write!(f, "{a} {b} {c}")
    }
}
