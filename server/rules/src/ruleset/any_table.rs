//! What the server may ask of a table of any game.

use std::time::Duration;

use longbox_proto::map::v1::Map;
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{self, Command, Event, RunLineResponse};

use crate::odds::{Ending, Subject};
use crate::verbs::{Language, Question, Request};
use crate::{
    Cast, CharacterId, Checkpoint, Dice, Extent, Purpose, Refusal, SceneId, Scenes, ScratchDice,
    Told, Viewer, Wait, Worksheet, field_value, names,
};

/// [`Table`](crate::Table), with its game erased. Views come without the campaign's name and revision.
pub trait AnyTable: Send + Sync {
    /// The events that a command brings about, or its refusal. Changes nothing but `dice`.
    fn decide(
        &self,
        author: &Viewer,
        command: &Command,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Told>, Refusal>;
    /// Like [`decide`](Self::decide), with scratch dice, and with nothing played that is queued: that is a
    /// secret until it happens.
    fn rehearse(&self, author: &Viewer, command: &Command) -> Result<Vec<Told>, Refusal>;
    /// The scene in which a command would run, whether or not the rules allow it there. `None` if it
    /// names characters who are apart, or concerns the whole campaign.
    fn scene_to_run(&self, author: &Viewer, command: &Command) -> Option<SceneId>;
    /// What a line means at this table, after `refusal` has met it as it stands: it may leave out the
    /// seat's one character or a name's quotes, or name several. `refusal` again, if it has no other
    /// reading. Only those whom the viewer knows of make any difference.
    fn reread(
        &self,
        language: &Language,
        viewer: &Viewer,
        line: &str,
        refusal: Refusal,
    ) -> Result<Request, Refusal>;
    /// The events that show the hidden objects or effects of one name, in the scene named or else in
    /// the author's or any open one that they referee. There are none if the name means a character, or nothing.
    fn reveal_things(&self, author: &Viewer, name: &str, scene: &str)
    -> Result<Vec<Told>, Refusal>;
    /// Applies an event.
    fn evolve(&mut self, event: &Event);
    /// Passes over an event that has been undone.
    fn pass_over(&mut self, event: &Event);
    /// A cheap copy.
    fn boxed_clone(&self) -> Box<dyn AnyTable>;
    /// The state as bytes. Equal states give equal bytes.
    fn snapshot(&self) -> Vec<u8>;

    /// Who is at the table.
    fn cast(&self) -> &Cast;
    /// Every scene's name.
    fn scenes(&self) -> &Scenes;
    /// What a scene is waiting for, in order; nothing, if there is no such scene.
    fn waits_in(&self, scene: SceneId) -> Vec<Wait>;
    /// Whether a character is being made, and lacks only a referee's approval.
    fn awaits_approval(&self, who: CharacterId) -> bool;
    /// What a seat may see and do now.
    fn viewer_of(&self, seat: &v1::Seat) -> Viewer;
    /// How long the table waits for anyone; `None` for ever.
    fn deadline(&self) -> Option<Duration>;
    /// The scene that a viewer names, or with no name their current one.
    fn scene_meant(&self, name: &str, viewer: &Viewer) -> Result<SceneId, Refusal>;
    /// Turns to a scene. The views below are of that one, unless they are given a character.
    fn show(&mut self, scene: SceneId);
    /// The name of the scene in which a viewer takes a character to be, or `bench`.
    fn scene_of(&self, viewer: &Viewer, name: &str) -> Result<String, Refusal>;
    /// The map.
    fn map(&self, viewer: &Viewer) -> Result<Map, Refusal>;
    /// Whether the viewer can look at anything, in any scene, that has the picture with this hash.
    fn shows_picture(&self, viewer: &Viewer, hash: &str) -> bool;
    /// Where a character or an object is on the map, as it is typed; empty if it is not there.
    fn position(&self, viewer: &Viewer, name: &str) -> Result<String, Refusal>;
    /// The distance between two pieces or points, and a report on it.
    fn distance(
        &self,
        viewer: &Viewer,
        names: [&str; 2],
    ) -> Result<v1::GetDistanceResponse, Refusal>;
    /// The table at a glance.
    fn view(&self, viewer: &Viewer) -> v1::Table;
    /// A sheet, if the viewer knows of such a character at the table.
    fn sheet_of(&self, viewer: &Viewer, who: CharacterId, extent: Extent) -> Option<v1::Sheet>;
    /// The lines that sum up a whole sheet, as that viewer was shown it.
    fn brief(&self, viewer: &Viewer, who: CharacterId, sheet: &v1::Sheet) -> Vec<v1::Field>;
    /// Everything that the named character, or whoever has the turn, can do.
    fn choices(&self, viewer: &Viewer, name: &str) -> Result<v1::ListChoicesResponse, Refusal>;
    /// A screen for making a character, for the time between fights, or for a sheet. Each of its steps
    /// has been tried as the viewer.
    fn worksheet(
        &self,
        viewer: &Viewer,
        purpose: Purpose,
        checkpoint: Checkpoint,
    ) -> Result<Worksheet, Refusal>;
    /// One of the game's reports.
    fn report(&self, viewer: &Viewer, name: &str, subject: &str) -> Result<v1::Report, Refusal>;
    /// The campaign's options.
    fn settings(&self) -> Vec<v1::Setting>;
    /// Ways to finish the last word of a line.
    fn complete(
        &self,
        viewer: &Viewer,
        language: &Language,
        line: &str,
    ) -> v1::CompleteLineResponse;
    /// The values that one of a verb's parameters could take.
    fn candidates(
        &self,
        viewer: &Viewer,
        language: &Language,
        request: &v1::ListCandidatesRequest,
    ) -> Result<Vec<v1::Candidate>, Refusal>;
    /// Every sheet that the viewer sees, as a roster: in one scene, or with `None` anywhere.
    fn export_roster(
        &self,
        viewer: &Viewer,
        scene: Option<SceneId>,
        checkpoint: Checkpoint,
    ) -> Result<v1::ExportRosterResponse, Refusal>;
    /// What importing a roster into this scene would do for each of its characters.
    fn read_roster(
        &self,
        order: &v1::ImportRoster,
        force: bool,
        checkpoint: Checkpoint,
    ) -> Result<v1::RosterReading, Refusal>;
    /// The text of a character's file.
    fn export_character(&self, viewer: &Viewer, name: &str) -> Result<String, Refusal>;

    /// What a command, or each answer to a prompt, may lead to. This can take seconds.
    fn odds(
        &self,
        viewer: &Viewer,
        subject: &Subject,
        checkpoint: Checkpoint,
    ) -> Result<v1::Prospects, Refusal>;
    /// A copy with one of a simulation's changes made, still turned to this scene.
    fn after(&self, change: &Command, dice: &mut dyn Dice) -> Result<Box<dyn AnyTable>, Refusal>;
    /// Makes some changes to a copy of the table, and plays its fight to the end.
    fn simulate(
        &self,
        changes: &[Command],
        dice: &mut dyn Dice,
        checkpoint: Checkpoint,
    ) -> Result<Ending, Refusal>;

    /// The command that a line would be taken for, if it were given now. It may yet be refused.
    fn command_meant(
        &self,
        language: &Language,
        author: &Viewer,
        line: &str,
    ) -> Result<Command, Refusal> {
        let as_it_stands = language.read_command(line);
        let tried = (as_it_stands.clone())
            .and_then(|command| self.decide(author, &command, &mut ScratchDice::default()));
        match tried.map_err(|refusal| self.reread(language, author, line, refusal)) {
            Err(Ok(Request::Command(command))) => Ok(*command),
            Err(Err(refusal)) if as_it_stands.is_err() => Err(refusal),
            _ => as_it_stands,
        }
    }

    /// The sheet of the character that the viewer means by `name`; with no name, of their only one.
    fn sheet(&self, viewer: &Viewer, name: &str) -> Result<v1::Sheet, Refusal> {
        let who = match self.cast().only_character_of(viewer) {
            Some(own) if name.is_empty() => own.id,
            _ => self.cast().resolve(name, viewer)?,
        };
        let sheet = (self.sheet_of(viewer, who, Extent::Whole)).unwrap_or_default();
        Ok(v1::Sheet {
            brief: self.brief(viewer, who, &sheet),
            ..sheet
        })
    }

    /// Answers a question about the table as it is at `revision`.
    fn answer(
        &self,
        viewer: &Viewer,
        revision: u64,
        question: &Question,
    ) -> Result<RunLineResponse, Refusal> {
        let names_of = |wanted: fn(&v1::Figure) -> bool| {
            let figures = self.view(viewer).figures.into_iter().filter(wanted);
            figures
                .map(|figure| figure.name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let value = |outcome: String| RunLineResponse {
            outcome,
            ..RunLineResponse::default()
        };
        let reply = |reply: Reply| RunLineResponse {
            reply: Some(reply),
            ..RunLineResponse::default()
        };
        Ok(match question {
            Question::Revision => value(revision.to_string()),
            Question::Round => value(self.view(viewer).round.to_string()),
            Question::Turn => value(names_of(|figure| figure.acting)),
            Question::Order => value(names_of(|figure| figure.in_order)),
            Question::Field { character, field } if names::key(field) == "scene" => {
                value(self.scene_of(viewer, character)?)
            }
            Question::Field { character, field } if names::key(field) == "position" => {
                value(self.position(viewer, character)?)
            }
            Question::Map => reply(Reply::Map(Map {
                revision,
                ..self.map(viewer)?
            })),
            Question::Distance(from, to) => {
                let measured = self.distance(viewer, [from, to])?;
                let report = measured.report.unwrap_or_default();
                RunLineResponse {
                    outcome: crate::points::length(measured.distance).to_string(),
                    ..reply(Reply::Report(v1::Report { revision, ..report }))
                }
            }
            Question::Field { character, field } => {
                value(field_value(&self.sheet(viewer, character)?, field)?)
            }
            Question::Status => reply(Reply::Table(v1::Table {
                revision,
                ..self.view(viewer)
            })),
            Question::Sheet(name) => reply(Reply::Sheet(v1::Sheet {
                revision,
                ..self.sheet(viewer, name)?
            })),
            Question::FullSheet(name) => reply(Reply::Sheet(v1::Sheet {
                revision,
                brief: Vec::new(),
                ..self.sheet(viewer, name)?
            })),
            Question::Report { name, subject } => reply(Reply::Report(v1::Report {
                revision,
                ..self.report(viewer, name, subject)?
            })),
            Question::Choices(name) => reply(Reply::Choices(self.choices(viewer, name)?)),
            Question::Settings => reply(Reply::Settings(v1::ListSettingsResponse {
                settings: self.settings(),
                next_page_token: String::new(),
            })),
        })
    }
}

impl Clone for Box<dyn AnyTable> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
