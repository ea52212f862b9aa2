//! Reading commits into episodes.

use std::collections::{BTreeMap, BTreeSet};

use longbox_proto::transcript;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{BeatKind, Commit, Event, Role, Table};

use super::cast::Cast;
use super::moment::{Episode, Fight};
use super::passage;

/// What has happened so far.
#[derive(Default)]
pub struct Chronicle {
    pub(super) cast: Cast,
    /// In the order that they began. Each scene has its own.
    pub(super) episodes: Vec<Episode>,
    pub(super) scene_names: BTreeMap<u32, String>,
    /// By character: how much of each thing, or 0 if its name says it all.
    pub(super) earnings: BTreeMap<u32, Vec<(String, u32)>>,
    /// Who was in each scene when it was last shown.
    present: BTreeMap<u32, BTreeSet<u32>>,
    /// Those whom a table has been wanted for, so that it is not wanted again.
    sought: BTreeSet<u32>,
}

impl Chronicle {
    /// The scenes that must be [shown](Self::show) as they stood at a commit, before that is read: where
    /// a fight begins, or a stranger does something.
    pub fn scenes_wanted(&mut self, commit: &Commit) -> BTreeSet<u32> {
        let mut wanted = BTreeSet::new();
        for event in &commit.events {
            let is_told = event.beat.is_some() || event.kind == "narrated";
            let mut about = event.characters.iter().filter(|_| is_told);
            if opens_a_fight(event)
                || about.any(|&who| !self.cast.knows(who) && self.sought.insert(who))
            {
                wanted.insert(event.scene_id);
            }
        }
        wanted
    }

    /// Learns who is in a scene.
    pub fn show(&mut self, scene: u32, table: &Table) {
        for figure in &table.figures {
            self.cast.meet(figure.id, &figure.name, &figure.side);
        }
        let present = table.figures.iter().map(|figure| figure.id);
        self.present.insert(scene, present.collect());
        self.scene_names.insert(scene, table.scene.clone());
    }

    /// Reads a commit that is in force, but for what is earned in it.
    pub fn read(&mut self, commit: &Commit) {
        let events = transcript::played(&commit.events);
        let goes_on = |last: &Event, next: &Event| {
            next.role() != Role::Headline && next.scene_id == last.scene_id
        };
        let mut before: &[Event] = &[];
        for events in events.chunk_by(goes_on) {
            events.iter().for_each(|event| self.learn_names(event));
            let scene = events[0].scene_id;
            let place = self.episode_in(scene, events.iter().any(is_of_a_fight));
            passage::read(&mut self.episodes[place], events, before);
            before = events;
        }
    }

    /// Reads what a commit gives to those who are known.
    pub fn read_earnings(&mut self, commit: &Commit) {
        let beats = commit.events.iter().filter_map(|it| it.beat.as_deref());
        for beat in
            beats.filter(|it| it.kind() == BeatKind::Earned && self.cast.knows(it.character))
        {
            let earned = self.earnings.entry(beat.character).or_default();
            let mut sums = earned.iter_mut();
            if let Some((sum, what)) =
                sums.find_map(|(what, _)| Some((sum_of(what, &beat.text)?, what)))
            {
                *what = sum;
                continue;
            }
            match earned
                .iter_mut()
                .find(|(what, _)| *what == beat.text && beat.amount > 0)
            {
                Some((_, amount)) => *amount = amount.saturating_add(beat.amount),
                None => earned.push((beat.text.clone(), beat.amount)),
            }
        }
    }

    fn learn_names(&mut self, event: &Event) {
        match &event.fact {
            Some(Fact::CharacterAdded(it)) => self.cast.meet(it.character, &it.name, &it.side),
            Some(Fact::CharacterAppeared(it)) => self.cast.meet(it.character, &it.name, &it.side),
            Some(Fact::CharacterChanged(it)) => self.cast.meet(it.character, &it.name, &it.side),
            _ => {}
        }
    }

    /// The place of the episode that is going on in a scene, which is begun if need be.
    fn episode_in(&mut self, scene: u32, needs_a_fight: bool) -> usize {
        let latest = self.episodes.iter().rposition(|it| it.scene == scene);
        let goes_on = |&place: &usize| match &self.episodes[place].fight {
            Some(fight) => !fight.is_over,
            None => !needs_a_fight && place + 1 == self.episodes.len(),
        };
        latest.filter(goes_on).unwrap_or_else(|| {
            let fight = needs_a_fight.then(|| Fight {
                present: self.present.get(&scene).cloned().unwrap_or_default(),
                ..Fight::default()
            });
            let moments = Vec::new();
            self.episodes.push(Episode {
                scene,
                fight,
                moments,
            });
            self.episodes.len() - 1
        })
    }
}

/// `+3.5 Practice`, for `+2 Practice` and `+1.5 Practice`.
fn sum_of(a: &str, b: &str) -> Option<String> {
    let [a, b] = [a, b].map(|rise| rise.strip_prefix('+')?.split_once(' '));
    let ((a, what), (b, other)) = (a?, b?);
    let sum = a.parse::<f64>().ok()? + b.parse::<f64>().ok()?;
    (what == other).then(|| format!("+{sum} {what}"))
}

fn opens_a_fight(event: &Event) -> bool {
    event.kind == "fight_opened"
}

fn is_of_a_fight(event: &Event) -> bool {
    opens_a_fight(event)
        || event
            .beat
            .as_ref()
            .is_some_and(|it| it.kind() == BeatKind::Round)
}
