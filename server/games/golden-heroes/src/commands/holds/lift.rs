//! Lifting a being, and beginning to throw one (GH-STRIKE-12).

use longbox_rules::language::{Flag, Reads, Verb, Words};
use longbox_rules::{CharacterId, Decided, Reason, Refusal, Secrecy, Telling};

use super::orders;
use crate::forbidden;
use crate::model::character::somebody;
use crate::model::frames::Frames;
use crate::model::holds::{is_bear_hug, parties, victim};
use crate::model::sizes::Size;
use crate::model::{Decision, Table};
use crate::proto::{Hold, HoldKind, LiftBeing, Stat, ThrowBeing, ThrowUnderWay};
use crate::rules::holds::{self, hindrance, throw};
use crate::rules::time::turn;
use crate::stats::derive::Stats;

const RULE: &str = "GH-STRIKE-12";

/// A lift takes the first two.
#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    Flag::value("size", "SIZE", "The being's Size or weight; a person's if left out"),
    Flag::switch("unresisting", "They are willing or surprised, and need not be grabbed"),
    Flag::value("at", "NAME", "Who they are thrown at; a wall or the ground if left out"),
    Flag::value("range", "METRES", "The distance, if it may be past normal range"),
    Flag::value("modifier", "N", "Anything else to add to the strike roll"),
    Flag::switch("surprise", "Whoever they are thrown at cannot respond"),
];

pub const HOIST: Verb = Verb {
    name: "hoist",
    takes: "LIFTER BEING",
    flags: FLAGS.split_at(2).0,
    summary: "Lift someone who is grabbed or unresisting, for 1 Frame",
    example: "hoist Ironclad Stalker",
    reads: Reads::Command(|words| Ok(read_lift(words).into())),
};

pub const FLING: Verb = Verb {
    name: "fling",
    takes: "THROWER BEING",
    flags: FLAGS,
    summary: "Throw someone who is held or unresisting, lifting them first if need be",
    example: "fling Ironclad Thug1 --at Stalker",
    reads: Reads::Command(|words| {
        let order = ThrowBeing {
            lift: Some(read_lift(words)),
            target: words.text("at"),
            situation: Some(orders::read_situation(words)?),
        };
        Ok(order.into())
    }),
};

fn read_lift(words: &Words) -> LiftBeing {
    LiftBeing {
        lifter: words.argument(0),
        being: words.argument(1),
        size: words.text("size"),
        unresisted: words.has("unresisting"),
    }
}

/// A lift as it would be, without changing anything.
pub struct Lift {
    hold: Hold,
    /// The being is in the air already.
    aloft: bool,
    /// The lifter has hold of them, or needs none.
    grasped: bool,
}

impl Lift {
    pub fn new(table: &Table, lifter: CharacterId, being: CharacterId) -> Self {
        let had = table.game.holds.between(lifter, being);
        let had = had.map(|(_, hold)| Hold::clone(&hold)).unwrap_or_default();
        let aloft = had.kind() == HoldKind::Lift;
        let grasped = aloft || had.kind() == HoldKind::Grab || is_bear_hug(had.kind());
        let hold = Hold {
            holder: lifter.0,
            victim: being.0,
            kind: HoldKind::Lift.into(),
            size: if aloft {
                had.size
            } else {
                Size::PERSON.number()
            },
            ..had
        };
        Self {
            hold,
            aloft,
            grasped,
        }
    }

    fn ordered(cx: &Decision, order: &LiftBeing) -> Decided<Self> {
        let (lifter, being) = (cx.character(&order.lifter)?, cx.character(&order.being)?);
        if lifter == being {
            return Err(named_twice(cx, being));
        }
        let mut lift = Self::new(cx, lifter, being);
        lift.hold.unresisted |= order.unresisted;
        if !order.size.is_empty() {
            lift.hold.size = Size::read(&order.size)?.number();
        }
        Ok(lift)
    }

    fn lifter(&self) -> CharacterId {
        CharacterId(self.hold.holder)
    }

    fn is_resisted(&self, table: &Table) -> bool {
        !self.hold.unresisted && !hindrance::is_helpless(table, victim(&self.hold))
    }

    /// A Frame to lift. To throw, one more, or an Action if the being struggles.
    pub fn time(&self, table: &Table, throws: bool) -> Frames {
        let lifting = if self.aloft {
            Frames::NONE
        } else {
            Frames::ONE
        };
        match (throws, self.is_resisted(table)) {
            (false, _) => Frames::ONE,
            (true, false) => lifting + Frames::ONE,
            (true, true) => lifting + Frames::ACTION,
        }
    }

    pub fn objection(&self, table: &Table, throws: bool) -> Option<Refusal> {
        let (lifter, being) = (self.lifter(), victim(&self.hold));
        let (name, other) = (table.name(lifter), table.name(being));
        let size = Size::of(self.hold.size);
        let (verb, needs) = match throws {
            true => ("throw", size.to_throw()),
            false => ("lift", size.to_lift()),
        };
        let strength = Stats::of(table, lifter).get(Stat::Strength);
        if !self.grasped && self.is_resisted(table) {
            let message = format!("{name} does not have hold of {other}.");
            Some(forbidden(
                RULE,
                message,
                "`grab` them first, or add --unresisting.",
            ))
        } else if strength < needs {
            let message =
                format!("It takes Strength {needs} to {verb} {size}, and {name} has {strength}.");
            Some(forbidden(RULE, message, "Give --size if they are lighter."))
        } else if !throws && self.aloft {
            let message = format!("{name} has lifted {other} already.");
            Some(forbidden(RULE, message, "`fling` them, or `let-go`."))
        } else if throws && table.game.holds.between(being, lifter).is_some() {
            let message = format!("{other} is holding on to {name}.");
            Some(forbidden("GH-RESP-13", message, "`struggle` free first."))
        } else {
            None
        }
    }

    /// Checks it, spends its time and records it under a headline.
    fn make(self, cx: &mut Decision, text: String) -> Decided<u32> {
        let (who, throws) = (self.lifter(), self.hold.throw.is_some());
        if let Some(objection) = self.objection(cx, throws) {
            cx.unless_forced(objection)?;
        }
        let thrown_at = (self.hold.throw.iter()).filter_map(|throw| somebody(throw.target));
        cx.appear_to(who, &Vec::from_iter(thrown_at.chain([victim(&self.hold)])));
        let when = turn::act(cx, who, self.time(cx, throws))?;
        cx.remark(holds::deed(&self.hold, who, text, &when));
        let telling = Telling::bookkeeping(parties(&self.hold), "lifted")
            .seen_by(Secrecy::BothSheets(who, victim(&self.hold)));
        Ok(holds::take(cx, self.hold, telling))
    }
}

pub fn decide_lift(cx: &mut Decision, order: &LiftBeing) -> Decided {
    let lift = Lift::ordered(cx, order)?;
    let text = format!(
        "{} lifts {}",
        cx.name(lift.lifter()),
        cx.name(victim(&lift.hold))
    );
    lift.make(cx, text).map(drop)
}

pub fn decide_throw(cx: &mut Decision, order: &ThrowBeing) -> Decided {
    let mut lift = Lift::ordered(cx, &order.lift.clone().unwrap_or_default())?;
    let (thrower, being) = (lift.lifter(), victim(&lift.hold));
    let conditions = cx.game.character(thrower).conditions.iter();
    let mut throw = ThrowUnderWay {
        target: 0,
        situation: order.situation,
        conditions: conditions.map(|&found| found.into()).collect(),
    };
    if !order.target.is_empty() {
        let target = cx.character(&order.target)?;
        if [thrower, being].contains(&target) {
            return Err(named_twice(cx, target));
        }
        throw.target = target.0;
        for objection in throw::objections(cx, &lift.hold, &throw)? {
            cx.unless_forced(objection)?;
        }
    }
    lift.hold.throw = Some(throw);
    let resisted = lift.is_resisted(cx);
    let text = format!("{} heaves {} up to throw", cx.name(thrower), cx.name(being));
    let id = lift.make(cx, text)?;
    if resisted {
        cx.ask(being, throw::QUESTION.topic, id);
    }
    Ok(())
}

fn named_twice(cx: &Decision, who: CharacterId) -> Refusal {
    let message = format!("{} is named twice.", cx.known_as(who));
    Refusal::new(Reason::BadUsage, message, "Name each character once.")
}
