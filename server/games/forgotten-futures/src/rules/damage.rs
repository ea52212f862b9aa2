//! Rolling an Effect against BODY, and reading the result off three columns (FF-FIGHT-05 to FF-FIGHT-07).

use longbox_rules::{CharacterId, Decided, Secrecy, Sum, Telling};

use crate::Decision;
use crate::model::harm::{Cell, Columns, letter};
use crate::proto::Harm;
use crate::stats::check::Check;
use crate::stats::values;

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
            cx.remark(|_| {
                let text = format!("{}: no harm", self.effect.worked_out());
                Telling::detail([self.victim], "damage", text)
                    .seen_by(self.secrecy())
                    .or_else(Secrecy::Open, "no harm")
            });
            return Ok(Vec::new());
        }
        let body = values::body(cx, self.victim);
        let rolled = self.check("damage", &body).roll(cx)?;
        let column = rolled.chance.column(rolled.total()).min(self.furthest);
        let cell = &self.columns.0[column];
        rolled.tell(cx, false, |_| {
            format!("column {}: {cell}", ["A", "B", "C"][column])
        });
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
                rolled.tell(cx, false, |_| letter(harm));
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
