//! Which command an amendment corrects, and what that becomes.

use longbox_proto::v1::amend::Correction;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Amend, Amended, Command, Role, Seat, SeatRole, Undone};
use longbox_rules::{CharacterId, Dice, Readers, Reason, Refusal, SceneId, Told, Viewer};

use super::flags;
use super::recalled::Recalled;
use super::sequence::{Failure, Sequence};
use crate::decide::Supplies;
use crate::decide::confinement::beyond_their_scenes;
use crate::decide::undoing::{numbers, reminder};
use crate::faults;
use crate::state::State;
use crate::state::steps::{self, DEPTH, Kind, NEVER_UNDONE, Reach, Standpoint};

/// A correction, read as far as it can be without the command that it corrects.
pub(in crate::decide) enum Change<'a> {
    /// A command, and its line if it has one.
    Whole(Box<Command>, &'a str),
    Flags(&'a str),
}

impl State {
    pub(in crate::decide) fn to_amend<'a>(
        &self,
        author: &Viewer,
        amend: &'a Amend,
        outer: &Command,
    ) -> Result<(Reach, Change<'a>), Refusal> {
        let change = self.read_change(author, amend)?;
        let mut from = self.standpoint(author, &outer.scene)?;
        let (mut kind, mut is_moved) = (Kind::Action, false);
        if let Change::Whole(command, _) = &change {
            kind = command.action.as_ref().map_or(kind, Kind::of);
            // Like any line, it is in the scene of those whom it names.
            let implied = faults::contained(|| Ok(self.table.scene_to_run(author, command)))?;
            if let Some(scene) = implied.filter(|&it| it != from.scene && outer.scene.is_empty()) {
                (from, is_moved) = (Standpoint { scene, seat: None }, command.scene.is_empty());
            }
        }
        let revision = match amend.revision {
            0 => self.steps.latest(from, kind).ok_or_else(no_action)?,
            revision => self.has_reached(revision)?,
        };
        // Before any other refusal, which might tell of a scene that they cannot see.
        if !author.is_head_referee() && !self.steps.is_in_any(revision, &author.scenes) {
            return Err(beyond_their_scenes(author, revision));
        }
        let reach = self.steps.to_amend(revision);
        let reach = reach.ok_or_else(|| self.out_of_reach(revision))??;
        let is_elsewhere = from.scene != SceneId::BENCH && !reach.scenes.contains(&from.scene);
        if amend.revision != 0 && is_moved && is_elsewhere {
            let there = self.table.scenes().name(from.scene);
            return Err(Refusal::new(
                Reason::OtherScene,
                format!("That line runs in {there}, and #{revision} did not."),
                "An amendment keeps to its scene. `undo` that command, and give this one afresh.",
            ));
        }
        Ok((reach, change))
    }

    fn read_change<'a>(&self, author: &Viewer, amend: &'a Amend) -> Result<Change<'a>, Refusal> {
        let misused = |message| {
            let hint = "Give a command that is played at the table, or some flags for one.";
            Err(Refusal::new(Reason::BadUsage, message, hint))
        };
        let (command, line) = match &amend.correction {
            None => return misused("The amendment does not say what is to change."),
            Some(Correction::Flags(flags)) => return Ok(Change::Flags(flags)),
            Some(Correction::Command(command)) => (command.clone(), ""),
            Some(Correction::Line(line)) => {
                (Box::new(self.command_meant(author, line)?), line.as_str())
            }
        };
        let is_at_the_table = |action: &Action| {
            !steps::is_passed_over(action)
                && !matches!(
                    action,
                    Action::Amend(_) | Action::Redo(_) | Action::EnforceDeadline(_)
                )
        };
        match command.action.as_ref().is_some_and(is_at_the_table) {
            true => Ok(Change::Whole(command, line)),
            false => misused("That command cannot take another's place."),
        }
    }

    fn out_of_reach(&self, revision: u64) -> Refusal {
        let (message, hint) = match self.lasting.undone.get(&revision) {
            Some(by) if self.lasting.amendments.contains(by) => (
                format!("#{revision} was taken back by the amendment #{by}."),
                "Give the revision at which the command was first given, or the one that holds it now.".to_owned(),
            ),
            Some(by) => (
                format!("#{revision} was taken back by #{by}."),
                "`redo` brings back what the last undo took.".to_owned(),
            ),
            None => (
                format!("#{revision} is not among the last {DEPTH} commands that its scene could undo."),
                format!("{NEVER_UNDONE} `set` puts an older mistake right."),
            ),
        };
        Refusal::new(Reason::NothingToAmend, message, hint)
    }

    pub(in crate::decide) fn amend(
        &self,
        author: &Viewer,
        amend: &Amend,
        outer: &Command,
        supplies: &Supplies,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Told>, Refusal> {
        if !author.referees_anywhere() {
            return Err(author.outranked("amend"));
        }
        let (reach, change) = self.to_amend(author, amend, outer)?;
        let (revision, entries) = (reach.first_revision, supplies.past.entries()?);
        self.may_mend(author, &entries)?;
        let mut commands = self.recall(&entries)?;
        commands
            .iter()
            .try_for_each(|it| self.is_as_secret_as_it_was(it))?;
        let place = commands.iter().position(|it| it.first_revision == revision);
        let place = place.ok_or_else(faults::internal)?;
        // The referee's correction needs nobody's leave, so a claim and its `accept` become one.
        let verdict =
            (place + 1..commands.len()).find(|&it| commands[it].accepts(&commands[place]));
        let verdict = verdict.map(|verdict| commands.remove(verdict));
        let (target, mut outer) = (&mut commands[place], outer.clone());
        if let Some(verdict) = verdict {
            outer.force |= verdict.command.force;
            outer.respond.extend(verdict.command.respond);
            target.faces.extend(verdict.faces);
            target.facts.extend(verdict.facts);
            target.told = verdict.told;
        }
        let was = reminder("was", target.told);
        let mut start = self.clone();
        start.resume(supplies.past.rewound.clone().ok_or_else(faults::internal)?);
        self.correct(target, change, author, &outer, &start)?;

        let mut sequence = Sequence {
            start,
            commands,
            supplies,
            mender: author,
        };
        sequence.rehearse_correction(place)?;

        let mut text = format!("{} amends #{revision}", author.name);
        if let [_, later @ ..] = &reach.revisions[..]
            && !later.is_empty()
        {
            text = format!("{text}, and decides {} again", numbers(later));
        }
        let revisions = reach.revisions;
        let undone = Told::new(
            Readers::Everyone,
            Undone { revisions },
            Role::Headline,
            text,
        );
        let text = format!("#{revision} is amended");
        let amended = Told::new(
            Readers::Everyone,
            Amended { revision },
            Role::Bookkeeping,
            text,
        );
        Ok([vec![undone], was, sequence.perform(amended, dice)?].concat())
    }

    /// A reveal is never taken back, so what came before it would now be told to everyone.
    fn is_as_secret_as_it_was(&self, command: &Recalled) -> Result<(), Refusal> {
        let mut about = command.told.iter().flat_map(|told| &told.event.characters);
        let revealed = about.find_map(|&who| {
            let at = *self.lasting.revealed_at.get(&who)?;
            (at > command.revision).then(|| (self.table.cast().name(CharacterId(who)), at))
        });
        revealed.map_or(Ok(()), |(name, at)| {
            let cause = format!("{name} was hidden then, and #{at} has revealed them.");
            Err(command.cannot(&cause, "Put it right with `set`, or `undo` it and play on."))
        })
    }

    fn correct(
        &self,
        target: &mut Recalled,
        change: Change,
        referee: &Viewer,
        outer: &Command,
        start: &Self,
    ) -> Result<(), Refusal> {
        // A line means what it would have meant then, and to whoever typed it.
        let typist = start.viewer_of(&self.lasting.renumbering.seat(&target.author));
        let (mut command, line) = match change {
            Change::Whole(command, "") => (*command, String::new()),
            Change::Whole(command, line) => (
                start.command_meant(referee, line).unwrap_or(*command),
                line.to_owned(),
            ),
            Change::Flags(flags) => {
                let read = |line: &str| start.command_meant(&typist, line);
                flags::given_to(target, flags, &self.rules.language, read)?
            }
        };
        if command.scene.is_empty() {
            command.scene.clone_from(match outer.scene.as_str() {
                "" => &target.command.scene,
                _ => &outer.scene,
            });
        }
        if !command.scene.is_empty() {
            self.referee_there(referee, &command.scene, "amend")?;
        }
        target.keep_to_its_scene();
        command.dice.extend(&outer.dice);
        command.respond.extend_from_slice(&outer.respond);
        command.force |= outer.force;
        command.end_turn |= outer.end_turn;
        if !outer.say.is_empty() {
            command.say.clone_from(&outer.say);
        }
        command.ask_for_dice |= outer.ask_for_dice;

        let own = self.lasting.past_seats.seat(referee.seat, self.revision());
        let own = own.ok_or_else(faults::internal)?;
        let Seat {
            id,
            name,
            mut characters,
            ..
        } = target.author.clone();
        let is_a_players = target.author.role() == SeatRole::Player || !characters.is_empty();
        // A scene's referee must not gain those whom the player has elsewhere.
        characters.retain(|&who| {
            let found = self.table.cast().anywhere(CharacterId(who));
            found.is_none_or(|found| referee.referees(found.scene))
        });
        // A player's action stays theirs, and has the referee's authority. Their words do not.
        target.author = match (&target.command.action, &command.action) {
            (Some(old), Some(new))
                if is_a_players && old.kind() == new.kind() && Kind::of(new) != Kind::Talk =>
            {
                Seat {
                    id,
                    name,
                    characters,
                    ..own
                }
            }
            _ => own,
        };
        (target.command, target.line) = (command, line);
        Ok(())
    }
}

impl Sequence<'_> {
    /// Rehearses, with the corrected command at `place`. Its entered faces are taken for new dice if
    /// they can be, and otherwise as corrections of those that were entered before.
    fn rehearse_correction(&mut self, place: usize) -> Result<(), Refusal> {
        let misfit = |failure: &Failure| {
            let reason = failure.refusal.reason;
            failure.place == place
                && matches!(reason, Reason::LeftoverDice | Reason::ImpossibleFace)
        };
        let mut rehearsed = self.rehearse();
        if rehearsed.as_ref().is_err_and(misfit) && !self.commands[place].command.ask_for_dice {
            self.commands[place].corrects_faces = true;
            rehearsed = self.rehearse();
        }
        rehearsed.map_err(|failure| match failure {
            _ if misfit(&failure) && self.commands[place].has_drawn_faces() => Refusal {
                hint: "The server's dice stay as they fell. Enter only new dice, or those that were entered.".to_owned(),
                ..failure.refusal
            },
            _ if failure.place == place => failure.refusal,
            _ => self.refusal(failure, |failed| match failed.revision > self.commands[place].revision {
                true => format!("`undo --to {}` takes it back, with all since; then amend.", failed.revision - 1),
                false => "They are in one commit, so `undo` that and play on from there.".to_owned(),
            }),
        })
    }
}

impl Recalled<'_> {
    /// Whether this is the referee's `accept` of the claim that another command made.
    fn accepts(&self, claim: &Self) -> bool {
        let held = claim.facts.iter().find_map(|fact| match fact {
            Fact::PromptOpened(opened) if opened.held.is_some() => Some(opened.prompt),
            _ => None,
        });
        let closes_it = |fact: &&Fact| matches!(fact, Fact::PromptClosed(it) if Some(it.prompt) == held && it.option == "accept");
        self.facts.iter().any(closes_it)
    }

    fn has_drawn_faces(&self) -> bool {
        (self.faces.iter()).any(|face| face.origin.is_some_and(|origin| origin.drawn))
    }
}

fn no_action() -> Refusal {
    Refusal::new(
        Reason::NothingToAmend,
        "There is no action to amend.",
        "`amend --at REVISION` names any command, and --scene another scene.",
    )
}
