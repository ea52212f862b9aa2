//! What a command or an answer may lead to: which trials a question needs, and on what table.

use std::cell::Cell;

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Answer, Command, Prospects};

use super::enumeration::Enumeration;
use super::trial::{Effort, SCOUTS, Seen, Trial, headline, secret};
use crate::{Checkpoint, Decided, Decision, Game, Reason, Refusal, ScratchDice, Table, Viewer};

/// What to give odds for.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A command at the table.
    Command(Box<Command>),
    /// The options of a prompt; 0 for the oldest that the viewer may answer.
    Prompt(u32),
}

impl<G: Game> Table<G> {
    pub(crate) fn prospects(
        &self,
        viewer: &Viewer,
        subject: &Subject,
        checkpoint: Checkpoint,
    ) -> Decided<Prospects> {
        let effort = Effort {
            events: Cell::new(0),
            checkpoint,
        };
        match subject {
            Subject::Command(command) => {
                self.where_it_runs(self.scene(), viewer, command, |table| {
                    let viewer = &viewer.at(table.scene());
                    (table.as_known_to(viewer)?).prospects_of_command(viewer, command, &effort)
                })
            }
            Subject::Prompt(id) => {
                let scene = self.scene_awaiting(viewer, *id, self.scene());
                let table = self.in_scene(scene.unwrap_or(self.scene()));
                let viewer = &viewer.at(table.scene());
                (table.as_known_to(viewer)?).prospects_of_prompt(viewer, *id, &effort)
            }
        }
    }

    /// The table without those whom `viewer` does not know of, or odds would show that a stray blow
    /// might find someone.
    fn as_known_to(&self, viewer: &Viewer) -> Decided<Self> {
        let (referee, plain, mut dice) =
            (Viewer::admin(), Command::default(), ScratchDice::default());
        let mut cx = Decision::new(self.clone(), &referee, &plain, &mut dice);
        cx.is_silent = true;
        for unknown in self.cast.iter().filter(|found| !viewer.knows_of(found)) {
            // A follower leaves with their master.
            if cx.cast.get(unknown.id).is_some() {
                cx.remove(unknown.id).map_err(|_| secret())?;
            }
        }
        Ok(cx.into_table())
    }

    fn prospects_of_prompt(&self, viewer: &Viewer, id: u32, effort: &Effort) -> Decided<Prospects> {
        let open = self.overview(viewer).prompts.into_iter();
        let meant = open.filter(|prompt| prompt.yours && [0, prompt.id].contains(&id));
        let Some(prompt) = meant.min_by_key(|prompt| !prompt.claimant.is_empty()) else {
            return Err(Refusal::new(
                Reason::NoSuchPrompt,
                "No such prompt is waiting for you.",
                "Give dice or a line: `odds 3d6`, or `odds attack …`.",
            ));
        };
        if let Some(claim) = self.prompts.claims.numbered(prompt.id) {
            // Without the faces that were entered, which the asker may not have seen.
            let command = Command {
                action: claim.action().cloned(),
                ..Command::default()
            };
            return self.prospects_of_command(viewer, &command, effort);
        }
        let prospects = prompt.options.into_iter().map(|option| {
            let answer = Answer {
                prompt: prompt.id,
                option: option.name.clone(),
                ..Answer::default()
            };
            let command = Command {
                action: Some(answer.into()),
                ..Command::default()
            };
            Trial {
                table: self,
                viewer,
                effort,
                command,
                defence: "",
            }
            .weigh(option.name)
        });
        Ok(Prospects {
            prospects: prospects.collect::<Decided<_>>()?,
            title: prompt.question,
        })
    }

    fn prospects_of_command(
        &self,
        viewer: &Viewer,
        command: &Command,
        effort: &Effort,
    ) -> Decided<Prospects> {
        let action = command
            .action
            .as_ref()
            .filter(|action| G::command(action).is_some() || matches!(action, Action::Answer(_)));
        let Some(action) = action else {
            let hint = "For dice, leave out `roll`; for a whole fight, there is `simulate`.";
            return Err(Refusal::new(
                Reason::BadUsage,
                "Odds are given for the game's own commands, such as `attack`.",
                hint,
            ));
        };
        // The plays are the referee's, so the asker's own refusals come first. Only timing is excused.
        let as_given = match crate::decide::decide_on_trust(
            self,
            viewer,
            command,
            &mut ScratchDice::default(),
        ) {
            Err(refusal)
                if [
                    Reason::NotYourTurn,
                    Reason::PromptOpen,
                    Reason::CannotAfford,
                ]
                .contains(&refusal.reason) =>
            {
                None
            }
            tried => Some(headline(&viewer.sift(&tried?))),
        };
        let is_untimely = as_given.is_none();
        let mut variants = (G::TACTICS.variants)(action);
        if variants.is_empty() {
            variants.push((String::new(), action.clone()));
        }
        let mut all = Prospects::default();
        for (place, (label, action)) in variants.into_iter().enumerate() {
            let command = Command {
                action: Some(action),
                force: command.force || is_untimely,
                ask_for_dice: false,
                ..command.clone()
            };
            let trial = |defence| Trial {
                table: self,
                viewer,
                effort,
                command: command.clone(),
                defence,
            };
            let mut seen = Seen::default();
            match (0..SCOUTS).try_for_each(|run| {
                trial("")
                    .play(&mut Enumeration::scouting(run), &mut seen)
                    .map(drop)
            }) {
                // Such as more points than they have.
                Err(_) if place > 0 => {
                    effort.spend(0)?;
                    continue;
                }
                scouted => scouted?,
            }
            if place == 0 {
                all.title = as_given.clone().unwrap_or_else(|| seen.headline.clone());
            }
            if seen.defences.is_empty() {
                all.prospects.push(trial("").weigh(label)?);
            }
            for defence in &seen.defences {
                all.prospects.push(
                    Trial {
                        defence,
                        ..trial("")
                    }
                    .weigh(defence.clone())?,
                );
            }
        }
        Ok(all)
    }
}
