//! The holds that a character can take, keep up, give up or fight now.

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::CharacterId;

use super::struggle;
use crate::commands::holds::lift::Lift;
use crate::model::Table;
use crate::model::character::{side_of, somebody};
use crate::model::forms::{self, FIST};
use crate::model::frames::Frames;
use crate::model::holds::victim;
use crate::proto::{Attack, Grip, HoldKind, Pull, Quality};
use crate::rules::time::turn;
use crate::stats::arsenal;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::text::holds;

struct Menu<'a> {
    table: &'a Table,
    who: CharacterId,
    choices: Vec<Choice>,
}

pub fn of(table: &Table, who: CharacterId, targets: &[CharacterId]) -> Vec<Choice> {
    let choices = Vec::new();
    let mut menu = Menu {
        table,
        who,
        choices,
    };
    menu.struggles(targets);
    for &other in targets.iter().filter(|&&other| other != who) {
        if table.game.holds.between(who, other).is_some() {
            menu.holding(other);
        }
        if side_of(table, other) != side_of(table, who) && !table.game.character(other).is_down() {
            menu.reaching(other);
        }
    }
    menu.choices
}

impl Menu<'_> {
    fn offer(&mut self, verb: &str, rest: &[&str], description: &str, time: Frames) {
        if turn::objection(self.table, self.who, time).is_none() {
            let start = [verb, self.table.name(self.who)];
            self.choices.push(Choice {
                command: None,
                line: line::join(start.iter().chain(rest)),
                description: description.to_owned(),
                cost: turn::with_rising(self.table, self.who, time).to_string(),
            });
        }
    }

    /// The time that an attack with this grip would take, if the rules allow it.
    fn time(&self, target: CharacterId, form: &str, grip: Grip) -> Option<Frames> {
        let order = Attack {
            form: form.to_owned(),
            grip: Some(grip),
            ..Attack::default()
        };
        let plan = Plan::new(self.table, self.who, target, &order).ok()?;
        (plan.objections.is_empty()).then(|| forms::time(&plan.form))
    }

    fn struggles(&mut self, known: &[CharacterId]) {
        let table = self.table;
        for (place, (_, hold)) in table.game.holds.on(self.who).enumerate() {
            let holder = somebody(hold.holder).filter(|holder| known.contains(holder));
            // With no name, the line means the oldest hold.
            if holder.is_none() && place > 0 {
                continue;
            }
            let state = holds::condition(hold.kind());
            for (flag, way) in [(None, "Dodge"), (Some("--resist"), "Break")] {
                let rest: Vec<&str> = holder
                    .map(|who| table.name(who))
                    .into_iter()
                    .chain(flag)
                    .collect();
                if struggle::objection(table, hold, flag.is_some()).is_none() {
                    let description = format!("{way} free of being {state}");
                    self.offer("struggle", &rest, &description, Frames::ACTION);
                }
            }
        }
    }

    fn holding(&mut self, other: CharacterId) {
        let (table, name) = (self.table, self.table.name(other));
        for (pull, rest, description) in [
            (Pull::Unspecified, &[name][..], "Keep up the hold"),
            (
                Pull::Topple,
                &[name, "--topple"],
                "Keep it up, and pull them over",
            ),
            (
                Pull::Disarm,
                &[name, "--disarm"],
                "Keep it up, and disarm them",
            ),
        ] {
            let grip = Grip {
                kept_up: true,
                pull: pull.into(),
                ..Grip::default()
            };
            if let Some(time) = self.time(other, FIST, grip) {
                self.offer("hold", rest, description, time);
            }
        }
        let lift = Lift::new(table, self.who, other);
        for (verb, throws, description) in [
            ("hoist", false, "Lift them"),
            ("fling", true, "Throw them, or add --at NAME"),
        ] {
            if lift.objection(table, throws).is_none() {
                self.offer(verb, &[name], description, lift.time(table, throws));
            }
        }
        self.offer("let-go", &[name], "Let go", Frames::ONE);
    }

    fn reaching(&mut self, other: CharacterId) {
        let (table, name) = (self.table, self.table.name(other));
        let had = (table.game.holds.by(self.who)).find(|(_, hold)| victim(hold) == other);
        let had = had.map(|(_, hold)| hold.kind());
        let grip = |kind: HoldKind| Grip {
            kind: kind.into(),
            ..Grip::default()
        };
        if had.is_none()
            && let Some(time) = self.time(other, "", grip(HoldKind::Grab))
        {
            self.offer("grab", &[name], "Take hold with one hand", time);
        }
        if had.is_some_and(|kind| kind != HoldKind::Grab) {
            return;
        }
        let grapple = grip(HoldKind::HypotheticalGrapple);
        if let Some(time) = self.time(other, "", grapple) {
            self.offer(
                "grapple",
                &[name],
                "Hinder them, or crush with --real",
                time,
            );
        }
        for form in arsenal::of(Stats::of(table, self.who)) {
            if forms::has_quality(&form, Quality::Entangling)
                && let Some(time) = self.time(other, &form.name, grapple)
            {
                self.offer(
                    "grapple",
                    &[name, "--with", &form.name],
                    "Strike and entangle",
                    time,
                );
            }
        }
    }
}
