//! What a power is, for someone who does not have the book open.

use std::sync::LazyLock;

use longbox_rules::verbs::{Candidate, Manual, candidate};
use longbox_rules::{Row, names};

use crate::commands::guide::GUIDE;
use crate::proto::HeldPower;
use crate::stats::hooks::power::Power;
use crate::stats::{powers, registry};
use crate::text;

/// The cells of a power's row in the rule reference, so that a page and `help` cannot disagree.
fn reference(key: &str) -> &'static [String] {
    static MANUAL: LazyLock<Manual> = LazyLock::new(|| Manual::read(GUIDE.manual));
    MANUAL.row("Powers", key)
}

/// What it does, in a line; empty if there is no such power.
pub fn does(key: &str) -> String {
    (reference(key).first()).map_or_else(String::new, |line| line.replace('`', ""))
}

/// What one Grade of it brings; empty if the reference does not say.
pub fn at_grade(key: &str, grade: u32) -> String {
    let lines = || reference(key).iter().skip(1);
    let own = lines().find(|line| line.starts_with(&format!("Grade {grade}:")));
    let any = || lines().find(|line| line.starts_with("Each "));
    (own.or_else(any)).map_or_else(String::new, |line| line.replace('`', ""))
}

/// What one of a power's options does, if it is a spell, a device or another power.
pub fn option_does(power: &str, option: &str) -> String {
    let uses = powers::named(power).map_or(&[][..], |power| power.uses);
    match uses.iter().find(|usage| usage.name.ends_with(option)) {
        Some(usage) => usage.summary.to_owned(),
        None => does(option),
    }
}

pub fn row(held: &HeldPower) -> Row {
    // A Grade is often put in terms of the one before.
    let grades = (1..=held.grade).map(|grade| at_grade(&held.name, grade));
    let mut said = Vec::from_iter([does(&held.name)].into_iter().chain(grades));
    said.retain(|it| !it.is_empty());
    said.dedup();
    Row::new(
        names::title(&held.name),
        text::powers::details(held).join("; "),
    )
    .meaning(said.join(". "))
}

/// Every power, with `prefix` before its keyword and `lead` before its name.
pub fn all(prefix: &str, lead: &str) -> impl Iterator<Item = Candidate> {
    let named = move |power: &Power| {
        let title = names::title(power.key);
        candidate(format!("{prefix}{}", power.key), format!("{lead}{title}"))
    };
    registry::POWERS.iter().map(named)
}
