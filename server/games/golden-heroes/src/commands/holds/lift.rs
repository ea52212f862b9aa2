//! Lifting a being, and beginning to throw one (GH-STRIKE-12).

use longbox_proto::map::v1::Point;
use longbox_rules::geometry::Length;
use longbox_rules::verbs::{Arg, Parameter, Reads, Verb, Words};
use longbox_rules::{
    CharacterId, Decided, GameCommand, Issuer, Reason, Refusal, Secrecy, Telling, points,
};

use crate::commands::combat::attack::{MODIFIER, RANGE};
use crate::model::character::somebody;
use crate::model::frames::Frames;
use crate::model::holds::{is_bear_hug, victim};
use crate::model::sizes::Size;
use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Hold, HoldKind, LiftBeing, Situation, Stat, ThrowBeing, ThrowUnderWay};
use crate::rules::claims;
use crate::rules::holds::{self, hindrance, throw};
use crate::rules::reach;
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::When;
use crate::text::grappling;
use crate::{forbidden, stats};

const RULE: &str = "GH-STRIKE-12";

pub const LIFTER: Arg = Arg::positional("character", "LIFTER", "Who lifts").character();
pub const THROWER: Arg = Arg::positional("character", "THROWER", "Who throws").character();
pub const BEING: Arg = Arg::positional("victim", "BEING", "Who is picked up").character();

const SIZE: Arg = Arg::flag(
    "size",
    "SIZE",
    "The being's Size or weight; if left out, a person's, as their mass now is",
)
.suggesting(Size::examples);
const UNRESISTING: Arg<bool> = Arg::switch(
    "unresisting",
    "They are willing or surprised, and need not be grabbed",
);
pub const AT: Arg = Arg::flag(
    "at",
    "NAME",
    "Who they are thrown at; a wall or the ground if left out",
)
.character();
const TO: Arg<Point> = Arg::flag("to", "X,Y", "The point on the map to throw them at").point();
const SURPRISE: Arg<bool> = Arg::switch("surprise", "Whoever they are thrown at cannot respond");

/// A lift takes the first two.
const FLAGS: &[Parameter] = &[
    SIZE.parameter,
    UNRESISTING.parameter,
    AT.parameter,
    TO.parameter,
    RANGE.parameter,
    MODIFIER.parameter,
    SURPRISE.parameter,
];

pub const HOIST: Verb = Verb {
    name: "hoist",
    arguments: &[LIFTER.parameter, BEING.parameter],
    flags: FLAGS.split_at(2).0,
    summary: "Lift someone who is grabbed or unresisting, for 1 Frame",
    example: "hoist Ironclad Stalker",
    reads: Reads::Command(|words| Ok(read_lift(words, &LIFTER).into())),
};

pub const FLING: Verb = Verb {
    name: "fling",
    arguments: &[THROWER.parameter, BEING.parameter],
    flags: FLAGS,
    summary: "Throw someone who is held or unresisting, lifting them first if need be",
    example: "fling Ironclad Thug1 --at Stalker",
    reads: Reads::Command(|words| {
        let situation = Situation {
            range: words.get(&RANGE)?,
            surprise: words.has(&SURPRISE),
            modifier: words.value(&MODIFIER)?,
            ..Situation::default()
        };
        let order = ThrowBeing {
            lift: Some(read_lift(words, &THROWER)),
            target: words.text(&AT),
            situation: Some(situation),
            to: words.get(&TO)?,
        };
        Ok(order.into())
    }),
};

fn read_lift(words: &Words, lifter: &Arg) -> LiftBeing {
    LiftBeing {
        lifter: words.text(lifter),
        being: words.text(&BEING),
        size: words.text(&SIZE),
        unresisted: words.has(&UNRESISTING),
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
                stats::holds::size(Stats::of(table, being)).number()
            },
            ..had
        };
        Self {
            hold,
            aloft,
            grasped,
        }
    }

    fn ordered(cx: &mut Checking, order: &LiftBeing) -> Decided<Self> {
        let (lifter, being) = (cx.character(&order.lifter)?, cx.character(&order.being)?);
        if lifter == being {
            return Err(named_twice(cx, being));
        }
        holds::check_tangible(cx, being, RULE)?;
        let mut lift = Self::new(cx, lifter, being);
        lift.hold.unresisted |= order.unresisted;
        if !order.size.is_empty() {
            lift.hold.size = Size::read(&order.size)?.number();
        }
        cx.claim(lifter, |_, made| {
            made.helping(order.unresisted, "no resistance");
            made.helping(
                !order.size.is_empty(),
                format_args!("a being of {}", Size::of(lift.hold.size)),
            );
        });
        Ok(lift)
    }

    fn lifter(&self) -> CharacterId {
        CharacterId(self.hold.holder)
    }

    fn is_resisted(&self, table: &Table) -> bool {
        !self.hold.unresisted && !hindrance::seems_helpless(table, victim(&self.hold))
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
            reach::objection(table, lifter, being.into(), RULE)
        }
    }

    /// Makes the last check, and spends the time.
    fn begin(&self, cx: &mut Checking) -> Decided<When> {
        let (who, throws) = (self.lifter(), self.hold.throw.is_some());
        if let Some(objection) = self.objection(cx, throws) {
            cx.unless_forced(objection)?;
        }
        let thrown_at = (self.hold.throw.iter()).filter_map(|throw| somebody(throw.target));
        cx.appear_to(who, &Vec::from_iter(thrown_at.chain([victim(&self.hold)])));
        let time = self.time(cx, throws);
        turn::act(cx, who, Deed::Handle, time)
    }

    /// Records it under a headline, and returns the hold's id.
    fn record(self, cx: &mut Checking, when: When) -> u32 {
        let (who, being) = (self.lifter(), victim(&self.hold));
        cx.remark(|table| {
            let (name, other) = (table.name(who), table.name(being));
            let text = match self.hold.throw {
                Some(_) => format!("{name} heaves {other} up to throw"),
                None => format!("{name} lifts {other}"),
            };
            grappling::deed(&self.hold, who, text, when)
        });
        holds::take(cx, self.hold, |_| {
            Telling::bookkeeping([who, being], "lifted").seen_by(Secrecy::BothSheets(who, being))
        })
    }
}

impl GameCommand<GoldenHeroes> for LiftBeing {
    type Plan<'a> = (Lift, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.lifter)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let lift = Lift::ordered(cx, self)?;
        let when = lift.begin(cx)?;
        Ok((lift, when))
    }

    fn apply(&self, (lift, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        lift.record(cx, when);
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for ThrowBeing {
    type Plan<'a> = (Lift, When);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(self.lift.as_ref().map_or("", |lift| &lift.lifter))
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let mut lift = Lift::ordered(cx, &self.lift.clone().unwrap_or_default())?;
        let (thrower, being) = (lift.lifter(), victim(&lift.hold));
        let conditions = cx.game.character(thrower).conditions.iter();
        let mut throw = ThrowUnderWay {
            target: 0,
            situation: self.situation,
            conditions: conditions.map(i32::from).collect(),
            to: None,
        };
        if let Some(to) = &self.to {
            if !self.target.is_empty() {
                let message = "A throw goes at someone or to a point, not both.";
                return Err(Refusal::new(
                    Reason::BadUsage,
                    message,
                    "Leave out --at or --to.",
                ));
            }
            throw.to = Some(aim(cx, &lift.hold, to)?);
        }
        if !self.target.is_empty() {
            let target = cx.character(&self.target)?;
            if [thrower, being].contains(&target) {
                return Err(named_twice(cx, target));
            }
            throw.target = target.0;
            for objection in throw::objections(cx, &lift.hold, &throw)? {
                cx.unless_forced(objection)?;
            }
        }
        cx.claim(thrower, |_, made| {
            claims::situation(self.situation.unwrap_or_default(), made)
        });
        lift.hold.throw = Some(throw);
        let when = lift.begin(cx)?;
        Ok((lift, when))
    }

    fn apply(&self, (lift, when): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        let (being, resisted) = (victim(&lift.hold), lift.is_resisted(cx));
        let id = lift.record(cx, when);
        if resisted {
            cx.ask(being, throw::QUESTION.topic, id);
        }
        Ok(())
    }
}

/// The point at which a being is thrown, which is at most twice the range away (GH-WPN-07).
fn aim(cx: &mut Checking, hold: &Hold, to: &Point) -> Decided<Point> {
    let (thrower, to) = (CharacterId(hold.holder), cx.point_on_map(to)?);
    cx.place_of(victim(hold))?;
    let distance = cx.place_of(thrower)?.flat_distance(to);
    let most = Length::whole(2 * i64::from(throw::range(cx, hold)));
    if distance > most {
        let name = cx.name(thrower);
        let message = format!("{to} is {distance} m away, and {name} can throw them {most} m.");
        let refusal = Refusal::new(Reason::TooFar, message, "Choose a nearer point.");
        cx.unless_forced(refusal.rule("GH-WPN-07"))?;
    }
    Ok(points::stored(to))
}

fn named_twice(cx: &Checking, who: CharacterId) -> Refusal {
    let message = format!("{} is named twice.", cx.known_as(who));
    Refusal::new(Reason::BadUsage, message, "Name each character once.")
}
