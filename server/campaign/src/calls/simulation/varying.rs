//! Giving a value to what a search varies. It is done by ordinary table lines, so it works in any game
//! and allows only what the rules do.

use std::sync::Arc;

use longbox_proto::line;
use longbox_proto::v1::simulate_request::Search;
use longbox_proto::v1::{Command, Sheet};
use longbox_rules::{AnyTable, Character, Extent, Reason, Refusal, Ruleset, Viewer, names};

use super::scenario::{Scenario, read_change};
use super::{MAX_FIGHTERS, at_most};

/// Where a line takes the value.
const BLANK: &str = "{}";
const MAX_FIELDS: usize = 5;

pub(super) fn has_a_blank(line: &str) -> bool {
    line.contains(BLANK)
}

pub(super) enum Change {
    Fixed(Box<Command>),
    WithABlank(String),
}

impl Change {
    pub fn fixed(command: Command) -> Self {
        Self::Fixed(command.into())
    }
}

/// A table, and the changes that were asked for.
pub(super) struct Setup {
    pub rules: Arc<Ruleset>,
    pub table: Box<dyn AnyTable>,
    pub changes: Vec<Change>,
}

/// What a search varies, besides any blanks.
pub(super) enum Varied {
    Nothing,
    Count(String),
    Fields(String, Vec<String>),
    Power(String, String),
}

impl Varied {
    pub fn checked(asked: &Search, setup: &Setup) -> Result<Self, Refusal> {
        at_most(MAX_FIELDS, "fields to vary", asked.fields.len())?;
        let misused = |message, hint| Err(Refusal::new(Reason::BadUsage, message, hint));
        let (name, power) = (asked.vary.clone(), names::key(&asked.power));
        let fields = Vec::from_iter(asked.fields.iter().map(|field| names::key(field)));
        match (name.is_empty(), fields.is_empty(), power.is_empty()) {
            (false, true, true) => Ok(Self::Count(name)),
            (false, false, true) => Ok(Self::Fields(name, fields)),
            (false, true, false) => Ok(Self::Power(name, power)),
            (false, false, false) => misused(
                "A search varies fields or a power, and not both.",
                "Leave out --field or --power.",
            ),
            (true, true, true) if setup.blanks().next().is_some() => Ok(Self::Nothing),
            (true, true, true) => misused(
                "The search has nothing to vary.",
                "Name a character or a group with --vary, or put {} for the value in a --try line.",
            ),
            (true, _, _) => misused(
                "The search does not say whose field or power to vary.",
                "Name a character or a group with --vary.",
            ),
        }
    }

    /// As in `the number of Docker`.
    pub fn in_words(&self, setup: &Setup) -> String {
        let named = match self {
            Self::Nothing => None,
            Self::Count(name) => Some(format!("the number of {name}")),
            Self::Fields(name, keys) => Some(format!("{name}'s {}", names::list(keys, "and"))),
            Self::Power(name, power) => Some(format!("{name}'s {power} power")),
        };
        let blanks = (setup.blanks()).map(|line| format!("the {BLANK} in {}", names::shown(line)));
        names::list(&Vec::from_iter(blanks.chain(named)), "and")
    }
}

impl Setup {
    fn blanks(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().filter_map(|change| match change {
            Change::WithABlank(line) => Some(line.as_str()),
            Change::Fixed(_) => None,
        })
    }

    /// For a simulation that varies nothing.
    pub fn as_it_stands(&self) -> Result<Scenario, Refusal> {
        Ok(self.at(&Varied::Nothing, 0)?.0)
    }

    /// The scenario for one value, and the lines that gave it that value.
    pub fn at(&self, varied: &Varied, value: i32) -> Result<(Scenario, Vec<String>), Refusal> {
        let mut draft = self.changed(value)?;
        match varied {
            Varied::Nothing => {}
            Varied::Count(name) => draft.muster(&draft.group(name)?, value)?,
            Varied::Fields(name, keys) => {
                for member in draft.group(name)? {
                    (keys.iter()).try_for_each(|key| draft.set_field(&member, key, value))?;
                }
            }
            Varied::Power(name, power) => {
                for member in draft.group(name)? {
                    draft.set_power(&member, power, value)?;
                }
            }
        }
        let fighters = draft.table().cast().iter().count();
        at_most(MAX_FIGHTERS, "characters", fighters)?;
        Ok((draft.scenario, draft.lines))
    }

    fn changed(&self, value: i32) -> Result<Draft<'_>, Refusal> {
        let mut draft = Draft {
            rules: &self.rules,
            scenario: Scenario::of(self.table.clone()),
            lines: Vec::new(),
        };
        for change in &self.changes {
            match change {
                Change::Fixed(command) => draft.scenario.change(Command::clone(command))?,
                Change::WithABlank(line) => {
                    let line = line.replace(BLANK, &value.to_string());
                    let command = read_change(&self.rules.language, draft.table(), &line)?;
                    draft.scenario.change(command)?;
                    draft.lines.push(line);
                }
            }
        }
        Ok(draft)
    }
}

/// A scenario that is being given a value.
struct Draft<'a> {
    rules: &'a Ruleset,
    scenario: Scenario,
    lines: Vec<String>,
}

impl Draft<'_> {
    fn table(&self) -> &dyn AnyTable {
        self.scenario.sample()
    }

    fn give(&mut self, words: &[&str]) -> Result<(), Refusal> {
        let line = line::join(words);
        (self.scenario).change(self.rules.language.read_command(&line)?)?;
        self.lines.push(line);
        Ok(())
    }

    fn group(&self, name: &str) -> Result<Vec<Character>, Refusal> {
        let cast = self.table().cast();
        let members = cast.resolve_group(name, &Viewer::admin())?.into_iter();
        let here: Option<Vec<_>> = members.map(|who| cast.get(who).cloned()).collect();
        here.ok_or_else(|| {
            let message = format!("{} is not in this fight.", names::shown(name));
            let hint = "Bring them in with --with, or name their scene with --scene.";
            Refusal::new(Reason::OtherScene, message, hint)
        })
    }

    fn sheet(&self, member: &Character, extent: Extent) -> Sheet {
        (self.table().sheet_of(&Viewer::admin(), member.id, extent)).unwrap_or_default()
    }

    /// Removes a group's last members, or copies its last, until there are so many.
    fn muster(&mut self, group: &[Character], count: i32) -> Result<(), Refusal> {
        let count = Refusal::unless_within("Their number", count, 0, MAX_FIGHTERS as i32)? as usize;
        for member in group.iter().skip(count) {
            self.give(&["remove", &member.name])?;
        }
        let Some(last) = group.last().filter(|_| count > group.len()) else {
            return Ok(());
        };
        let (stem, more) = (stem_of(&last.name), (count - group.len()).to_string());
        let first_new = self.table().cast().next_id();
        let mut words = vec!["copy", &last.name, stem, "--count", &more];
        words.extend(last.hidden.then_some("--hidden"));
        self.give(&words)?;

        // With no place on the map, they would have everyone within reach.
        let place_of = |it: &Character| self.table().position(&Viewer::admin(), &it.name).ok();
        let mut places = Vec::from_iter(group.iter().rev().filter_map(place_of));
        places.retain(|place| !place.is_empty());
        let cast = self.table().cast().iter();
        let copies = cast.filter(|it| it.id >= first_new && stem_of(&it.name) == stem);
        let copies = Vec::from_iter(copies.map(|copy| copy.name.clone()));
        (copies.iter().zip(places.iter().cycle()))
            .try_for_each(|(copy, place)| self.give(&["place", copy, place]))
    }

    fn set_field(&mut self, member: &Character, key: &str, value: i32) -> Result<(), Refusal> {
        // A bare minus would be a step down.
        let value = format!("{}{value}", if value < 0 { "=" } else { "" });
        let figure = self.sheet(member, Extent::Outline).figure;
        if figure.is_some_and(|it| it.tracks.iter().any(|track| track.key == key)) {
            match self.give(&["set", &member.name, &format!("max-{key}"), &value]) {
                // The game works this maximum out from the rest of the sheet.
                Err(refusal) if refusal.reason == Reason::UnknownChoice => {}
                given => given?,
            }
        }
        self.give(&["set", &member.name, key, &value])
    }

    /// Every game that has powers writes one as `NAME:LEVEL`, with any details after that.
    fn set_power(&mut self, member: &Character, power: &str, value: i32) -> Result<(), Refusal> {
        let sections = self.sheet(member, Extent::Whole).sections.into_iter();
        let listed = (sections.flat_map(|section| section.fields)).find(|it| it.key == "powers");
        let held = listed.and_then(|field| field.list).unwrap_or_default();
        if held.items.is_empty() {
            let message = format!("{} has no powers.", member.name);
            let hint = "Vary a number on their sheet with --field; or leave out --vary, and put {} in a --try line, as in `set NAME armour natural:{}`.";
            return Err(Refusal::bad_value(message, hint));
        }
        let parts = held.items.iter().map(|it| Vec::from_iter(it.split(':')));
        let what = format!("power of {}'s called", member.name);
        let mut parts = names::choose(&what, power, parts.map(|parts| (parts[0], parts)))?;
        let level = value.to_string();
        parts.splice(1..parts.len().min(2), [level.as_str()]);
        let item = format!("+{}", parts.join(":"));
        self.give(&["set", &member.name, "powers", &item])
    }
}

/// `Thug`, for `Thug3`.
fn stem_of(name: &str) -> &str {
    (name.trim_end_matches(|c: char| c.is_ascii_digit())).trim_end()
}
