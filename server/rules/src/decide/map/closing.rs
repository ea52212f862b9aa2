//! Getting to where a foe can be attacked, for choices and tactics. None of it looks at anyone hidden.

use longbox_geometry::{Length, MARGIN, Passage, Point, Route};

use crate::{CharacterId, Decided, Game, Going, Refusal, Table};

/// The most foes to whom a way is sought for one move.
const MAX_SOUGHT: usize = 6;
/// The most places along a route that are tried for a view of a foe.
const MAX_VIEWPOINTS: i64 = 40;

/// How near an attacker must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Within this, in sight, and with not even a window between.
    Touch(Length),
    /// Within this, and in sight.
    Sight(Length),
}

impl<G: Game> Table<G> {
    /// The wall that keeps someone at one place from touching someone at another. They can reach over
    /// a low one.
    pub fn wall_between(&self, from: Point, to: Point) -> Option<u32> {
        let [from, to] = [from, to].map(|feet| G::MEASURES.person.eyes(feet));
        let met = self.board.plan()?.meetings(from, to, Passage::Airborne);
        met.first().map(|first| first.barrier.id)
    }

    /// Whether someone at `from` could attack a foe. One who is not placed is in anyone's reach.
    pub fn is_in_reach(&self, from: Point, foe: CharacterId, reach: Reach) -> bool {
        let Some((plan, at)) = self.board.plan().zip(self.board.place(foe)) else {
            return true;
        };
        let is_near = match reach {
            Reach::Touch(most) => {
                from.distance(at) <= most && self.wall_between(from, at).is_none()
            }
            Reach::Sight(most) => from.distance(at) <= most,
        };
        let eyes = G::MEASURES.person.eyes(from);
        is_near && !plan.hides(eyes, at, G::body(self, foe))
    }

    /// Those of `others` who are against someone and still fighting, nearest first, and then any who
    /// are not placed.
    pub fn foes_by_distance(&self, who: CharacterId, others: &[CharacterId]) -> Vec<CharacterId> {
        let mut foes = others.to_vec();
        foes.retain(|&other| self.cast.are_opposed(who, other) && self.can_fight(other));
        foes.sort_by_cached_key(|&foe| self.board.distance(who, foe).unwrap_or(Length::MAX));
        foes
    }

    /// The same, of everyone who is not hidden.
    pub fn foes_in_view(&self, who: CharacterId) -> Vec<CharacterId> {
        let in_view = self.cast.iter().filter(|found| !found.hidden);
        self.foes_by_distance(who, &Vec::from_iter(in_view.map(|found| found.id)))
    }

    /// The whole way toward a foe, however many moves it takes, if it leads to where they are in reach.
    pub fn way_up_to(
        &self,
        who: CharacterId,
        foe: CharacterId,
        going: Going,
        reach: Reach,
    ) -> Option<Route> {
        let (goal, most) = (self.board.place(foe)?, Length::MAX);
        let route = self.route_toward(who, goal, Going { most, ..going }).ok()?;
        (route.length() >= MARGIN && self.is_in_reach(route.end(), foe, reach)).then_some(route)
    }

    /// The foe who is soonest brought in reach, and the way there. For an attack from a distance, it
    /// goes no further than it must. `foes` are nearest first.
    pub fn way_into_reach(
        &self,
        who: CharacterId,
        foes: &[CharacterId],
        going: Going,
        reach: Reach,
    ) -> Option<(CharacterId, Route)> {
        let mut best: Option<(CharacterId, Route)> = None;
        for &foe in foes.iter().take(MAX_SOUGHT) {
            let shortest = best.as_ref().map_or(Length::MAX, |(_, it)| it.length());
            let distance = self.board.distance(who, foe);
            if distance.is_none_or(|distance| distance - going.short_by >= shortest) {
                break;
            }
            let way = self.way_up_to(who, foe, going, reach);
            if let Some(way) = way.filter(|way| way.length() < shortest) {
                best = Some((foe, way));
            }
        }
        let (foe, way) = best?;
        let sooner = match reach {
            Reach::Touch(_) => None,
            Reach::Sight(_) => self.as_far_as_needed(&way, going.passage, foe, reach),
        };
        Some((foe, sooner.unwrap_or(way)))
    }

    fn as_far_as_needed(
        &self,
        way: &Route,
        passage: Passage,
        foe: CharacterId,
        reach: Reach,
    ) -> Option<Route> {
        let (plan, whole) = (self.board.plan()?, way.length().hundredths());
        let step = G::MEASURES.square.hundredths().max(whole / MAX_VIEWPOINTS);
        let lengths = (1..=whole / step).map(|steps| Length::from_hundredths(steps * step));
        let mut parts = lengths.map(|length| plan.cut(way, length, passage));
        parts.find(|part| self.is_in_reach(part.end(), foe, reach))
    }

    /// Refuses a move that would be spent on going nowhere.
    pub fn goes_somewhere(&self, who: CharacterId, route: &Route) -> Decided {
        if route.length() >= MARGIN {
            return Ok(());
        }
        let message = format!("{} would stay at {}.", self.name(who), route.start());
        let hint = "They are there already, or the walls let them no nearer: `map` shows which.";
        Err(Refusal::bad_value(message, hint))
    }
}
