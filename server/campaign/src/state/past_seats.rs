//! Seats as they once were, so that a command can be decided again as its author's.

use std::collections::BTreeMap;
use std::sync::Arc;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Seat, SeatRole};
use longbox_rules::Viewer;
use serde::{Deserialize, Serialize};

/// By seat, and then by the revision from which it held.
type Timeline<T> = Arc<BTreeMap<(u32, u64), T>>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PastSeats {
    seats: Timeline<Seat>,
    chosen_scenes: Timeline<u32>,
}

fn at<T>(timeline: &Timeline<T>, seat: u32, revision: u64) -> Option<&T> {
    Some(timeline.range((seat, 0)..=(seat, revision)).next_back()?.1)
}

impl PastSeats {
    pub fn evolve(&mut self, revision: u64, fact: &Fact) {
        match fact {
            Fact::SeatGranted(granted) => {
                let seat = granted.seat.clone().map(|seat| ((seat.id, revision), seat));
                Arc::make_mut(&mut self.seats).extend(seat);
            }
            Fact::CharacterAdded(added) => {
                if let Some(mut seat) = at(&self.seats, added.seat, revision).cloned() {
                    seat.characters.push(added.character);
                    Arc::make_mut(&mut self.seats).insert((seat.id, revision), seat);
                }
            }
            Fact::SceneUsed(used) => {
                Arc::make_mut(&mut self.chosen_scenes).insert((used.seat, revision), used.scene);
            }
            _ => {}
        }
    }

    /// The admin and the server are given one too.
    pub fn seat(&self, id: u32, revision: u64) -> Option<Seat> {
        let mut seatless = [Viewer::admin(), Viewer::server()].into_iter();
        let Some(Viewer { name, .. }) = seatless.find(|it| it.seat == id) else {
            return at(&self.seats, id, revision).cloned();
        };
        Some(Seat {
            id,
            name,
            role: SeatRole::Referee.into(),
            ..Seat::default()
        })
    }

    pub fn chosen_scene(&self, seat: u32, revision: u64) -> Option<u32> {
        at(&self.chosen_scenes, seat, revision).copied()
    }
}
