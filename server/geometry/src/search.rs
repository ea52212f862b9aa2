//! Finding a way round barriers.
//!
//! It is A* over the places where a route might turn. Listing them all would cost the square of the
//! map's barriers, so a barrier's are added only once a line has run into it. Following each barrier
//! to its other end, and into whatever it touches, finds a way if there is one.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::{Barrier, FloorPlan, Length, Passage, Point, Route};

/// The most lines that one search tries. It bounds the cost of a maze, or of a place with no way in.
const MAX_LINES: usize = 10_000;
/// The most barriers along one line whose ends are tried from its start.
const MAX_MET: usize = 6;

/// A place that has been reached.
struct Stop {
    at: Point,
    gone: Length,
    came_from: usize,
}

/// A line to try. The least comes first, and its fields break every tie, so that a search repeats.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    /// The length of the route, if it went straight on to the goal.
    at_best: Length,
    to: Point,
    from: usize,
    /// The place in `Search::met` of the barrier that it goes round.
    round: Option<usize>,
}

struct Search {
    goal: Point,
    limit: Length,
    /// The height at which it turns.
    height: Length,
    stops: Vec<Stop>,
    lines: BinaryHeap<Reverse<Line>>,
    met: Vec<(usize, Barrier)>,
    /// Each stop, with each barrier whose ends have been tried from it.
    tried: BTreeSet<(usize, usize)>,
}

impl FloorPlan {
    /// A short way for a body to go, if there is one no longer than `limit`. It is straight if it can
    /// be. Otherwise it goes round, turning at the greater of its two ends' heights.
    pub fn route(&self, from: Point, to: Point, passage: Passage, limit: Length) -> Option<Route> {
        let mut search = Search::new(from, to, limit);
        let mut reached = BTreeSet::new();
        for _ in 0..MAX_LINES {
            let Reverse(line) = search.lines.pop()?;
            if !self.contains(line.to) || reached.contains(&line.to) {
                continue;
            }
            let met = self.meetings(search.stops[line.from].at, line.to, passage);
            for meeting in met.iter().take(MAX_MET) {
                search.go_round(line.from, meeting.place, meeting.barrier);
            }
            if met.is_empty() && line.to == to {
                return Some(self.pulled_tight(from, &search.way_to_goal(line.from), passage));
            }
            if met.is_empty() && self.has_room_at(line.to) {
                reached.insert(line.to);
                search.reach(&line);
            }
        }
        None
    }

    /// Leaves out each turn that can be cut.
    fn pulled_tight(&self, start: Point, mut ahead: &[Point], passage: Passage) -> Route {
        let (mut here, mut onward) = (start, Vec::new());
        while !ahead.is_empty() {
            let furthest = ahead
                .iter()
                .rposition(|&it| self.is_clear(here, it, passage));
            let next = furthest.unwrap_or(0);
            (here, ahead) = (ahead[next], &ahead[next + 1..]);
            onward.push(here);
        }
        Route::new(start, onward)
    }
}

impl Search {
    fn new(start: Point, goal: Point, limit: Length) -> Self {
        let first = Stop {
            at: start,
            gone: Length::ZERO,
            came_from: 0,
        };
        let mut search = Self {
            goal,
            limit,
            height: start.height().max(goal.height()),
            stops: vec![first],
            lines: BinaryHeap::new(),
            met: Vec::new(),
            tried: BTreeSet::new(),
        };
        search.plan(0, goal, None);
        search
    }

    fn plan(&mut self, from: usize, to: Point, round: Option<usize>) {
        let stop = &self.stops[from];
        let at_best = stop.gone + stop.at.distance(to) + to.distance(self.goal);
        if at_best <= self.limit {
            self.lines.push(Reverse(Line {
                at_best,
                to,
                from,
                round,
            }));
        }
    }

    fn go_round(&mut self, from: usize, place: usize, barrier: Barrier) {
        if self.tried.insert((from, place)) {
            self.met.push((place, barrier));
            for turn in barrier.turning_points() {
                self.plan(from, turn.at_height(self.height), Some(self.met.len() - 1));
            }
        }
    }

    fn reach(&mut self, line: &Line) {
        let (before, here) = (&self.stops[line.from], self.stops.len());
        self.stops.push(Stop {
            at: line.to,
            gone: before.gone + before.at.distance(line.to),
            came_from: line.from,
        });
        self.plan(here, self.goal, None);
        if let Some((place, barrier)) = line.round.map(|round| self.met[round]) {
            self.go_round(here, place, barrier);
        }
    }

    /// Each point after the start, by way of the stop at `last`.
    fn way_to_goal(&self, mut last: usize) -> Vec<Point> {
        let mut way = vec![self.goal];
        while last != 0 {
            way.push(self.stops[last].at);
            last = self.stops[last].came_from;
        }
        way.reverse();
        way
    }
}
