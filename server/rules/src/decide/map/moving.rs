//! Moving across a map. A game says how someone goes and how far they may, and charges for it.
//!
//! Only walls are in the way, so no route or refusal depends on where anyone else is.

use longbox_geometry::{Length, Passage, Point, Route};
use longbox_proto::map::v1::Destination;
use longbox_proto::map::v1::destination::Place;

use crate::{CharacterId, Checking, Decided, Game, Reason, Refusal, Table, Telling};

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
        let to = self.goal(destination)?;
        if matches!(destination.place, Some(Place::Toward(_))) {
            return self.route_toward(who, to, going);
        }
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

    /// The point that a destination gives, or the place of whatever it goes toward.
    pub fn goal(&self, destination: &Destination) -> Decided<Point> {
        match &destination.place {
            Some(Place::To(point)) => self.room_on_map(point),
            Some(Place::Toward(name)) => self.place_of(self.piece(name, self.namer)?),
            None => {
                let hint = "Give a point, or someone to go toward.";
                Err(Refusal::bad_value("The destination is empty.", hint))
            }
        }
    }

    /// The refusal of a route that is longer than `most`, which gets them to `reached`.
    pub fn too_far(
        &self,
        who: CharacterId,
        route: &Route,
        (most, reached): (Length, Point),
        hint: &str,
    ) -> Refusal {
        let round = detour(route);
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
        let met = self.map()?.plan().meetings(from, to, passage);
        let why = match met.first() {
            Some(first) => format!("{} is in the way", self.wall_name(first.barrier.id)),
            None => "it is off the ground".to_owned(),
        };
        let message = format!("{} cannot get to {to}: {why}.", self.name(who));
        let hint = "Open a door, or go another way. A referee can `place` them anywhere.";
        Ok(Refusal::new(Reason::NoWayThrough, message, hint))
    }

    /// Takes someone along a route. If they run into a hidden foe, they stop there and the foe appears.
    /// That depends on a secret, so nothing may be refused after it. Returns how far they went.
    pub fn travel(&mut self, who: CharacterId, route: &Route, passage: Passage) -> Length {
        self.dice_depend_on_a_secret();
        let is_lurking = |other| {
            self.cast.get(other).is_some_and(|found| found.hidden)
                && !self.cast.is_hidden(who)
                && self.cast.are_opposed(who, other)
        };
        let lurking = (self.board.characters()).filter(|(other, _)| is_lurking(*other));
        let radius = G::MEASURES.person.width;
        let met = lurking.filter_map(|(other, at)| Some((route.first_within(radius, at)?, other)));
        let met = met.min();
        let shortened =
            (met.zip(self.board.plan())).map(|((after, _), plan)| plan.cut(route, after, passage));
        let gone = shortened.as_ref().unwrap_or(route);
        let via = Vec::from_iter(gone.legs().map(|(from, _)| from));
        self.put(who, Some(gone.end()), &via, |_| {
            let round = detour(gone);
            let length = G::MEASURES.show(gone.length());
            let text = format!("{} → {}: {length}{round}", gone.start(), gone.end());
            Telling::detail([who], "map", text)
        });
        if let Some((_, other)) = met {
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

/// Why a route is longer than the straight line, to follow its length.
fn detour(route: &Route) -> &'static str {
    let is_level = route.legs().all(|(from, to)| from.height() == to.height());
    match (route.is_straight(), is_level) {
        (true, _) => "",
        (false, true) => ", going round",
        (false, false) => ", going over",
    }
}
