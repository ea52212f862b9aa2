//! Moving across a map. A game says how someone goes and how far they may, and charges for it.
//!
//! Only walls are in the way, so no route or refusal depends on where anyone else is.

use longbox_geometry::{Length, Passage, Point, Route};
use longbox_proto::map::v1::destination::Place;
use longbox_proto::map::v1::{Destination, DoorState, Wall, WallKind};

use super::walls::distance;
use crate::input::points;
use crate::{CharacterId, Checking, Decided, Game, Reason, Refusal, Table, Telling};

/// Where a move is meant to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// At this point, or else it is refused.
    At(Point),
    /// At this point, or as far along the way as can be.
    Toward(Point),
    /// The same, but short of whoever or whatever is at the point.
    Beside(Point),
}

impl Goal {
    /// Its point.
    pub fn point(self) -> Point {
        let (Self::At(point) | Self::Toward(point) | Self::Beside(point)) = self;
        point
    }
}

/// How someone moves.
#[derive(Clone, Copy, Debug)]
pub struct Going {
    /// On foot, or through the air.
    pub passage: Passage,
    /// The furthest that they can go.
    pub most: Length,
    /// How far short they stop of someone whom they go toward.
    pub short_by: Length,
}

impl<G: Game> Table<G> {
    /// The way toward a point, as far as they can go. With no way there, it ends at the first wall.
    pub fn route_toward(&self, who: CharacterId, goal: Point, going: Going) -> Decided<Route> {
        let (plan, from) = (self.map()?.plan(), self.place_of(who)?);
        let Going {
            passage,
            most,
            short_by,
        } = going;
        let goal = match passage {
            Passage::Walking => goal.at_height(from.height()),
            _ => goal,
        };
        let Some(route) = plan.route(from, goal, passage, Length::MAX) else {
            let line = Route::new(from, [plan.slide(from, goal, passage)]);
            return Ok(plan.cut(&line, most.min(from.distance(goal) - short_by), passage));
        };
        // Stopping before the last turn would leave them round a corner from it.
        let last_leg = route.legs().next_back();
        let short_by = last_leg.map_or(short_by, |(turn, end)| short_by.min(turn.distance(end)));
        Ok(plan.cut(&route, most.min(route.length() - short_by), passage))
    }

    /// Why a route is longer than the straight line, to follow its length.
    fn detour(&self, route: &Route) -> &'static str {
        let is_level = route.legs().all(|(from, to)| from.height() == to.height());
        match self.board.plan() {
            _ if route.is_straight() => "",
            Some(plan) if !is_level && plan.goes_over_something(route) => ", going over",
            _ => ", going round",
        }
    }
}

impl<G: Game> Checking<'_, G> {
    /// The way to a destination. One to a point is refused, unless forced, if there is none or it is too
    /// long; `rule` is cited then, and `hint` says how to go further.
    pub fn route(
        &mut self,
        who: CharacterId,
        destination: &Destination,
        going: Going,
        (rule, hint): (&str, &str),
    ) -> Decided<Route> {
        let from = self.place_of(who)?;
        let to = match self.goal(who, destination, going.passage)? {
            Goal::At(to) => to,
            Goal::Beside(to) => return self.route_toward(who, to, going),
            Goal::Toward(to) => {
                let short_by = Length::ZERO;
                return self.route_toward(who, to, Going { short_by, ..going });
            }
        };
        let plan = self.map()?.plan();
        let is_aloft = going.passage == Passage::Walking && to != plan.ground(to);
        // The short search is the cheap one. The long one only finds the figure for a refusal.
        let mut found = [going.most, Length::MAX].into_iter();
        let found = found.find_map(|limit| plan.route(from, to, going.passage, limit));
        let Some(route) = found.filter(|_| !is_aloft) else {
            let refusal = self.no_way(who, [from, to], going.passage)?;
            self.unless_forced(refusal)?;
            return Ok(Route::new(from, [to]));
        };
        if route.length() > going.most {
            let reached = plan.cut(&route, going.most, going.passage).end();
            let refusal = self.too_far(who, &route, (going.most, reached), hint);
            self.unless_forced(refusal.rule(rule))?;
        }
        Ok(route)
    }

    /// What a destination means for someone who is on the map.
    pub fn goal(
        &self,
        who: CharacterId,
        destination: &Destination,
        passage: Passage,
    ) -> Decided<Goal> {
        let name = match &destination.place {
            Some(Place::To(point)) => return self.room_on_map(point).map(Goal::At),
            Some(Place::Toward(name)) => name,
            None => {
                let hint = "Give a point, or something to go toward.";
                return Err(Refusal::bad_value("The destination is empty.", hint));
            }
        };
        let (plan, from) = (self.map()?.plan(), self.place_of(who)?);
        if let Ok(point) = points::read(name) {
            let point = self.point_on_map(&point)?;
            return Ok(Goal::Toward(plan.room_near(point).unwrap_or(point)));
        }
        // A wall's whole name wins over a part of a character's.
        let is_a_piece = (self.cast.named(name)).is_some_and(|it| self.namer.knows_of(it))
            || self.object_named(name, self.namer).is_some();
        let walls = self.walls_called(name, self.namer)?;
        let nearest = walls.iter().min_by_key(|wall| distance(wall, from));
        let Some(wall) = nearest.filter(|_| !is_a_piece) else {
            return self
                .place_of(self.piece(name, self.namer)?)
                .map(Goal::Beside);
        };
        let places = self.places_beside(wall, from);
        let has_a_way = |&&to: &&Point| plan.route(from, to, passage, Length::MAX).is_some();
        let place = places.iter().find(has_a_way).or(places.first());
        place.copied().map(Goal::Toward).ok_or_else(|| {
            let message = format!("There is no room beside {}.", self.wall_name(wall.id));
            Refusal::new(Reason::NoWayThrough, message, "Give a point to go toward.")
        })
    }

    /// The refusal of a route that is longer than `most`, which gets them to `reached`.
    pub fn too_far(
        &self,
        who: CharacterId,
        route: &Route,
        (most, reached): (Length, Point),
        hint: &str,
    ) -> Refusal {
        let round = self.detour(route);
        let message = format!(
            "{} is {} {} away{round}, and {} can go {}.",
            route.end(),
            route.length().exact(),
            G::MEASURES.unit,
            self.name(who),
            G::MEASURES.show(most)
        );
        let hint = format!("They can get as far as {reached}. {hint}");
        Refusal::new(Reason::TooFar, message, hint.trim_end())
    }

    /// The refusal of a move between two points that no route joins.
    pub fn no_way(
        &self,
        who: CharacterId,
        [from, to]: [Point; 2],
        passage: Passage,
    ) -> Decided<Refusal> {
        let map = self.map()?;
        let plan = map.plan();
        let aim = match passage {
            Passage::Walking => to.at_height(from.height()),
            _ => to,
        };
        let is_shut = |it: &Wall| it.kind() == WallKind::Door && it.state() != DoorState::Open;
        let a_door_would_help = || {
            let with_doors_open = || map.plan_without(is_shut);
            map.walls().any(is_shut)
                && (with_doors_open().route(from, to, passage, Length::MAX)).is_some()
        };
        let is_aloft = passage == Passage::Walking && to != plan.ground(to);
        let (why, advice) = match plan.impasse(from, aim, passage) {
            Some(barrier) => {
                let advice = match () {
                    () if barrier.is_ledge => "A walker keeps to one level.",
                    () if a_door_would_help() => "Open a door first.",
                    () => "No way leads round.",
                };
                (format!(" past {}", self.wall_name(barrier.id)), advice)
            }
            None if is_aloft => (": it is off the ground".to_owned(), "Leave out the height."),
            None if aim != to => (
                ": it is on another level".to_owned(),
                "A walker keeps to one level.",
            ),
            None => (String::new(), "Try it in shorter moves."),
        };
        let message = format!("{} cannot get to {to}{why}.", self.name(who));
        let hint = format!("{advice} A referee can `place` them anywhere.");
        Ok(Refusal::new(Reason::NoWayThrough, message, hint))
    }

    /// The hidden foe who would stop someone on a route, and the part of it that they would go.
    fn ambush(
        &self,
        who: CharacterId,
        route: &Route,
        passage: Passage,
    ) -> Option<(CharacterId, Route)> {
        let is_lurking = |other| {
            self.cast.get(other).is_some_and(|found| found.hidden)
                && !self.cast.is_hidden(who)
                && self.cast.are_opposed(who, other)
        };
        let lurking = (self.board.characters()).filter(|(other, _)| is_lurking(*other));
        let radius = G::MEASURES.person.width;
        let met = lurking.filter_map(|(other, at)| Some((route.first_within(radius, at)?, other)));
        let (after, other) = met.min()?;
        Some((other, self.board.plan()?.cut(route, after, passage)))
    }

    /// The part of a route that [`travel`](Self::travel) would take someone along, if a hidden foe would
    /// stop them. It is for what the move costs and how it is told: no refusal or claim may rest on it.
    pub fn cut_short(&self, who: CharacterId, route: &Route, passage: Passage) -> Option<Route> {
        self.ambush(who, route, passage).map(|(_, gone)| gone)
    }

    /// Takes someone along a route. If they run into a hidden foe, they stop there and the foe appears.
    /// That depends on a secret, so nothing may be refused after it. Returns how far they went.
    pub fn travel(&mut self, who: CharacterId, route: &Route, passage: Passage) -> Length {
        self.dice_depend_on_a_secret();
        let met = self.ambush(who, route, passage);
        let gone = met.as_ref().map_or(route, |(_, gone)| gone);
        let via = Vec::from_iter(gone.legs().map(|(from, _)| from));
        self.put(who, Some(gone.end()), &via, |table| {
            let round = table.detour(gone);
            let length = G::MEASURES.show(gone.length());
            let text = format!("{} → {}: {length}{round}", gone.start(), gone.end());
            Telling::detail([who], "map", text)
        });
        if let Some(&(other, _)) = met.as_ref() {
            self.appear_to(other, &[who]);
            self.remark(|table| {
                Telling::detail(
                    [who, other],
                    table.name(who),
                    format!("runs into {}", table.name(other)),
                )
            });
        }
        gone.length()
    }
}
