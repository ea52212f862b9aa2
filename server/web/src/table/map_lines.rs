//! The lines that a tap on the map could mean. The rules say afterwards which of them will do.
//!
//! These are the spellings that every game with a map shares: `move --to`, `attack --at` and `door`.

use longbox_proto::line;
use longbox_proto::map::v1::{DoorState, Point, Wall};
use longbox_proto::v1::{Candidate, Choice};

use crate::table::premise::Premise;
use crate::words::parted;
use crate::words::typed;

pub struct Attempt {
    pub line: String,
    pub premise: Premise,
    /// For its button, in place of the headline that it would have.
    pub label: Option<&'static str>,
    /// What the character's options say of it; may be empty.
    pub note: String,
}

impl Attempt {
    fn new(line: String, premise: Premise) -> Self {
        Self {
            line,
            premise,
            label: None,
            note: String::new(),
        }
    }

    /// The same attack, made with each weapon.
    pub fn with_each(&self, weapons: &[Candidate]) -> Vec<Self> {
        let armed =
            |weapon: &Candidate| format!("{} --with {}", self.line, line::quote(&weapon.value));
        Vec::from_iter(weapons.iter().map(|it| Self::new(armed(it), self.premise)))
    }
}

/// A character who is to act, with what they can do now.
pub struct Actor<'a> {
    pub id: u32,
    pub name: &'a str,
    pub choices: Vec<Choice>,
}

impl Actor<'_> {
    /// The move that the game picks, and then each other way that they have.
    pub fn moves(&self, to: &str) -> Vec<Attempt> {
        let ways = self
            .choices
            .iter()
            .filter(|it| awaits_a_place(it))
            .map(|way| way.line.clone());
        ([line::join(["move", self.name])].into_iter().chain(ways))
            .map(|way| Attempt::new(format!("{way} --to {to}"), Premise::Character(self.id)))
            .collect()
    }

    /// Each of their weapons, aimed at a point. The rules refuse those with no area.
    pub fn aims(&self, weapons: &[Candidate], at: &str) -> Vec<Attempt> {
        let aim = |weapon: &Candidate| {
            let line = line::join(["attack", self.name, "--at", at, "--with", &weapon.value]);
            Attempt {
                note: gist(&weapon.description).to_owned(),
                ..Attempt::new(line, Premise::Aim(self.id))
            }
        };
        weapons.iter().map(aim).collect()
    }

    /// Whatever their options have to do with a target.
    pub fn deeds(&self, target: &str) -> Vec<Attempt> {
        let deed = |choice: &Choice| Attempt {
            note: match verb(choice) {
                "move" => String::new(),
                _ => parted([&choice.cost, gist(&choice.description)]),
            },
            ..Attempt::new(choice.line.clone(), Premise::Aim(self.id))
        };
        self.choices
            .iter()
            .filter(|it| concerns(it, target))
            .map(deed)
            .collect()
    }

    /// A plain attack on someone against whom their options have none. Its refusal says why not.
    pub fn unlisted_attack(&self, target: &str) -> Option<Attempt> {
        let is_listed = self
            .choices
            .iter()
            .any(|it| verb(it) == "attack" && concerns(it, target));
        let line = line::join(["attack", self.name, target]);
        (!is_listed).then(|| Attempt::new(line, Premise::Aim(self.id)))
    }

    /// A move as far as they can get toward a door.
    pub fn approach(&self, door: &Wall) -> Attempt {
        let line = line::join(["move", self.name, "--toward", &typed(middle(door))]);
        Attempt::new(line, Premise::Aim(self.id))
    }
}

fn middle(wall: &Wall) -> Point {
    let [from, to] = [wall.from, wall.to].map(Option::unwrap_or_default);
    Point {
        x: from.x.midpoint(to.x),
        y: from.y.midpoint(to.y),
        height: None,
    }
}

/// Whether a choice is a move that goes nowhere on a map, until a tap gives it a place.
pub fn awaits_a_place(choice: &Choice) -> bool {
    verb(choice) == "move" && !gives(choice, "toward")
}

/// The ways to change how a door stands.
pub fn door_works(door: &Wall) -> Vec<Attempt> {
    let close = match door.state() {
        DoorState::Locked => "Unlock it",
        _ => "Close it",
    };
    let works = [
        (DoorState::Open, "open", "Open it"),
        (DoorState::Closed, "close", close),
        (DoorState::Locked, "lock", "Lock it"),
    ];
    (works
        .into_iter()
        .filter(|&(state, ..)| state != door.state()))
    .map(|(_, work, label)| Attempt {
        label: Some(label),
        ..Attempt::new(format!("door {work} {}", door.id), Premise::Walls)
    })
    .collect()
}

fn verb(choice: &Choice) -> &str {
    choice.form.as_ref().map_or("", |form| &form.verb)
}

fn gives(choice: &Choice, parameter: &str) -> bool {
    let mut arguments = choice.form.iter().flat_map(|form| &form.arguments);
    arguments.any(|it| it.name == parameter)
}

/// Whether a choice names someone, other than as the one who acts.
fn concerns(choice: &Choice, name: &str) -> bool {
    let arguments = choice.form.iter().flat_map(|form| &form.arguments);
    arguments
        .skip(1)
        .flat_map(|it| &it.values)
        .any(|value| value == name)
}

/// A description, less what follows its first `;`. That is the map's part, which a preview gives afresh.
fn gist(description: &str) -> &str {
    description
        .split_once(';')
        .map_or(description, |(gist, _)| gist)
}
