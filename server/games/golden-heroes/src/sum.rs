//! Sums of named terms, so that every figure can show its working.

use std::borrow::Cow;
use std::fmt;

use crate::proto::{Check, Modifier, Stat, Term};

type Name = Cow<'static, str>;

/// A figure and where it comes from. Shown as it follows a die: ` + WC 2 - cover 3`.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    terms: Vec<(Name, i32)>,
}

impl Sum {
    /// A sum of one term, which is shown even if it is 0.
    pub fn of(name: impl Into<Name>, amount: i32) -> Self {
        Self {
            terms: vec![(name.into(), amount)],
        }
    }

    /// Adds a term, unless it is 0.
    pub fn add(&mut self, name: impl Into<Name>, amount: i32) {
        if amount != 0 {
            self.terms.push((name.into(), amount));
        }
    }

    /// Adds those of `modifiers` that are to `stat`.
    pub fn include<'a>(&mut self, stat: Stat, modifiers: impl IntoIterator<Item = &'a Modifier>) {
        for modifier in modifiers.into_iter().filter(|found| found.stat() == stat) {
            self.add(modifier.name.clone(), modifier.amount);
        }
    }

    /// Adds the term that brings the total down to `most`, if it is higher.
    pub fn cap(&mut self, name: &'static str, most: i32) {
        self.add(name, most.saturating_sub(self.total()).min(0));
    }

    /// Adds the term that brings the total up to `least`, if it is lower.
    pub fn floor(&mut self, name: &'static str, least: i32) {
        self.add(name, least.saturating_sub(self.total()).max(0));
    }

    /// These terms, then `other`'s.
    #[must_use]
    pub fn plus(mut self, other: &Self) -> Self {
        self.terms.extend(other.terms.iter().cloned());
        self
    }

    pub fn total(&self) -> i32 {
        (self.terms.iter()).fold(0, |total, (_, amount)| total.saturating_add(*amount))
    }

    /// The terms standing alone: `costume 6 - Armour 2`.
    pub fn working(&self) -> String {
        let shown = self.to_string();
        shown.trim_start_matches([' ', '+']).to_owned()
    }

    /// The terms as an event stores them.
    pub fn terms(&self) -> Vec<Term> {
        let terms = self.terms.iter().map(|(name, amount)| Term {
            name: name.to_string(),
            amount: *amount,
        });
        terms.collect()
    }

    /// A natural roll with these terms added, as an event stores it.
    pub fn check(&self, face: u32) -> Check {
        Check {
            face,
            terms: self.terms(),
            total: self.total().saturating_add_unsigned(face),
        }
    }

    /// The terms as modifiers to `stat`.
    pub fn modifiers(&self, stat: Stat) -> impl Iterator<Item = Modifier> {
        (self.terms.iter()).map(move |(name, amount)| modifier(name, stat, *amount))
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.terms.iter().try_for_each(|(name, amount)| {
            let sign = if *amount < 0 { '-' } else { '+' };
            write!(f, " {sign} {name} {}", amount.unsigned_abs())
        })
    }
}

pub fn modifier(name: &str, stat: Stat, amount: i32) -> Modifier {
    Modifier {
        name: name.to_owned(),
        stat: stat.into(),
        amount,
    }
}
