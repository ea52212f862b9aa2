//! Where characters go on a map when nobody plays them. These are house defaults; the book has none.

use longbox_proto::map::v1::Destination;
use longbox_proto::map::v1::destination::Place;
use longbox_proto::v1::command::Action;
use longbox_rules::geometry::{FloorPlan, Length, Passage, Point, Route};
use longbox_rules::{CharacterId, Reach, points};

use crate::model::frames::Frames;
use crate::model::{forms, tables};
use crate::proto::{AttackForm, Condition, Move, Stand, Stat};
use crate::rules::movement::course::Course;
use crate::rules::movement::journey::{self, ARMS_LENGTH};
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::movement::{self, ON_FOOT, Way};
use crate::stats::time::Slots;

/// The most places along a route from which they look for a shot.
const MOST_LOOKS: usize = 200;

/// The moves to try before any attack, and those to try if none can be made.
#[derive(Default)]
pub struct Manoeuvre {
    pub before: Vec<Action>,
    pub after: Vec<Action>,
}

/// A character who is on the map.
struct Fighter<'a> {
    stats: Stats<'a>,
    plan: &'a FloorPlan,
    at: Point,
}

/// `foes` are those whom `owner` would attack, and `attacks` are theirs, best first. They stay where they
/// are unless they and all of those foes are on the map.
pub fn choose(owner: Stats, foes: &[CharacterId], attacks: &[&AttackForm]) -> Manoeuvre {
    let board = &owner.table.board;
    let (Some(plan), Some(at)) = (board.plan(), board.place(owner.who)) else {
        return Manoeuvre::default();
    };
    let placed = foes.iter().map(|&foe| Some((foe, board.place(foe)?)));
    let Some(mut nearest) = placed.collect::<Option<Vec<_>>>() else {
        return Manoeuvre::default();
    };
    nearest.sort_by_key(|(_, there)| at.distance(*there));
    let fighter = Fighter {
        stats: owner,
        plan,
        at,
    };
    // If their best attack can reach nobody, the one that carries furthest may.
    let longest = attacks.iter().rev().max_by_key(|form| form.range);
    let longest = longest.filter(|form| attacks[0].range < form.range);
    let mut preferred = attacks.first().into_iter().chain(longest);
    let mut manoeuvre = preferred
        .find_map(|form| {
            let targets = || nearest.iter().copied();
            match targets().find(|&target| fighter.can_strike(form, at, target)) {
                Some(target) => Some(fighter.hold_ground(form, target)),
                None => targets().find_map(|target| fighter.close(form, target)),
            }
        })
        .unwrap_or_else(|| Manoeuvre {
            after: Vec::from_iter(nearest.first().and_then(|foe| fighter.try_a_door(foe.0))),
            ..Manoeuvre::default()
        });
    if owner.character.is(Condition::Prone) {
        let character = owner.who.to_string();
        manoeuvre.after.push(Stand { character }.into());
    }
    manoeuvre
}

impl Fighter<'_> {
    /// How far an attack carries at no penalty.
    fn range(&self, form: &AttackForm) -> Length {
        match form.range {
            // Stretching further than this hurts.
            0 => Length::whole(self.stats.get(Stat::Reach).min(20).into()),
            range => Length::whole(range.into()),
        }
    }

    fn can_strike(&self, form: &AttackForm, from: Point, (foe, _): (CharacterId, Point)) -> bool {
        let reach = match shoots(form) {
            true => Reach::Sight(self.range(form)),
            false => Reach::Touch(self.range(form)),
        };
        self.stats.table.is_in_reach(from, foe, reach)
    }

    /// They are placed to attack. If the rules refuse that all the same, they go nearer. A shooter with
    /// a Frame to spare backs out of reach.
    fn hold_ground(&self, form: &AttackForm, (foe, at): (CharacterId, Point)) -> Manoeuvre {
        let (table, who) = (self.stats.table, self.stats.who);
        let (distance, way) = (self.at.distance(at), movement::on_foot(self.stats));
        let place = if turn::can_spend(table, who, Deed::Attack(form), forms::time(form)) {
            (distance > ARMS_LENGTH).then(|| Place::Toward(foe.to_string()))
        } else {
            let is_spare = !Slots::of(table, who).is_some_and(Slots::can_hold);
            let step = Length::whole(way.metres(Frames::ONE, false)).min(self.range(form));
            let away = self.at.away_from(at, step - ARMS_LENGTH.min(distance));
            (shoots(form) && is_spare && distance <= ARMS_LENGTH)
                .then(|| self.plan.slide(self.at, away, Passage::Walking))
                .filter(|back| back.distance(at) > ARMS_LENGTH)
                .map(to)
        };
        Manoeuvre {
            after: Vec::from_iter(place.map(|place| self.order(&way, place))),
            ..Manoeuvre::default()
        }
    }

    /// The move toward a place from which to strike, by the fastest way that leads to one.
    fn close(&self, form: &AttackForm, target: (CharacterId, Point)) -> Option<Manoeuvre> {
        self.ways().iter().find_map(|way| {
            let course = Course::of(self.stats, way).ok()?;
            let route = course.toward(target.1);
            let mut before = vec![self.order(way, Place::Toward(target.0.to_string()))];
            if shoots(form) {
                let post = self.firing_post(form, &route, target)?;
                // It is refused if it is too far for this turn, and then they go as far as they can.
                before.insert(0, self.order(way, to(post)));
            } else if !self.can_strike(form, route.end(), target) {
                return None;
            }
            Some(Manoeuvre {
                before,
                ..Manoeuvre::default()
            })
        })
    }

    /// The first place along a route that has the target in range and in sight.
    fn firing_post(
        &self,
        form: &AttackForm,
        route: &Route,
        target: (CharacterId, Point),
    ) -> Option<Point> {
        let places = route.legs().flat_map(|(from, to)| {
            let metres = (1..from.distance(to).rounded_up()).map(Length::whole);
            metres.map(move |gone| from.toward(to, gone)).chain([to])
        });
        let in_range = places.filter(|place| place.distance(target.1) <= self.range(form));
        (in_range.take(MOST_LOOKS))
            .find(|&place| self.plan.has_room_at(place) && self.can_strike(form, place, target))
    }

    /// With no way to anyone, they make for a door by their fastest way.
    fn try_a_door(&self, foe: CharacterId) -> Option<Action> {
        let way = self.ways().into_iter().next()?;
        let course = Course::of(self.stats, &way).ok()?;
        self.stats.table.try_a_door(self.stats.who, foe, |spot| {
            let place = course.to(spot).map(|_| Place::Toward(spot.to_string()))?;
            Some(self.order(&way, place))
        })
    }

    /// The ways that they can use now, fastest first.
    fn ways(&self) -> Vec<Way> {
        let mut ways = movement::ways(self.stats);
        ways.retain(|way| {
            way.objection.is_none() && !journey::open_times(self.stats, way).is_empty()
        });
        ways.sort_by_key(|way| (-way.metres(Frames::ONE, false), way.name != ON_FOOT));
        ways
    }

    fn order(&self, way: &Way, place: Place) -> Action {
        let order = Move {
            character: self.stats.who.to_string(),
            way: way.name.to_owned(),
            destination: Some(Destination { place: Some(place) }),
            ..Move::default()
        };
        order.into()
    }
}

fn shoots(form: &AttackForm) -> bool {
    form.range > 0 && !tables::is_melee(form.attack_class())
}

fn to(point: Point) -> Place {
    Place::To(points::stored(point))
}
