//! The value of a `set`: what a field should be, or with a sign how it should change.

use super::names;
use crate::{Decided, Refusal};

/// The hyphen, and the minus signs that word processors make.
const MINUSES: [char; 3] = ['-', '−', '–'];

/// The most characters in a change to a list, each of whose items is compared with all the others.
const MAX_CHANGE: usize = 2000;

/// What follows the field in `set`. Only the game knows whether that field is a number, a list or
/// something else, so it picks the method that reads this.
#[derive(Clone, Copy, Debug)]
pub struct Correction<'a> {
    text: &'a str,
    /// No sign in it means a change.
    is_outright: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    Plus,
    Minus,
}

/// How the items of a list are read and written.
pub struct Items<T> {
    /// Reads any number of them.
    pub read: fn(&str) -> Decided<Vec<T>>,
    /// One of them as `get` prints it. Its name is what comes before any colon.
    pub write: fn(&T) -> String,
    /// Two can have one name. If not, an item that is added takes the place of its namesake.
    pub repeats: bool,
}

impl Items<String> {
    /// Words or phrases with commas between, each on the list once.
    pub const WORDS: Self = Self {
        read: |text| Ok(names::items(text).map(str::to_owned).collect()),
        write: String::clone,
        repeats: false,
    };
}

impl<'a> Correction<'a> {
    /// As the referee typed it. After a leading `=` the rest is the value, whatever its signs.
    pub fn typed(text: &'a str) -> Self {
        match text.trim_start().strip_prefix('=') {
            Some(value) => Self::outright(value.trim_start()),
            None => Self {
                text,
                is_outright: false,
            },
        }
    }

    /// A value that is never a change, such as a roster's cell.
    pub fn outright(text: &'a str) -> Self {
        Self {
            text,
            is_outright: true,
        }
    }

    /// For a field that is neither a number nor a list.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The step that it asks for, written as `+2` or `-1cs`, if it has a sign.
    pub fn step(self) -> Option<String> {
        self.signed().map(|(sign, size)| match sign {
            Sign::Plus => format!("+{size}"),
            Sign::Minus => format!("-{size}"),
        })
    }

    /// The new value of a number that is `now` and is never negative.
    pub fn number(self, what: &str, now: i32) -> Decided<i32> {
        match self.step() {
            Some(step) => Ok(now.saturating_add(names::number(what, &step)?)),
            None => names::number(what, self.text),
        }
    }

    /// Likewise for one that can be negative. There `-3` is a value, as `get` prints it, and the step
    /// down is `-=3`.
    pub fn signed_number(self, what: &str, now: i32) -> Decided<i32> {
        match self.text.trim_start().strip_prefix(MINUSES) {
            Some(size) if !size.starts_with('=') => names::number(what, self.text),
            _ => self.number(what, now),
        }
    }

    /// Replaces a list, or as in `+rope, -lamp` adds to it and takes from it.
    pub fn edit<T>(self, list: &mut Vec<T>, items: &Items<T>) -> Decided {
        if self.signed().is_none() {
            self.refuse_a_late_sign()?;
            *list = (items.read)(self.text)?;
            return Ok(());
        }
        let change = names::checked_text("change", self.text, MAX_CHANGE)?;
        for (sign, text) in runs(&change).into_iter().filter_map(split_sign) {
            if names::items(text).next().is_none() {
                let hint = "Name an item after each sign, or give `none` to empty the list.";
                return Err(Refusal::bad_value("A sign has nothing after it.", hint));
            }
            match sign {
                Sign::Plus => items.add(list, text)?,
                Sign::Minus => items.remove(list, text)?,
            }
        }
        Ok(())
    }

    /// ``is now `12` ``, or ``changes by `+2` ``.
    pub fn describe(self) -> String {
        let does = match self.signed() {
            Some(_) => "changes by",
            None => "is now",
        };
        format!("{does} {}", names::shown(self.text))
    }

    fn signed(self) -> Option<(Sign, &'a str)> {
        split_sign(self.text).filter(|_| !self.is_outright)
    }

    /// `rope, +lamp` would throw the rest of the list away, which its writer can hardly mean.
    fn refuse_a_late_sign(self) -> Decided {
        let mut later = runs(self.text).into_iter().skip(1).filter_map(split_sign);
        if !self.is_outright && later.any(|(_, item)| item.starts_with(char::is_alphabetic)) {
            return Err(Refusal::bad_value(
                format!(
                    "{} is partly a list and partly a change.",
                    names::shown(self.text)
                ),
                "Give the first item a sign too, or put `=` before a list that is meant as it stands.",
            ));
        }
        Ok(())
    }
}

impl<T> Items<T> {
    fn add(&self, list: &mut Vec<T>, text: &str) -> Decided {
        for item in (self.read)(text)? {
            let name = name_in(&(self.write)(&item));
            let namesake = (list.iter()).position(|other| name_in(&(self.write)(other)) == name);
            match namesake.filter(|_| !self.repeats) {
                Some(place) => list[place] = item,
                None => list.push(item),
            }
        }
        Ok(())
    }

    /// An item is given in full, in any spelling that can be read, or by its name alone.
    fn remove(&self, list: &mut Vec<T>, text: &str) -> Decided {
        let mut written = Vec::from_iter(list.iter().map(self.write));
        let in_full = (self.read)(text).map(|read| Vec::from_iter(read.iter().map(self.write)));
        let words = match in_full {
            Ok(all) if all.iter().all(|item| written.contains(item)) => all,
            _ => names::items(text).map(str::to_owned).collect(),
        };
        for word in words {
            let key = names::key(&word);
            let place = (written.iter().position(|item| names::key(item) == key))
                .or_else(|| written.iter().position(|item| name_in(item) == key));
            let Some(place) = place else {
                let message = format!("{} is not on that list.", names::shown(&word));
                return Err(names::unknown(message, &word, &written));
            };
            written.remove(place);
            list.remove(place);
        }
        Ok(())
    }
}

fn name_in(item: &str) -> String {
    names::key(item.split(':').next().unwrap_or_default())
}

/// The sign that text starts with, and what follows it. `+=` and `-=` are signs too.
fn split_sign(text: &str) -> Option<(Sign, &str)> {
    let text = text.trim();
    let (sign, rest) = match text.strip_prefix('+') {
        Some(rest) => (Sign::Plus, rest),
        None => (Sign::Minus, text.strip_prefix(MINUSES)?),
    };
    Some((sign, rest.strip_prefix('=').unwrap_or(rest).trim_start()))
}

/// A list, cut before each sign that starts an item: one after a comma, or one that starts a word.
fn runs(text: &str) -> Vec<&str> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for (place, sign) in text.match_indices(|c| c == '+' || MINUSES.contains(&c)) {
        let (before, after) = (&text[start..place], &text[place + sign.len()..]);
        let starts_a_word = before.ends_with([' ', ';']) && after.starts_with(char::is_alphabetic);
        if starts_a_word || before.trim_end().ends_with(',') {
            runs.push(before.trim_end_matches([' ', ',', ';']));
            start = place;
        }
    }
    runs.push(&text[start..]);
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_is_a_step_unless_it_makes_a_value_that_the_field_can_have() {
        for (typed, unsigned, signed) in [
            ("3", 3, 3),
            ("+3", 13, 13),
            ("+=3", 13, 13),
            ("-3", 7, -3),
            ("−3", 7, -3),
            ("-=3", 7, 7),
            ("=-3", -3, -3),
            ("= +3", 3, 3),
            ("+2147483647", i32::MAX, i32::MAX),
        ] {
            let value = Correction::typed(typed);
            assert_eq!(value.number("It", 10), Ok(unsigned), "{typed}");
            assert_eq!(value.signed_number("It", 10), Ok(signed), "{typed}");
        }
        for bad in ["", "+", "-=", "+-3", "--3", "+three"] {
            assert!(Correction::typed(bad).number("It", 10).is_err(), "{bad}");
        }
    }

    fn edited(typed: &str) -> Decided<String> {
        let mut list = vec!["rope:2".to_owned(), "oil lamp".to_owned()];
        Correction::typed(typed).edit(&mut list, &Items::WORDS)?;
        Ok(list.join(", "))
    }

    #[test]
    fn a_sign_adds_to_a_list_or_takes_from_it() {
        for (typed, list) in [
            ("map, pick-axe", "map, pick-axe"),
            ("none", ""),
            ("+map, pick-axe", "rope:2, oil lamp, map, pick-axe"),
            ("+rope:3", "rope:3, oil lamp"),
            ("-Rope", "oil lamp"),
            ("-rope:2, oil-lamp", ""),
            ("+map,-rope", "oil lamp, map"),
            ("−rope +map - torn", "oil lamp, map - torn"),
            ("=+1 sword, -map", "+1 sword, -map"),
            ("map, +1 sword", "map, +1 sword"),
        ] {
            assert_eq!(edited(typed).as_deref(), Ok(list), "{typed}");
        }
        for bad in ["-map", "-rope:3", "-rope, rope", "+", "-none", "map, +rope"] {
            assert!(edited(bad).is_err(), "{bad}");
        }
        assert!(edited(&"+map, ".repeat(MAX_CHANGE)).is_err());
    }
}
