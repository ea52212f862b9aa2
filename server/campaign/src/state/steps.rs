//! The commands that an undo could take back.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use longbox_proto::v1::Undo;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_rules::{Reason, Refusal, Ruleset, SceneId};
use serde::{Deserialize, Serialize};

use crate::state::entry::Entry;
use crate::state::footprint::Footprint;

/// The most commands that one undo takes back. Another undo goes as far again.
const DEPTH: usize = 100;

/// The latest commands that are in force and could be undone. Each scene keeps its own, so that a
/// busy one cannot crowd out a slow one's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Steps {
    by_scene: BTreeMap<SceneId, Arc<Lane>>,
    campaign_wide: Arc<Lane>,
}

/// Oldest first. A step is in the lane of each scene that it touched.
type Lane = VecDeque<Arc<Step>>;

#[derive(Serialize, Deserialize)]
struct Step {
    revision: u64,
    seat: u32,
    /// The command that began it all: itself, unless it answers a prompt.
    origin: u64,
    /// The first and the last prompt that it opened.
    opened: Option<(u32, u32)>,
    footprint: Footprint,
}

/// Where an undo is given.
#[derive(Clone, Copy)]
pub(crate) struct Standpoint {
    pub scene: SceneId,
    /// The author's seat, unless they named the scene. What they have just done backstage, such as
    /// making a scene or changing someone on the bench, then comes first.
    pub seat: Option<u32>,
}

impl Steps {
    /// Folds in a commit that is in force.
    pub fn push(&mut self, entry: &Entry, rules: &Ruleset) {
        let command = entry.given.command.as_ref();
        let action = command.and_then(|command| command.action.as_ref());
        let Some(action) = action.filter(|action| !is_passed_over(action)) else {
            return;
        };
        let events = entry.told.iter().map(|told| &told.event);
        let mut step = Step {
            revision: entry.revision(),
            seat: entry.header.seat,
            origin: entry.revision(),
            opened: None,
            footprint: Footprint::of(events, (rules.is_campaign_wide)(action)),
        };
        let mut answered = None;
        for fact in entry.facts() {
            match fact {
                Fact::PromptOpened(new) => {
                    // An answer whose claim waits has not closed its prompt yet.
                    if new.held.is_some() {
                        answered = Some(new.subject);
                    }
                    let first = step.opened.map_or(new.prompt, |(first, _)| first);
                    step.opened = Some((first, new.prompt));
                }
                Fact::PromptClosed(closed) => answered = answered.or(Some(closed.prompt)),
                _ => {}
            }
        }
        let mut scenes = step.footprint.scenes();
        if scenes.is_empty() {
            scenes.insert(SceneId::MAIN);
        }
        if let (Action::Answer(_), Some(prompt)) = (action, answered) {
            let lanes = scenes.iter().filter_map(|scene| self.by_scene.get(scene));
            let opened_it =
                |it: &&Arc<Step>| it.opened.is_some_and(|(a, b)| (a..=b).contains(&prompt));
            let opener = lanes.flat_map(|lane| lane.iter()).rfind(opened_it);
            step.origin = opener.map_or(step.origin, |opener| opener.origin);
        }
        let step = Arc::new(step);
        if step.footprint.is_campaign_wide() {
            append(&mut self.campaign_wide, &step);
        }
        for scene in scenes {
            append(self.by_scene.entry(scene).or_default(), &step);
        }
    }

    /// The revisions that an undo takes back, rising.
    pub fn to_undo(&self, undo: &Undo, from: Standpoint) -> Result<Vec<u64>, Refusal> {
        let count = Refusal::unless_within("The count", undo.count.max(1) as usize, 1, DEPTH)?;
        let steps = self.seen_from(from);
        let mut kept = steps.len();
        for done in 0..count {
            let Some(latest) = kept.checked_sub(1).map(|index| steps[index]) else {
                return Err(too_few(done));
            };
            let first = if undo.whole_action {
                latest.origin
            } else {
                latest.revision
            };
            kept = steps.partition_point(|step| step.revision < first);
        }
        self.nothing_rests_on(&steps[kept..])?;
        Ok(steps[kept..].iter().map(|step| step.revision).collect())
    }

    fn lanes(&self) -> impl Iterator<Item = &Lane> {
        (self.by_scene.values().chain([&self.campaign_wide])).map(Arc::as_ref)
    }

    /// Every step, once each and oldest first.
    fn all(&self) -> impl DoubleEndedIterator<Item = &Step> {
        let steps = self
            .lanes()
            .flatten()
            .map(|step| (step.revision, step.as_ref()));
        BTreeMap::from_iter(steps).into_values()
    }

    /// Those that an undo goes back through, oldest first.
    fn seen_from(&self, from: Standpoint) -> Vec<&Step> {
        let own = self.all().rev().filter(|step| Some(step.seat) == from.seat);
        let backstage = own.take_while(|step| step.footprint.is_backstage());
        let lanes = self
            .by_scene
            .get(&from.scene)
            .into_iter()
            .chain([&self.campaign_wide]);
        let steps = lanes.flat_map(|lane| lane.iter()).map(Arc::as_ref);
        let steps = BTreeMap::from_iter(steps.chain(backstage).map(|step| (step.revision, step)));
        let too_old = steps.len().saturating_sub(DEPTH);
        steps.into_values().skip(too_old).collect()
    }

    /// Refuses if a commit that would stay in force may have depended on one of these.
    fn nothing_rests_on(&self, undone: &[&Step]) -> Result<(), Refusal> {
        let stays = |step: &&Step| undone.iter().all(|it| it.revision != step.revision);
        for later in self.all().rev().filter(stays) {
            let mut earlier = undone.iter().filter(|it| it.revision < later.revision);
            if let Some(needed) = earlier.find(|it| it.footprint.supports(&later.footprint)) {
                return Err(in_the_way(needed.revision, later.revision));
            }
        }
        // A full lane has forgotten steps, any of which might be in the way.
        let full = self.lanes().filter(|lane| lane.len() == DEPTH);
        let known_from = full.filter_map(|lane| Some(lane.front()?.revision)).max();
        let is_doubtful = |step: &&&Step| {
            !step.footprint.keeps_to_its_scenes() && known_from.is_some_and(|it| it > step.revision)
        };
        match (undone.iter().find(is_doubtful), known_from) {
            (Some(step), Some(later)) => Err(in_the_way(step.revision, later)),
            _ => Ok(()),
        }
    }
}

fn append(lane: &mut Arc<Lane>, step: &Arc<Step>) {
    let lane = Arc::make_mut(lane);
    if lane.len() == DEPTH {
        lane.pop_front();
    }
    lane.push_back(Arc::clone(step));
}

fn in_the_way(undone: u64, later: u64) -> Refusal {
    Refusal::new(
        Reason::CommitInTheWay,
        format!("#{undone} cannot be taken back, because #{later} came after it in another scene and may rest on it."),
        format!("Take back #{later} first with `undo --scene SCENE`, or put things right with `set` or `send`."),
    )
    .with("revision", later)
}

/// What has been shown, handed out or promised cannot be taken back.
fn is_passed_over(action: &Action) -> bool {
    use Action::*;
    matches!(
        action,
        CreateCampaign(_)
            | AdoptHistory(_)
            | CutDice(_)
            | RevealDice(_)
            | GrantSeat(_)
            | RenewSeat(_)
            | ChangeSeat(_)
            | RevokeSeat(_)
            | Undo(_)
            | Reveal(_)
            | AddBookmark(_)
            | RetireCampaign(_)
            | UseScene(_)
    )
}

fn too_few(available: usize) -> Refusal {
    let (message, hint) = match available {
        0 => (
            "There is nothing to undo.".to_owned(),
            "Seats, dice secrets, reveals and bookmarks are never undone.",
        ),
        _ => (
            format!("Only {available} can be undone at once from here."),
            "Give a smaller count.",
        ),
    };
    Refusal::new(Reason::NothingToUndo, message, hint)
}
