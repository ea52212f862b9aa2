//! The table that a decision changes, and a cheap way back for silent play.

use std::ops::Deref;

use longbox_proto::v1::Event;
use longbox_proto::v1::event::Fact;

use crate::{GameState, SceneId, Table};

/// After so many facts a trail starts afresh, which bounds its memory and the cost of going back.
const LONGEST_TRAIL: usize = 256;
/// Room for the move that passes that length. Facts are large, so growing the list is slow.
const ONE_MOVE: usize = 64;

/// A table that can go back to a [`mark`](Self::mark).
///
/// A copy at each mark would do that too, but each part of the table that then changed would have to be
/// copied as well. Few moves are refused after they have changed anything, so this keeps one copy for many
/// marks, and folds again from it as undo does. It lends no `&mut Table`, so no change can be missed.
pub(super) struct WorkingTable<G> {
    now: Table<G>,
    trail: Option<Box<Trail<G>>>,
}

struct Trail<G> {
    start: Table<G>,
    facts: Vec<Fact>,
    /// Since the last mark, the table has changed in a way that `facts` do not repeat.
    is_broken: bool,
}

/// It holds until the next mark, or until the table is replaced.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl<G> Deref for WorkingTable<G> {
    type Target = Table<G>;

    fn deref(&self) -> &Table<G> {
        &self.now
    }
}

impl<G: GameState> WorkingTable<G> {
    pub fn new(now: Table<G>) -> Self {
        Self { now, trail: None }
    }

    pub fn into_inner(self) -> Table<G> {
        self.now
    }

    pub fn replace(&mut self, table: Table<G>) {
        self.now = table;
        self.break_trail();
    }

    #[inline]
    pub fn apply_fact(&mut self, fact: Fact) {
        self.now.apply_fact(&fact);
        if let Some(trail) = &mut self.trail {
            trail.facts.push(fact);
        }
    }

    pub fn apply(&mut self, event: &Event) {
        self.now.apply(event);
        self.break_trail();
    }

    pub fn go_to(&mut self, scene: SceneId) {
        if scene != self.now.scene() {
            self.break_trail();
        }
        self.now.go_to(scene);
    }

    fn break_trail(&mut self) {
        if let Some(trail) = &mut self.trail {
            trail.is_broken = true;
        }
    }

    pub fn mark(&mut self) -> Mark {
        let trail = self.trail.get_or_insert_with(|| {
            Box::new(Trail {
                start: self.now.clone(),
                facts: Vec::with_capacity(LONGEST_TRAIL + ONE_MOVE),
                is_broken: false,
            })
        });
        if trail.is_broken || trail.facts.len() >= LONGEST_TRAIL {
            trail.start_at(&self.now);
        }
        Mark(trail.facts.len())
    }

    pub fn go_back_to(&mut self, Mark(kept): Mark) {
        let trail = self.trail.as_mut();
        let Some(trail) = trail.filter(|it| it.is_broken || it.facts.len() > kept) else {
            return;
        };
        std::mem::swap(&mut self.now, &mut trail.start);
        for fact in &trail.facts[..kept] {
            self.now.apply_fact(fact);
        }
        trail.start_at(&self.now);
    }
}

impl<G: GameState> Trail<G> {
    fn start_at(&mut self, table: &Table<G>) {
        (self.start, self.is_broken) = (table.clone(), false);
        self.facts.clear();
    }
}

#[cfg(test)]
mod tests {
    use longbox_proto::v1::SettingChanged;
    use serde::{Deserialize, Serialize};

    use super::*;
    use crate::{CharacterId, Setting};

    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Counter {
        changes: usize,
    }

    impl GameState for Counter {
        const ID: &str = "counter";
        const TITLE: &str = "Counter";
        const RULES_REVISION: u32 = 1;
        const SETTINGS: &[Setting] = &[];
        type Event = ();

        fn event(_: &Fact) -> Option<&()> {
            None
        }
        fn evolve(&mut self, (): &()) {}
        fn forget(&mut self, _: CharacterId) {}
        fn hand_over(&self, _: CharacterId, _: &mut Self) {}
        fn follow_campaign(&mut self, _: &Self) {}
        fn settings_changed(&mut self) {
            self.changes += 1;
        }
        fn round(&self) -> u32 {
            0
        }
    }

    #[test]
    fn it_goes_back_to_its_mark_however_it_has_changed() {
        let fact = || Fact::from(SettingChanged::default());
        let event = Event {
            fact: Some(fact()),
            scene_id: SceneId::MAIN.0,
            ..Event::default()
        };
        let (mut table, mut kept) = (WorkingTable::<Counter>::new(Table::default()), 0);
        // Two long runs of facts that stand, and then every mixture.
        for step in 0..3 * LONGEST_TRAIL {
            let (mark, is_mixed) = (table.mark(), step > 2 * LONGEST_TRAIL + 9);
            match is_mixed && step % 3 == 0 {
                true => table.apply(&event),
                false => table.apply_fact(fact()),
            }
            match is_mixed && step % 5 == 0 {
                true => table.go_back_to(mark),
                false => kept += 1,
            }
            assert_eq!(table.game.changes, kept, "at step {step}");
        }
    }
}
