//! The steps that are open to a hero who is being made.

use longbox_proto::line;
use longbox_rules::names;

use super::Maker;
use crate::proto::make_hero::Step;
use crate::proto::{BackgroundPick, Pick, PowerChoice, PowerDecision};
use crate::rules::career::backgrounds::{self, PREVIOUS_TRAINING};
use crate::rules::making::backgrounds::ATTRIBUTES;
use crate::rules::sheet::grant;
use crate::stats::{powers, registry};

/// A step that would be accepted.
pub struct Open {
    pub step: Step,
    pub description: String,
    pub rolls: i32,
}

fn open(step: Step, description: impl Into<String>, rolls: i32) -> Open {
    Open {
        step,
        description: description.into(),
        rolls,
    }
}

impl Maker {
    pub fn picking(&self) -> Vec<Open> {
        let picks = Some(self.draft.pick()).filter(|&pick| pick != Pick::Unspecified);
        let picks = picks.into_iter().flat_map(|pick| self.picks(pick));
        picks
            .map(|power| open(Step::Pick(power.key.into()), "Take a Grade of it", 0))
            .collect()
    }

    pub fn choosing(&self) -> Vec<Open> {
        let mut steps = Vec::new();
        for due in self.due() {
            let Some(power) = powers::named(&due.held.name) else {
                continue;
            };
            for option in due.options {
                let choice = Some(PowerChoice {
                    name: String::new(),
                    value: option.into(),
                });
                let step = Step::Choose(PowerDecision {
                    power: power.key.into(),
                    choice,
                });
                steps.push(open(step, format!("Choose its {}", due.ask.key), 0));
            }
        }
        steps
    }

    pub fn rolling(&self) -> Vec<Open> {
        let mut steps = Vec::new();
        if self.can_pay(1).is_ok() {
            if !self.draft.begun && self.draft.backgrounds_left == 0 {
                steps.push(open(
                    Step::Reserve(1),
                    "Keep a roll back for a background, now or never",
                    1,
                ));
            }
            steps.push(open(
                Step::Roll(Default::default()),
                "Roll on the table of powers",
                1,
            ));
            steps.push(open(Step::Spare(1), "Take 10 DUPs instead", 1));
        }
        steps
    }

    pub fn improving(&self) -> Vec<Open> {
        let rolled = self
            .draft
            .upgrades
            .iter()
            .filter_map(|bought| powers::named(&bought.name));
        let upgrades = rolled
            .filter(|power| grant::room_for(&self.sheet, power).is_ok())
            .filter_map(|power| {
                let cost = self.upgrade_cost(power.key)?;
                Some(open(
                    Step::Upgrade(power.key.into()),
                    "Buy its next Grade",
                    cost,
                ))
            });
        let extras = (registry::EXTRAS.iter())
            .map(|extra| (extra.key, extra.gives))
            .filter(|(key, _)| self.extra(key).is_ok());
        let extras = extras.map(|(key, gives)| open(Step::Extra(key.into()), gives, 1));
        upgrades
            .chain(extras)
            .filter(|found| self.can_pay(found.rolls).is_ok())
            .collect()
    }

    /// The backgrounds that could be picked.
    pub fn finishing(&self) -> Vec<Open> {
        if !self.rolls_are_spent() || self.draft.backgrounds_left == 0 {
            return Vec::new();
        }
        let pick = |name: &str, attributes| {
            Step::Background(BackgroundPick {
                name: name.into(),
                invented: false,
                attributes,
            })
        };
        let fresh = (backgrounds::ALL.iter()).filter(|found| {
            found.key != PREVIOUS_TRAINING && !backgrounds::has(&self.sheet, found.key)
        });
        let fresh = fresh.map(|found| open(pick(found.key, Vec::new()), found.summary, 0));
        let training = ATTRIBUTES.map(|stat| {
            open(
                pick(PREVIOUS_TRAINING, vec![stat.into()]),
                "2 more points of it; or name two, for 1 each",
                0,
            )
        });
        fresh.chain(training).collect()
    }

    /// What to do next, as a sentence or two.
    pub fn next_step(&self, name: &str) -> String {
        let typed = |verb| line::join(["hero", verb, name]);
        let (rolls, reserved) = (self.draft.rolls_left, self.draft.backgrounds_left);
        let (carried, room) = (self.sheet.equipment.len(), self.room());
        if self.draft.pick() == Pick::Probability {
            format!(
                "Next: `{} probability`, or `probability-luck` for the unconscious form.",
                typed("pick")
            )
        } else if self.draft.pick() == Pick::Any {
            format!(
                "Next: `{} POWER`, or `{} WORDS`.",
                typed("pick"),
                typed("invent")
            )
        } else if let Some(due) = self.due().next() {
            let own = due.ask.open.then_some("one of your own");
            let options = names::list(&Vec::from_iter(due.options.into_iter().chain(own)), "or");
            format!(
                "Next: `{} {} {}`, from {options}.",
                typed("choose"),
                due.held.name,
                due.ask.key.to_uppercase()
            )
        } else if rolls > 0 && !self.draft.begun && reserved == 0 {
            format!(
                "{}. Next: `{} COUNT` for any backgrounds, then `{}`.",
                names::counted(rolls, "Power Roll"),
                typed("reserve"),
                typed("roll")
            )
        } else if rolls > 0 {
            format!(
                "{} left. Next: `{}`, `hero upgrade` or `hero spare`.",
                names::counted(rolls, "Power Roll"),
                typed("roll")
            )
        } else if reserved > 0 {
            format!(
                "{} to pick. Next: `{} BACKGROUND`; `options` lists them.",
                names::counted(reserved, "background"),
                typed("background")
            )
        } else if carried > room {
            format!(
                "Their powers' gear leaves room for {}. Next: `{} ITEM --remove`.",
                names::counted(room, "item"),
                typed("equip")
            )
        } else if carried < room {
            format!(
                "Room for {}: `{} ITEM`. Then the referee's `{}`.",
                names::counted(room - carried, "item"),
                typed("equip"),
                typed("approve")
            )
        } else {
            format!("Ready for the referee's `{}`.", typed("approve"))
        }
    }
}
