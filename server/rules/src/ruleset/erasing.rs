//! How each game's [`Table`] serves as an [`AnyTable`].

use std::time::Duration;

use longbox_proto::map::v1::Map;
use longbox_proto::v1::{self, Command, Event};

use super::AnyTable;
use crate::decide::decide;
use crate::odds::{Ending, Subject};
use crate::table::settings;
use crate::verbs::{Language, Request};
use crate::{
    Cast, CharacterId, Checkpoint, Dice, Extent, Game, Purpose, Refusal, SceneId, Scenes,
    ScratchDice, Table, Told, Viewer, Wait, Worksheet,
};

impl<G: Game> AnyTable for Table<G> {
    fn decide(
        &self,
        author: &Viewer,
        command: &Command,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Told>, Refusal> {
        decide(self, author, command, dice)
    }

    fn rehearse(&self, author: &Viewer, command: &Command) -> Result<Vec<Told>, Refusal> {
        let (usual, mut dice) = (self.current_scene(author), ScratchDice::default());
        crate::decide::decide_from(usual, self, author, command, &mut dice)
    }

    fn scene_to_run(&self, author: &Viewer, command: &Command) -> Option<SceneId> {
        self.scene_to_run(author, command)
    }

    fn reread(
        &self,
        language: &Language,
        viewer: &Viewer,
        line: &str,
        refusal: Refusal,
    ) -> Result<Request, Refusal> {
        self.as_shown_to(viewer)
            .reread(language, viewer, line, refusal)
    }

    fn reveal_things(
        &self,
        author: &Viewer,
        name: &str,
        scene: &str,
    ) -> Result<Vec<Told>, Refusal> {
        self.reveal_things(author, name, scene)
    }

    fn evolve(&mut self, event: &Event) {
        self.apply(event);
    }

    fn pass_over(&mut self, event: &Event) {
        self.skip(event);
    }

    fn boxed_clone(&self) -> Box<dyn AnyTable> {
        Box::new(self.clone())
    }

    fn snapshot(&self) -> Vec<u8> {
        // Nothing decodes from no bytes, so a state that will not encode costs only load time.
        rmp_serde::to_vec_named(self).unwrap_or_default()
    }

    fn cast(&self) -> &Cast {
        &self.cast
    }

    fn scenes(&self) -> &Scenes {
        &self.scenes
    }

    fn waits_in(&self, scene: SceneId) -> Vec<Wait> {
        (self.scenes.get(scene)).map_or_else(Vec::new, |_| self.in_scene(scene).waits())
    }

    fn awaits_approval(&self, who: CharacterId) -> bool {
        self.progress_of(who).is_some_and(|it| it.awaits_approval)
    }

    fn viewer_of(&self, seat: &v1::Seat) -> Viewer {
        // Otherwise a stranger could read the party's sheets, by beginning a character.
        let is_in_play = |who| self.cast.anywhere(who).is_some() && self.progress_of(who).is_none();
        Viewer::of_seat_siding_with(seat, &self.cast, |who| {
            !seat.self_enrolled || is_in_play(who)
        })
    }

    fn deadline(&self) -> Option<Duration> {
        self.settings.span(&settings::DEADLINE)
    }

    fn scene_meant(&self, name: &str, viewer: &Viewer) -> Result<SceneId, Refusal> {
        self.scene_meant(name, viewer)
    }

    fn show(&mut self, scene: SceneId) {
        self.go_to(scene);
    }

    fn scene_of(&self, viewer: &Viewer, name: &str) -> Result<String, Refusal> {
        let found = self.cast.anywhere(match self.cast.heard_of(name, viewer) {
            Some(found) => found.id,
            None => self.cast.resolve(name, viewer)?,
        });
        let scene = found.map_or(SceneId::BENCH, |found| self.seeming_scene(viewer, found));
        Ok(self.scenes.name(scene).to_owned())
    }

    fn map(&self, viewer: &Viewer) -> Result<Map, Refusal> {
        self.as_shown_to(viewer).map_view(&viewer.at(self.scene()))
    }

    fn shows_picture(&self, viewer: &Viewer, hash: &str) -> bool {
        self.shows_picture(viewer, hash)
    }

    fn position(&self, viewer: &Viewer, name: &str) -> Result<String, Refusal> {
        let there = self.around_named(name, viewer);
        there.position_view(&viewer.at(there.scene()), name)
    }

    fn distance(
        &self,
        viewer: &Viewer,
        names: [&str; 2],
    ) -> Result<v1::GetDistanceResponse, Refusal> {
        let there = self.around_named(names[0], viewer);
        there.distance_view(&viewer.at(there.scene()), names)
    }

    fn view(&self, viewer: &Viewer) -> v1::Table {
        self.as_shown_to(viewer).overview(&viewer.at(self.scene()))
    }

    fn sheet_of(&self, viewer: &Viewer, who: CharacterId, extent: Extent) -> Option<v1::Sheet> {
        let shown = self.as_shown_to(viewer);
        let table = shown.around(who);
        let viewer = &viewer.at(table.scene());
        match extent {
            Extent::Outline => table.outline_view(viewer, who),
            Extent::Whole => table.sheet_view(viewer, who),
        }
    }

    fn brief(&self, viewer: &Viewer, who: CharacterId, sheet: &v1::Sheet) -> Vec<v1::Field> {
        self.as_shown_to(viewer)
            .around(who)
            .brief_view(viewer, who, sheet)
    }

    fn choices(&self, viewer: &Viewer, name: &str) -> Result<v1::ListChoicesResponse, Refusal> {
        let shown = self.as_shown_to(viewer);
        let table = shown.around_named(name, viewer);
        table.choices_view(&viewer.at(table.scene()), name)
    }

    fn report(&self, viewer: &Viewer, name: &str, subject: &str) -> Result<v1::Report, Refusal> {
        self.as_shown_to(viewer)
            .around_named(subject, viewer)
            .report_view(viewer, name, subject)
    }

    fn worksheet(
        &self,
        viewer: &Viewer,
        purpose: Purpose,
        checkpoint: Checkpoint,
    ) -> Result<Worksheet, Refusal> {
        self.worksheet_view(viewer, purpose, checkpoint)
    }

    fn settings(&self) -> Vec<v1::Setting> {
        self.settings_view()
    }

    fn complete(
        &self,
        viewer: &Viewer,
        language: &Language,
        line: &str,
    ) -> v1::CompleteLineResponse {
        let shown = self.as_shown_to(viewer);
        crate::view::complete(&*shown, &viewer.at(self.scene()), language, line)
    }

    fn candidates(
        &self,
        viewer: &Viewer,
        language: &Language,
        request: &v1::ListCandidatesRequest,
    ) -> Result<Vec<v1::Candidate>, Refusal> {
        self.as_shown_to(viewer).candidates_view(
            &viewer.at(self.scene()),
            language,
            &request.verb,
            &request.parameter,
            &request.arguments,
        )
    }

    fn odds(
        &self,
        viewer: &Viewer,
        subject: &Subject,
        checkpoint: Checkpoint,
    ) -> Result<v1::Prospects, Refusal> {
        self.as_shown_to(viewer)
            .prospects(viewer, subject, checkpoint)
    }

    fn after(&self, change: &Command, dice: &mut dyn Dice) -> Result<Box<dyn AnyTable>, Refusal> {
        let mut table = self.clone();
        table.make_change(change, dice)?;
        Ok(Box::new(table))
    }

    fn simulate(
        &self,
        changes: &[Command],
        dice: &mut dyn Dice,
        checkpoint: Checkpoint,
    ) -> Result<Ending, Refusal> {
        self.fight_out(changes, dice, checkpoint)
    }

    fn export_roster(
        &self,
        viewer: &Viewer,
        scene: Option<SceneId>,
        checkpoint: Checkpoint,
    ) -> Result<v1::ExportRosterResponse, Refusal> {
        crate::import::export(
            &*self.as_shown_to(viewer),
            viewer,
            scene,
            G::columns(),
            G::cells,
            checkpoint,
        )
    }

    fn read_roster(
        &self,
        order: &v1::ImportRoster,
        force: bool,
        checkpoint: Checkpoint,
    ) -> Result<v1::RosterReading, Refusal> {
        self.roster_reading(order, force, checkpoint)
    }

    fn export_character(&self, viewer: &Viewer, name: &str) -> Result<String, Refusal> {
        self.as_shown_to(viewer).export_character(viewer, name)
    }
}
