//! How long each scene has waited for what, going by the times of commits alone.
//!
//! A replay passes over commits that are to be undone, so until that undo its clocks differ from those
//! that play had. An undo therefore starts afresh every clock in the scenes that it changes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use longbox_proto::v1::{self, event::Fact};
use longbox_rules::{AnyTable, CharacterId, DEADLINE, Ruleset, SceneId, Viewer, Wait};
use prost_types::Timestamp;
use serde::{Deserialize, Serialize};

use crate::state::entry::Entry;
use crate::state::seats::Seats;
use crate::state::steps::{DEPTH, is_passed_over};

/// A time, in nanoseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Moment(pub u64);

impl Moment {
    pub fn plus(self, length: Duration) -> Self {
        Self((self.0).saturating_add(length.as_nanos().try_into().unwrap_or(u64::MAX)))
    }

    /// Nothing, if that is past.
    pub fn until(self, later: Self) -> Duration {
        Duration::from_nanos(later.0.saturating_sub(self.0))
    }
}

impl From<SystemTime> for Moment {
    fn from(time: SystemTime) -> Self {
        Self(0).plus((time.duration_since(SystemTime::UNIX_EPOCH)).unwrap_or_default())
    }
}

impl From<Timestamp> for Moment {
    fn from(time: Timestamp) -> Self {
        SystemTime::try_from(time).map_or(Self(0), Self::from)
    }
}

impl From<Moment> for Timestamp {
    fn from(moment: Moment) -> Self {
        (SystemTime::UNIX_EPOCH + Duration::from_nanos(moment.0)).into()
    }
}

impl Entry {
    pub fn moment(&self) -> Moment {
        self.header.time.unwrap_or_default().into()
    }
}

/// One wait's clock.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub wait: Wait,
    /// When the table began to wait.
    pub since: Moment,
    /// What its deadline is counted from, which is later after a pause or a change of deadline.
    pub started: Moment,
    pub is_reminded: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SceneClocks {
    /// In the order of their waits.
    pub clocks: Vec<Clock>,
    /// How many deadlines have fallen here since anyone gave a command.
    pub falls_in_a_row: u32,
    /// How many of those show that the players have gone. The referee's do only if it has no players.
    pub players_falls: u32,
    pub is_paused: bool,
    /// The latest commits in force that changed the scene, rising.
    changes: VecDeque<u64>,
    /// The last that has been dropped from those.
    forgotten: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Clocks(Arc<BTreeMap<SceneId, Arc<SceneClocks>>>);

impl Clocks {
    pub fn iter(&self) -> impl Iterator<Item = (SceneId, &SceneClocks)> {
        self.0.iter().map(|(&scene, clocks)| (scene, &**clocks))
    }

    pub fn of(&self, scene: SceneId) -> Option<&SceneClocks> {
        self.0.get(&scene).map(Arc::as_ref)
    }

    /// Folds in a commit. `table` is as that left it.
    pub fn evolve(&mut self, entry: &Entry, table: &dyn AnyTable, seats: &Seats, rules: &Ruleset) {
        let now = entry.moment();
        let rewound = self.rewind(&entry.header.undoes);
        let changed = self.changed_by(entry, rules);
        for &scene in &changed {
            self.scene(scene).note_change(entry.revision());
        }
        for &scene in played_in(entry).union(&rewound) {
            if (self.of(scene)).is_some_and(|it| it.is_paused || it.falls_in_a_row > 0) {
                self.scene(scene).resume(now);
            }
        }
        self.hear(entry, now);
        self.count_falls(entry, table, seats);
        for &scene in changed.union(&rewound) {
            self.scene(scene).follow(table.waits_in(scene), now);
        }
    }

    fn scene(&mut self, scene: SceneId) -> &mut SceneClocks {
        Arc::make_mut(Arc::make_mut(&mut self.0).entry(scene).or_default())
    }

    fn each_scene(&mut self) -> impl Iterator<Item = &mut SceneClocks> {
        Arc::make_mut(&mut self.0).values_mut().map(Arc::make_mut)
    }

    /// Drops the clocks of each scene that some undone commits changed, and gives those scenes.
    fn rewind(&mut self, undone: &[u64]) -> BTreeSet<SceneId> {
        let is_changed = |it: &SceneClocks| {
            (undone.iter()).any(|taken| *taken <= it.forgotten || it.changes.contains(taken))
        };
        let rewound = self.iter().filter(|(_, it)| is_changed(it));
        let rewound = BTreeSet::from_iter(rewound.map(|(scene, _)| scene));
        for &scene in &rewound {
            let scene = self.scene(scene);
            scene.changes.retain(|revision| !undone.contains(revision));
            scene.clocks.clear();
        }
        rewound
    }

    /// The scenes whose waits a commit may have changed.
    fn changed_by(&self, entry: &Entry, rules: &Ruleset) -> BTreeSet<SceneId> {
        let mut is_everywhere = (entry.passages()).any(|it| (rules.is_campaign_wide)(it.command));
        let mut scenes = BTreeSet::new();
        for event in entry.told.iter().map(|told| &told.event) {
            match &event.fact {
                // Its claims go with it.
                Some(Fact::SeatRevoked(_)) => is_everywhere = true,
                Some(Fact::CharacterSent(sent)) => {
                    scenes.extend([event.scene_id, sent.to].map(SceneId))
                }
                Some(Fact::SceneClosed(closed)) => {
                    scenes.extend([event.scene_id, closed.scene].map(SceneId))
                }
                Some(fact) if !only_tells(fact) => _ = scenes.insert(SceneId(event.scene_id)),
                _ => {}
            }
        }
        if is_everywhere {
            scenes.extend(self.0.keys());
        }
        scenes
    }

    /// Folds in the facts that are about the clocks themselves.
    fn hear(&mut self, entry: &Entry, now: Moment) {
        for event in entry.told.iter().map(|told| &told.event) {
            let scene = SceneId(event.scene_id);
            match &event.fact {
                Some(Fact::Reminded(reminded)) => (self.scene(scene).clocks.iter_mut())
                    .for_each(|clock| clock.is_reminded |= clock.is_for(reminded.wait)),
                Some(Fact::DeadlineFell(fell)) => {
                    (self.scene(scene).clocks).retain(|clock| !clock.is_for(fell.wait));
                }
                Some(Fact::DeadlinesPaused(_)) => self.scene(scene).is_paused = true,
                // A fork or an import has nobody at it yet.
                Some(Fact::HistoryAdopted(_)) => {
                    self.each_scene().for_each(|it| it.is_paused = true)
                }
                Some(Fact::SettingChanged(changed)) if changed.key == DEADLINE.key => {
                    self.each_scene().for_each(|it| it.restart(now));
                }
                Some(Fact::CampaignRetired(_)) => self.each_scene().for_each(|it| it.restart(now)),
                _ => {}
            }
        }
    }

    fn count_falls(&mut self, entry: &Entry, table: &dyn AnyTable, seats: &Seats) {
        // A fall that an amendment or a redo decides again is the referee's doing.
        if entry.header.seat != Viewer::SERVER_SEAT {
            return;
        }
        let events = || entry.told.iter().map(|told| &told.event);
        let mut fallen = events().filter_map(|event| match &event.fact {
            Some(Fact::DeadlineFell(fell)) => Some((SceneId(event.scene_id), fell.wait?.character)),
            _ => None,
        });
        let Some((scene, _)) = fallen.clone().next() else {
            return;
        };
        let there = self.scene(scene);
        // Whoever queued a line is playing.
        if events().any(|event| matches!(event.fact, Some(Fact::QueueCleared(_)))) {
            return there.forget_falls();
        }
        let is_there = |&who: &u32| {
            (table.cast().anywhere(CharacterId(who))).is_some_and(|it| it.scene == scene)
        };
        let played = seats.iter().flat_map(|seat| &seat.characters).copied();
        let played = BTreeSet::from_iter(played.filter(is_there));
        let is_a_players = played.is_empty() || fallen.any(|(_, who)| played.contains(&who));
        there.falls_in_a_row += 1;
        there.players_falls += u32::from(is_a_players);
    }
}

/// The scenes in which a commit shows someone to be playing.
fn played_in(entry: &Entry) -> BTreeSet<SceneId> {
    if entry.header.seat == Viewer::SERVER_SEAT || entry.action().is_none_or(is_passed_over) {
        return BTreeSet::new();
    }
    let told = entry.passages().flat_map(|passage| passage.told);
    told.map(|told| SceneId(told.event.scene_id)).collect()
}

/// Whether a fact is sure to leave every wait as it is.
fn only_tells(fact: &Fact) -> bool {
    use Fact::*;
    matches!(
        fact,
        Rolled(_)
            | Noted(_)
            | Said(_)
            | Whispered(_)
            | Narrated(_)
            | Remarked(_)
            | Overridden(_)
            | Undone(_)
            | Amended(_)
            | Redone(_)
            | DecidedAgain(_)
            | SceneRewound(_)
            | SceneUsed(_)
            | SeatGranted(_)
            | Reminded(_)
            | DeadlinesPaused(_)
    )
}

impl Clock {
    fn is_for(&self, wait: Option<v1::Awaited>) -> bool {
        wait == Some(self.wait.into())
    }
}

impl SceneClocks {
    fn note_change(&mut self, revision: u64) {
        if self.changes.len() == DEPTH {
            self.forgotten = self.changes.pop_front().unwrap_or_default();
        }
        self.changes.push_back(revision);
    }

    fn resume(&mut self, now: Moment) {
        if self.is_paused {
            self.restart(now);
        }
        self.forget_falls();
    }

    fn forget_falls(&mut self) {
        (self.falls_in_a_row, self.players_falls) = (0, 0);
    }

    fn restart(&mut self, now: Moment) {
        self.is_paused = false;
        self.forget_falls();
        for clock in &mut self.clocks {
            (clock.started, clock.is_reminded) = (now, false);
        }
    }

    /// Keeps the clocks of those waits that go on, and starts one for each that is new.
    fn follow(&mut self, waits: Vec<Wait>, now: Moment) {
        let clock = |wait| match self.clocks.binary_search_by_key(&wait, |clock| clock.wait) {
            Ok(place) => self.clocks[place],
            Err(_) => Clock {
                wait,
                since: now,
                started: now,
                is_reminded: false,
            },
        };
        self.clocks = waits.into_iter().map(clock).collect();
    }
}
