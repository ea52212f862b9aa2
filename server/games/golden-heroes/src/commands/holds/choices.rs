//! The holds that a character can take, keep up, give up or fight now.

use longbox_rules::CharacterId;
use longbox_rules::verbs::{Choice, Verb};

use super::lift::{self, Lift};
use super::{orders, struggle};
use crate::model::Table;
use crate::model::character::{side_of, somebody};
use crate::model::forms::{self, FIST};
use crate::model::frames::Frames;
use crate::model::holds::victim;
use crate::proto::{Attack, Grip, HoldKind, Pull, Quality};
use crate::rules::attack::measuring;
use crate::rules::time::turn;
use crate::rules::{able, reach, touch};
use crate::stats::arsenal;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::Plan;
use crate::stats::hooks::bars::Deed;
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
        let is_foe = side_of(table, other) != side_of(table, who);
        if is_foe && !table.game.character(other).is_down() && touch::is_tangible(table, other) {
            menu.reaching(other);
        }
    }
    menu.choices
}

impl Menu<'_> {
    fn offer(&mut self, choice: Choice, time: Frames) {
        if turn::objection(self.table, self.who, Deed::Handle, time).is_none() {
            let cost = turn::with_rising(self.table, self.who, time);
            self.choices.push(choice.costing(cost));
        }
    }

    /// The time that an attack with this grip would take, if the rules allow it.
    fn time(&self, target: CharacterId, form: &str, grip: Grip) -> Option<Frames> {
        let order = Attack {
            form: form.to_owned(),
            grip: Some(grip),
            ..Attack::default()
        };
        let plan = Plan::measured(self.table, self.who, target.into(), &order).ok()?;
        (plan.objections.is_empty() && able::can(self.table, self.who, Deed::Attack(&plan.form)))
            .then(|| forms::time(&plan.form))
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
            for (resist, way) in [(false, "Dodge"), (true, "Break")] {
                if struggle::objection(table, hold, resist).is_some() {
                    continue;
                }
                let mut choice =
                    Choice::of(&struggle::STRUGGLE, format!("{way} free of being {state}"))
                        .with(&struggle::CHARACTER, table.name(self.who));
                if let Some(holder) = holder {
                    choice = choice.with(&struggle::HOLDER, table.name(holder));
                }
                if resist {
                    choice = choice.with_switch(&struggle::RESIST);
                }
                self.offer(choice, Frames::ACTION);
            }
        }
    }

    fn holding(&mut self, other: CharacterId) {
        let table = self.table;
        let (holder, name) = (table.name(self.who), table.name(other));
        let on_them = |verb: &Verb, description: &str| {
            Choice::of(verb, description)
                .with(&orders::HOLDER, holder)
                .with(&orders::VICTIM, name)
        };
        for (pull, switch, description) in [
            (Pull::Unspecified, None, "Keep up the hold"),
            (
                Pull::Topple,
                Some(&orders::TOPPLE),
                "Keep it up, and pull them over",
            ),
            (
                Pull::Disarm,
                Some(&orders::DISARM),
                "Keep it up, and disarm them",
            ),
        ] {
            let grip = Grip {
                kept_up: true,
                pull: pull.into(),
                ..Grip::default()
            };
            if let Some(time) = self.time(other, FIST, grip) {
                let choice = on_them(&orders::HOLD, description);
                self.offer(switch.into_iter().fold(choice, Choice::with_switch), time);
            }
        }
        let lift = Lift::new(table, self.who, other);
        let hoist = Choice::of(&lift::HOIST, "Lift them").with(&lift::LIFTER, holder);
        let fling = Choice::of(&lift::FLING, "Throw them, perhaps at someone")
            .with(&lift::THROWER, holder)
            .leaving_open(&lift::AT);
        for (choice, throws) in [(hoist, false), (fling, true)] {
            if lift.objection(table, throws).is_none() {
                self.offer(choice.with(&lift::BEING, name), lift.time(table, throws));
            }
        }
        self.offer(on_them(&orders::LET_GO, "Let go"), Frames::ONE);
    }

    fn reaching(&mut self, other: CharacterId) {
        let (table, who) = (self.table, self.who);
        let at_them = |verb: &Verb, description: &str| {
            Choice::of(verb, description)
                .with(&orders::ATTACKER, table.name(who))
                .with(&orders::TARGET, table.name(other))
        };
        let had = (table.game.holds.by(self.who)).find(|(_, hold)| victim(hold) == other);
        let had = had.map(|(_, hold)| hold.kind());
        let grip = |kind: HoldKind| Grip {
            kind: kind.into(),
            ..Grip::default()
        };
        let is_at_hand = reach::allows(table, who, other.into());
        if is_at_hand
            && had.is_none()
            && let Some(time) = self.time(other, "", grip(HoldKind::Grab))
        {
            self.offer(at_them(&orders::GRAB, "Take hold with one hand"), time);
        }
        if had.is_some_and(|kind| kind != HoldKind::Grab) {
            return;
        }
        let grapple = grip(HoldKind::HypotheticalGrapple);
        if is_at_hand && let Some(time) = self.time(other, "", grapple) {
            let choice = at_them(
                &orders::GRAPPLE,
                "Hinder them, or crush them in a real grapple",
            );
            self.offer(choice.leaving_open(&orders::REAL), time);
        }
        let owner = Stats::of(table, who);
        for form in arsenal::of(owner).iter() {
            if forms::has_quality(form, Quality::Entangling)
                && measuring::is_in_range(owner, other, form)
                && let Some(time) = self.time(other, &form.name, grapple)
            {
                let choice = at_them(&orders::GRAPPLE, "Strike and entangle");
                self.offer(choice.with(&orders::WITH, &form.name), time);
            }
        }
    }
}
