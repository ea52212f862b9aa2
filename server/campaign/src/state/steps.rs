//! The commits that an undo or an amendment could take back.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use longbox_proto::v1::Undo;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_rules::{Reason, Refusal, Ruleset, SceneId};
use serde::{Deserialize, Serialize};

use crate::state::entry::Entry;
use crate::state::footprint::Footprint;
use crate::state::latest::Latest;
use crate::state::passages::Passage;

/// The most commits that one undo or amendment takes back. Another undo goes as far again.
pub(crate) const DEPTH: usize = 100;

pub(crate) const NEVER_UNDONE: &str =
    "Seats, dice secrets, reveals and bookmarks are never undone.";

/// The latest commands that are in force and could be undone. Each scene keeps its own, so that a
/// busy one cannot crowd out a slow one's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Steps {
    by_scene: BTreeMap<SceneId, Arc<Lane>>,
    campaign_wide: Arc<Lane>,
}

/// Oldest first. A step is in the lane of each scene that it touched.
type Lane = Latest<Arc<Step>, DEPTH>;

#[derive(Serialize, Deserialize)]
struct Step {
    revision: u64,
    seat: u32,
    /// The command that began it all: itself, unless it answers a prompt.
    origin: u64,
    /// The first and the last prompt that it opened.
    opened: Option<(u32, u32)>,
    footprint: Footprint,
    /// Each command that it plays, by the revision at which that was first given.
    commands: Vec<(u64, Kind)>,
    /// The one that it corrects, if it is an amendment.
    amends: Option<u64>,
}

/// What a command is, to someone looking for the latest action.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Action,
    Answer,
    Talk,
}

impl Kind {
    pub fn of(action: &Action) -> Self {
        match action {
            Action::Answer(_) => Self::Answer,
            Action::EnforceDeadline(fall) if fall.waits.iter().all(|it| it.prompt != 0) => {
                Self::Answer
            }
            Action::WriteNote(_) | Action::Speak(_) | Action::Whisper(_) | Action::Queue(_) => {
                Self::Talk
            }
            Action::Several(several) => (several.commands.first())
                .and_then(|first| first.action.as_ref())
                .map_or(Self::Action, Self::of),
            _ => Self::Action,
        }
    }
}

/// What an amendment takes back.
pub(crate) struct Reach {
    /// Rising. The first holds the command to correct.
    pub revisions: Vec<u64>,
    /// Where that command was first given.
    pub first_revision: u64,
    /// The scenes that its commit touched.
    pub scenes: BTreeSet<SceneId>,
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
        if entry.action().is_none_or(is_passed_over) {
            return;
        }
        let actions =
            || (entry.passages()).filter_map(|it| Some((it, it.command.action.as_ref()?)));
        let mut step = Step {
            revision: entry.revision(),
            seat: entry.header.seat,
            origin: entry.revision(),
            opened: None,
            footprint: entry.footprint(rules),
            commands: actions()
                .map(|(it, action)| (it.first_revision, Kind::of(action)))
                .collect(),
            amends: None,
        };
        for fact in entry.facts() {
            match fact {
                Fact::PromptOpened(new) => {
                    let first = step.opened.map_or(new.prompt, |(first, _)| first);
                    step.opened = Some((first, new.prompt));
                }
                Fact::Amended(amended) => step.amends = Some(amended.revision),
                _ => {}
            }
        }
        let mut scenes = step.footprint.scenes();
        if scenes.is_empty() {
            scenes.insert(SceneId::MAIN);
        }
        for prompt in entry.passages().filter_map(Passage::answered) {
            let lanes = scenes.iter().filter_map(|scene| self.by_scene.get(scene));
            let opened_it =
                |it: &&Arc<Step>| it.opened.is_some_and(|(a, b)| (a..=b).contains(&prompt));
            let opener = lanes.flat_map(|lane| lane.iter()).rfind(opened_it);
            step.origin = opener.map_or(step.origin, |opener| opener.origin.min(step.origin));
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
        self.take_back(&steps[kept..])
    }

    /// The revisions that an undo of everything after `moment` takes back, rising.
    pub fn after(&self, moment: u64, from: Standpoint) -> Result<Vec<u64>, Refusal> {
        let steps = self.seen_from(from);
        let later = &steps[steps.partition_point(|step| step.revision <= moment)..];
        let Some(first) = later.first() else {
            let message = format!("There is nothing to undo after #{moment}.");
            return Err(Refusal::new(Reason::NothingToUndo, message, NEVER_UNDONE));
        };
        if later.len() == DEPTH && first.revision > moment + 1 {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                format!("#{moment} is too far back: one undo takes at most {DEPTH} commits."),
                format!("Give `undo {DEPTH}` first."),
            ));
        }
        for amendment in later.iter().filter(|step| step.amends.is_some()) {
            let earliest = amendment.commands.iter().map(|(first, _)| *first).min();
            if let Some(earliest) = earliest.filter(|&earliest| earliest <= moment) {
                return Err(goes_further(amendment.revision, earliest));
            }
        }
        self.take_back(later)
    }

    /// Where the latest action was first given, or the latest command of the kind `also` if that is later.
    pub fn latest(&self, from: Standpoint, also: Kind) -> Option<u64> {
        let mut commands = (self.seen_from(from).into_iter()).flat_map(|step| &step.commands);
        let (first_revision, _) =
            commands.rfind(|(_, kind)| [Kind::Action, also].contains(kind))?;
        Some(*first_revision)
    }

    /// Whether a commit in force, or a command that one holds, touched any of these scenes.
    pub fn is_in_any(&self, revision: u64, scenes: &[SceneId]) -> bool {
        let lanes = scenes.iter().filter_map(|scene| self.by_scene.get(scene));
        lanes.flat_map(|lane| lane.iter()).any(|step| {
            step.revision == revision || step.commands.iter().any(|(first, _)| *first == revision)
        })
    }

    /// What amending a command takes back, if it is in force and within reach. `revision` is where it
    /// was first given, or else the commit that now holds it.
    pub fn to_amend(&self, revision: u64) -> Option<Result<Reach, Refusal>> {
        let (holder, first_revision) = self.all().find_map(|step| {
            let mut firsts = step.commands.iter().map(|(first, _)| *first);
            let meant = match step.revision == revision {
                true => step.amends.or(firsts.next()),
                false => firsts.find(|&first| first == revision),
            };
            Some((step, meant?))
        })?;
        let follows = |step: &&Step| {
            step.revision > holder.revision && holder.footprint.supports(&step.footprint)
        };
        let steps = Vec::from_iter([holder].into_iter().chain(self.all().filter(follows)));
        (steps.len() <= DEPTH).then(|| {
            Ok(Reach {
                revisions: self.take_back(&steps)?,
                first_revision,
                scenes: holder.footprint.scenes(),
            })
        })
    }

    fn take_back(&self, steps: &[&Step]) -> Result<Vec<u64>, Refusal> {
        self.nothing_rests_on(steps)?;
        Ok(steps.iter().map(|step| step.revision).collect())
    }

    fn lanes(&self) -> impl Iterator<Item = &Lane> {
        (self.by_scene.values().chain([&self.campaign_wide])).map(Arc::as_ref)
    }

    /// Every step, once each and oldest first.
    fn all(&self) -> impl DoubleEndedIterator<Item = &Step> {
        let steps = self
            .lanes()
            .flat_map(Lane::iter)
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
        let known_from = full
            .filter_map(|lane| Some(lane.iter().next()?.revision))
            .max();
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
    Arc::make_mut(lane).push(Arc::clone(step));
}

fn in_the_way(undone: u64, later: u64) -> Refusal {
    Refusal::new(
        Reason::CommitInTheWay,
        format!("#{undone} cannot be taken back, because #{later} came after it in another scene and may rest on it."),
        format!("Take back #{later} first with `undo --scene SCENE`, or put things right with `set` or `send`."),
    )
    .with("revision", later)
}

fn goes_further(amendment: u64, earliest: u64) -> Refusal {
    Refusal::new(
        Reason::CommitInTheWay,
        format!("#{amendment} is an amendment that now holds #{earliest}, so that would go too."),
        format!(
            "Give `undo --to {}` if it should, or `amend` it again.",
            earliest.saturating_sub(1)
        ),
    )
    .with("revision", amendment)
}

/// What has been shown, handed out or promised cannot be taken back.
pub(crate) fn is_passed_over(action: &Action) -> bool {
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
            | AdmitBot(_)
            | Enrol(_)
            | AppointOrganiser(_)
            | CountCampaign(_)
            | Undo(_)
            | Reveal(_)
            | AddBookmark(_)
            | RetireCampaign(_)
            | UseScene(_)
            | Remind(_)
            | PauseDeadlines(_)
    )
}

fn too_few(available: usize) -> Refusal {
    let (message, hint) = match available {
        0 => ("There is nothing to undo.".to_owned(), NEVER_UNDONE),
        _ => (
            format!("Only {available} can be undone at once from here."),
            "Give a smaller count.",
        ),
    };
    Refusal::new(Reason::NothingToUndo, message, hint)
}
