//! Rolling an Effect against BODY, and reading the result off three columns (FF-FIGHT-05 to FF-FIGHT-07).

use std::fmt;

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Sum, Telling, names};

use crate::check::Check;
use crate::proto::Harm;
use crate::{Decision, values, wounds};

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
            Some((first, second)) => Self::Split(wounds::read(first)?, wounds::read(second)?),
            None if text.trim() == "-" => Self::All(Vec::new()),
            None => Self::All(
                text.splitn(3, '+')
                    .map(wounds::read)
                    .collect::<Decided<_>>()?,
            ),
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
            Self::All(harms) => f.write_str(
                &Vec::from_iter(harms.iter().map(|&harm| wounds::letter(harm))).join("+"),
            ),
            Self::Split(first, second) => {
                write!(f, "{}/{}", wounds::letter(*first), wounds::letter(*second))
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

/// An Effect on its way to a victim.
pub struct Blow<'a> {
    pub victim: CharacterId,
    /// Whose figures went into the Effect.
    pub source: Option<CharacterId>,
    pub effect: &'a Sum,
    pub columns: &'a Columns,
    /// The furthest column that it may reach, from 0 for A.
    pub furthest: usize,
}

impl Blow<'_> {
    /// Rolls for what it does.
    pub fn roll(&self, cx: &mut Decision) -> Decided<Vec<Harm>> {
        // FF-R12
        if self.effect.total() <= 0 {
            let text = format!("{}: no harm", self.effect.worked_out());
            let telling = Telling::detail([self.victim], "damage", text).seen_by(self.secrecy());
            cx.remark(telling.or_else(Secrecy::Open, "no harm"));
            return Ok(Vec::new());
        }
        let body = values::body(cx, self.victim);
        let rolled = self.check("damage", &body).roll(cx)?;
        let column = rolled.odds.column(rolled.total()).min(self.furthest);
        let cell = &self.columns.0[column];
        rolled.tell(
            cx,
            &format!("column {}: {cell}", ["A", "B", "C"][column]),
            false,
        );
        self.read(cx, cell)
    }

    /// What one cell comes to, with a second roll if it is split.
    pub fn read(&self, cx: &mut Decision, cell: &Cell) -> Decided<Vec<Harm>> {
        match *cell {
            Cell::All(ref harms) => Ok(harms.clone()),
            Cell::Split(first, second) => {
                let body = values::body(cx, self.victim);
                let rolled = self.check("again", &body).roll(cx)?;
                let harm = if rolled.succeeded() { second } else { first };
                rolled.tell(cx, wounds::letter(harm), false);
                Ok(vec![harm])
            }
        }
    }

    fn secrecy(&self) -> Secrecy {
        Secrecy::BothSheets(self.victim, self.source.unwrap_or(self.victim))
    }

    fn check<'c>(&'c self, purpose: &'static str, body: &'c Sum) -> Check<'c> {
        Check {
            opponent: self.source,
            secrecy: self.secrecy(),
            defends: true,
            ..Check::new(purpose, self.victim, self.effect, body)
        }
    }
}
