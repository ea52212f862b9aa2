//! One command, lifted out of the log and decided again.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{
    Command, DecidedAgain, Event, FaceOrigin, NewId, PromptOpened, Role, SceneUsed, Seat, SpareFace,
};
use longbox_rules::{Dice, Readers, Reason, Refusal, SceneId, ScratchDice, Told};

use super::kept_dice::KeptDice;
use super::reflection;
use crate::decide::Supplies;
use crate::decide::undoing::described;
use crate::faults;
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::passages::Passage;

/// The most commands that one commit decides again.
const MAX_COMMANDS: usize = 200;

/// The id of no scene. Choosing it is the same as never having chosen.
const NO_SCENE: u32 = u32::MAX;

/// Its ids are those that it was logged with.
pub(super) struct Recalled<'a> {
    /// The commit that it is lifted from.
    pub revision: u64,
    pub first_revision: u64,
    pub author: Seat,
    chosen_scene: Option<u32>,
    pub command: Command,
    pub line: String,
    /// Those that it used, in order, and then any that it had to spare.
    pub faces: Vec<SpareFace>,
    /// The faces entered with it replace those that were entered before.
    pub corrects_faces: bool,
    /// What it brought about then.
    pub told: &'a [Told],
    pub facts: Vec<&'a Fact>,
}

impl Recalled<'_> {
    /// Makes the scene that it ran in its author's choice, so that a correction which names nobody
    /// stays there, whoever's it becomes.
    pub fn keep_to_its_scene(&mut self) {
        // A move is told first where it starts from.
        let is_a_move = matches!(self.command.action, Some(Action::SendCharacters(_)));
        let ran_in = self.told.first().map(|told| told.event.scene_id);
        let ran_in = ran_in.filter(|&scene| !is_a_move && scene != SceneId::BENCH.0);
        self.chosen_scene = ran_in.or(self.chosen_scene);
    }

    pub fn cannot(&self, cause: &str, hint: &str) -> Refusal {
        let which = described(self.revision, self.told);
        let message = format!("{which} cannot be decided again. {cause}");
        Refusal::new(Reason::CannotDecideAgain, message, hint).with("revision", self.revision)
    }
}

impl State {
    /// Every command that some commits play, in order.
    pub(super) fn recall<'a>(&self, entries: &'a [Entry]) -> Result<Vec<Recalled<'a>>, Refusal> {
        let all = Vec::from_iter(
            entries
                .iter()
                .flat_map(|it| it.passages().map(move |one| (it, one))),
        );
        if all.len() > MAX_COMMANDS {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                format!("That would decide more than {MAX_COMMANDS} commands again."),
                "Put things right with `set`.",
            ));
        }
        let recalled = all
            .into_iter()
            .map(|(entry, passage)| self.recall_one(entry, passage));
        recalled.collect::<Option<_>>().ok_or_else(faults::internal)
    }

    fn recall_one<'a>(&self, entry: &Entry, passage: Passage<'a>) -> Option<Recalled<'a>> {
        let (revision, seat, seats) = (
            entry.revision(),
            entry.header.seat,
            &self.lasting.past_seats,
        );
        let (author, chosen_scene, line) = match passage.again {
            Some(again) => (again.author.clone(), again.chosen_scene, &again.line),
            None => (
                seats.seat(seat, revision),
                seats.chosen_scene(seat, revision),
                &entry.given.line,
            ),
        };
        let mut faces = faces_in(revision, passage);
        let mut command = passage.command.clone();
        command.ask_for_dice = false;
        // A claim that waits has yet to use its own.
        if !faces.is_empty() && !command.dice.is_empty() {
            command.dice.clear();
            command
                .action
                .iter_mut()
                .for_each(self.rules.without_entered_dice);
        }
        // So that it cannot land on another prompt.
        if let (Some(Action::Answer(answer)), Some(prompt)) =
            (&mut command.action, passage.answered())
        {
            answer.prompt = prompt;
        }
        // So that it cannot reach someone who has since been given the same name.
        for fact in passage.facts() {
            if let (Some(Action::Whisper(whisper)), Fact::Whispered(was)) =
                (&mut command.action, fact)
            {
                whisper.seat = format!("@{}", was.seat);
            }
        }
        faces.extend(passage.again.iter().flat_map(|it| it.spare_faces.clone()));
        Some(Recalled {
            revision,
            first_revision: passage.first_revision,
            author: author?,
            chosen_scene,
            command,
            line: line.clone(),
            faces,
            corrects_faces: false,
            told: passage.told,
            facts: passage.facts().collect(),
        })
    }

    /// Decides a command again, and moves this state on: it is a copy, which no commit leads to. Gives the
    /// command's passage, and whether any of `fresh` was drawn.
    pub(super) fn decide_again(
        &mut self,
        recalled: &Recalled,
        supplies: &Supplies,
        fresh: &mut dyn Dice,
    ) -> Result<(Vec<Told>, bool), Refusal> {
        let ids = self.lasting.renumbering.clone();
        let author = ids.seat(&recalled.author);
        let chosen_scene = recalled.chosen_scene.map(|id| ids.scenes.now(id));
        let mut command =
            reflection::renumbered(&recalled.command, &ids).ok_or_else(faults::internal)?;
        if let Some(Action::Answer(answer)) = &mut command.action {
            answer.prompt = ids.prompts.now(answer.prompt);
        }
        if let Some(Action::EnforceDeadline(fall)) = &mut command.action {
            for wait in &mut fall.waits {
                wait.prompt = ids.prompts.now(wait.prompt);
                wait.character = ids.characters.now(wait.character);
            }
        }
        // Someone whom the command adds may roll in it, before their new id is on record.
        let (added, next_id) = (
            characters_added(&recalled.facts),
            self.table.cast().next_id().0,
        );
        let new_id = |id| match added.binary_search(&id) {
            Ok(place) => next_id.saturating_add(place as u32),
            Err(_) => ids.characters.now(id),
        };
        let faces = recalled.faces.iter().map(|face| SpareFace {
            character: new_id(face.character),
            ..face.clone()
        });
        let mut dice = KeptDice::new(faces.clone(), recalled.corrects_faces, fresh);

        let (seat, scene) = (author.id, chosen_scene.unwrap_or(NO_SCENE));
        self.table.evolve(&Event {
            fact: Some(SceneUsed { seat, scene }.into()),
            ..Event::default()
        });
        let viewer = self.viewer_of(&author);
        // A trial finds who is no longer struck.
        let is_the_blows =
            |face: &SpareFace| self.rules.rolls_of_the_blow.contains(&&*face.purpose);
        if recalled.faces.iter().any(is_the_blows) {
            let mut scratch = ScratchDice::default();
            let mut trial = KeptDice::new(faces, recalled.corrects_faces, &mut scratch);
            let _ = self.decide(&viewer, &command, supplies, &mut trial);
            dice.pass_on(trial.into_spare().into_iter().filter(is_the_blows));
        }
        let told = self.decide(&viewer, &command, supplies, &mut dice)?;
        told.iter().for_each(|told| self.table.evolve(&told.event));

        let (then, has_drawn) = (&recalled.facts, dice.has_drawn);
        let now = Vec::from_iter(told.iter().filter_map(|told| told.event.fact.as_ref()));
        let text = format!(
            "#{} is decided again, as {}'s",
            recalled.first_revision, author.name
        );
        let again = DecidedAgain {
            first_revision: recalled.first_revision,
            author: Some(author),
            chosen_scene,
            command: Some(command),
            line: recalled.line.clone(),
            spare_faces: dice.into_spare(),
            characters: paired(&added, characters_added(&now)),
            prompts: paired_prompts(then, &now, new_id),
            scenes: paired(&scenes_made(then), scenes_made(&now)),
        };
        self.lasting.renumbering.learn(&again);
        let heading = Told::new(Readers::referees(), again, Role::Bookkeeping, text);
        Ok(([vec![heading], told].concat(), has_drawn))
    }
}

fn faces_in(revision: u64, passage: Passage) -> Vec<SpareFace> {
    let mut faces = Vec::new();
    for (part, told) in (passage.first_part as u32..).zip(passage.told) {
        let Some(Fact::Rolled(rolled)) = &told.event.fact else {
            continue;
        };
        faces.extend((0..).zip(&rolled.dice).map(|(place, die)| SpareFace {
            character: rolled.character,
            purpose: rolled.purpose.clone(),
            sides: die.sides,
            face: die.face,
            origin: die.kept.or(Some(FaceOrigin {
                revision,
                part,
                die: place,
                drawn: !die.entered,
            })),
        }));
    }
    faces
}

/// Rising.
fn characters_added(facts: &[&Fact]) -> Vec<u32> {
    let added = facts.iter().filter_map(|fact| match fact {
        Fact::CharacterAdded(added) => Some(added.character),
        _ => None,
    });
    added.collect()
}

fn scenes_made(facts: &[&Fact]) -> Vec<u32> {
    let made = facts.iter().filter_map(|fact| match fact {
        Fact::SceneCreated(created) => Some(created.scene),
        _ => None,
    });
    made.collect()
}

fn paired(before: &[u32], after: Vec<u32>) -> Vec<NewId> {
    let pairs = before.iter().copied().zip(after);
    pairs
        .map(|(before, after)| NewId { before, after })
        .collect()
}

fn left_open<'a>(facts: &[&'a Fact]) -> Vec<&'a PromptOpened> {
    let mut open = Vec::new();
    for fact in facts {
        match fact {
            Fact::PromptOpened(opened) => open.push(opened),
            Fact::PromptClosed(closed) => open.retain(|it| it.prompt != closed.prompt),
            _ => {}
        }
    }
    open
}

/// A prompt is the same one again if it asks the same character about the same thing.
fn paired_prompts(then: &[&Fact], now: &[&Fact], new_id: impl Fn(u32) -> u32) -> Vec<NewId> {
    let mut unpaired = left_open(now);
    let pairs = left_open(then).into_iter().filter_map(|old| {
        let is_same =
            |new: &&PromptOpened| new.topic == old.topic && new.character == new_id(old.character);
        let new = unpaired.remove(unpaired.iter().position(is_same)?);
        Some(NewId {
            before: old.prompt,
            after: new.prompt,
        })
    });
    pairs.collect()
}
