//! Sums of named terms, so that every figure can show its working.

use std::borrow::Cow;
use std::fmt;

type Name = Cow<'static, str>;

/// A figure and where it comes from. Shown as it follows a die: ` + WC 2 - cover 3`.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    terms: Vec<(Name, i32)>,
    total: i32,
}

impl Sum {
    /// A sum of one term, which is shown even if it is 0.
    pub fn of(name: impl Into<Name>, amount: i32) -> Self {
        Self {
            terms: vec![(name.into(), amount)],
            total: amount,
        }
    }

    /// Adds a term, unless it is 0.
    pub fn add(&mut self, name: impl Into<Name>, amount: i32) {
        if amount != 0 {
            self.push(name.into(), amount);
        }
    }

    fn push(&mut self, name: Name, amount: i32) {
        self.terms.push((name, amount));
        self.total = self.total.saturating_add(amount);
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
        for (name, amount) in &other.terms {
            self.push(name.clone(), *amount);
        }
        self
    }

    /// What the terms come to.
    pub fn total(&self) -> i32 {
        self.total
    }

    /// Each term's name and amount.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> {
        self.terms
            .iter()
            .map(|(name, amount)| (name.as_ref(), *amount))
    }

    /// The terms standing alone: `costume 6 - Armour 2`.
    pub fn working(&self) -> String {
        self.to_string().trim_start_matches([' ', '+']).to_owned()
    }

    /// The working, and its total if there is more than one term: `Marksman 6 + large 1 = 7`.
    pub fn worked_out(&self) -> String {
        match self.terms.len() {
            0 | 1 => self.working(),
            _ => format!("{} = {}", self.working(), self.total()),
        }
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(name, amount)| {
            let sign = if amount < 0 { '-' } else { '+' };
            match name {
                "" => write!(f, " {sign} {}", amount.unsigned_abs()),
                _ => write!(f, " {sign} {name} {}", amount.unsigned_abs()),
            }
        })
    }
}
