//! Sums, as this game's stats and events hold them.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::proto::{Check, Modifier, Stat, Term};

/// The shared sum, with ways to and from modifiers and terms.
#[derive(Clone, Debug, Default)]
pub struct Sum(longbox_rules::Sum);

impl Sum {
    pub fn of(name: impl Into<Cow<'static, str>>, amount: i32) -> Self {
        Self(longbox_rules::Sum::of(name, amount))
    }

    /// Those of `modifiers` that are to `stat`.
    pub fn among<'a>(stat: Stat, modifiers: impl IntoIterator<Item = &'a Modifier>) -> Self {
        let mut sum = Self::default();
        sum.include(stat, modifiers);
        sum
    }

    /// What [`among`](Self::among) comes to.
    pub fn total_among<'a>(stat: Stat, modifiers: impl IntoIterator<Item = &'a Modifier>) -> i32 {
        let wanted = modifiers.into_iter().filter(|found| found.stat() == stat);
        wanted.fold(0, |total, found| total.saturating_add(found.amount))
    }

    #[must_use]
    pub fn plus(self, other: &Self) -> Self {
        Self(self.0.plus(other))
    }

    // Through `DerefMut`, `sum.add(name, sum.total())` would borrow it twice.
    pub fn add(&mut self, name: impl Into<Cow<'static, str>>, amount: i32) {
        self.0.add(name, amount);
    }

    pub fn cap(&mut self, name: &'static str, most: i32) {
        self.0.cap(name, most);
    }

    /// Adds those of `modifiers` that are to `stat`.
    pub fn include<'a>(&mut self, stat: Stat, modifiers: impl IntoIterator<Item = &'a Modifier>) {
        for modifier in modifiers.into_iter().filter(|found| found.stat() == stat) {
            self.add(modifier.name.clone(), modifier.amount);
        }
    }

    /// The terms as an event stores them.
    pub fn terms(&self) -> Vec<Term> {
        self.iter().map(term).collect()
    }

    /// A natural roll with these terms added, as an event stores it.
    pub fn check(&self, face: u32) -> Check {
        Self::check_with([self], face)
    }

    /// Like [`check`](Self::check), with the terms of each sum in turn.
    pub fn check_with<const N: usize>(sums: [&Self; N], face: u32) -> Check {
        let terms = Vec::from_iter(sums.iter().flat_map(|sum| sum.iter()).map(term));
        let total = (terms.iter()).fold(0, |total: i32, term| total.saturating_add(term.amount));
        Check {
            face,
            terms,
            total: total.saturating_add_unsigned(face),
        }
    }

    /// The terms as modifiers to `stat`.
    pub fn modifiers(&self, stat: Stat) -> impl Iterator<Item = Modifier> {
        self.iter()
            .map(move |(name, amount)| modifier(name, stat, amount))
    }
}

impl Deref for Sum {
    type Target = longbox_rules::Sum;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Sum {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub fn modifier(name: &str, stat: Stat, amount: i32) -> Modifier {
    Modifier {
        name: name.to_owned(),
        stat: stat.into(),
        amount,
    }
}

fn term((name, amount): (&str, i32)) -> Term {
    Term {
        name: name.to_owned(),
        amount,
    }
}
