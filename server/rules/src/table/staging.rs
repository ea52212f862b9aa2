//! Turning a table from one scene to another, and moving characters between them.
//!
//! A game knows nothing of scenes. Each has a state of the game's own type, and the table shows one
//! of them at a time while the others are parked.

use std::borrow::Cow;
use std::mem;
use std::sync::Arc;

use longbox_proto::v1::event::Fact;
use serde::{Deserialize, Serialize};

use super::claims::{WaitingClaim, WaitingClaims};
use crate::{
    Board, CharacterId, Decided, GameState, Prompt, Prompts, Reason, Refusal, SceneId, Table,
    Viewer,
};

/// A scene that the table is not showing. The cast keeps its characters.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Parked<G> {
    prompts: Vec<Prompt>,
    claims: WaitingClaims,
    game: G,
    board: Board,
}

impl<G: GameState> Table<G> {
    /// The scene that it shows.
    pub fn scene(&self) -> SceneId {
        self.cast.scene()
    }

    /// The table as it is in any scene.
    pub fn in_scene(&self, scene: SceneId) -> Cow<'_, Self> {
        let mut table = Cow::Borrowed(self);
        if scene != self.scene() {
            table.to_mut().go_to(scene);
        }
        table
    }

    /// The table as it is where a character is.
    pub fn around(&self, who: CharacterId) -> Cow<'_, Self> {
        let found = self.cast.anywhere(who);
        self.in_scene(found.map_or(self.scene(), |found| found.scene))
    }

    /// Every scene, and the bench if anyone is there.
    pub(crate) fn scenes_in_use(&self) -> Vec<SceneId> {
        let is_bench_used = self.cast.everyone().any(|it| it.scene == SceneId::BENCH);
        let all = self.scenes.iter().map(|scene| scene.id);
        Vec::from_iter(all.filter(|&id| id != SceneId::BENCH || is_bench_used))
    }

    /// Those whom `pick` finds in any scene or on the bench, in the order they were added.
    pub fn in_any_scene(&self, pick: impl Fn(&Self) -> Vec<CharacterId>) -> Vec<CharacterId> {
        let scenes = self.scenes_in_use().into_iter();
        let mut found = Vec::from_iter(scenes.flat_map(|scene| pick(&self.in_scene(scene))));
        found.sort_unstable();
        found
    }

    /// The table without the objects and effects that are hidden from a viewer.
    pub(crate) fn as_shown_to(&self, viewer: &Viewer) -> Cow<'_, Self> {
        let mut table = Cow::Borrowed(self);
        let shown = |scene, game: &G| match viewer.referees(scene) {
            true => None,
            false => game.without_hidden(),
        };
        if let Some(game) = shown(self.scene(), &self.game) {
            table.to_mut().game = game;
        }
        for (&scene, parked) in self.parked.iter() {
            if let Some(game) = shown(scene, &parked.game) {
                let parked = Parked {
                    game,
                    ..Parked::clone(parked)
                };
                Arc::make_mut(&mut table.to_mut().parked).insert(scene, Arc::new(parked));
            }
        }
        table
    }

    /// The table as it is where the character that a viewer means is; as it stands, if they mean none.
    pub(crate) fn around_named(&self, name: &str, viewer: &Viewer) -> Cow<'_, Self> {
        let named = self.cast.resolve(name, viewer);
        named.map_or(Cow::Borrowed(self), |who| self.around(who))
    }

    /// The scene in which a seat's lines run when they imply no other: the one that it chose, or else
    /// the first that it referees, or else `main`, unless all its characters that are in play are elsewhere.
    pub fn current_scene(&self, viewer: &Viewer) -> SceneId {
        let refereed = || (viewer.scenes.iter().copied()).find(|&it| self.scenes.get(it).is_some());
        (self.scenes.chosen_by(viewer).or_else(refereed)).unwrap_or_else(|| {
            let own = viewer
                .characters
                .iter()
                .filter_map(|&who| self.cast.anywhere(who));
            let in_play = own.filter(|found| !found.offstage).map(|found| found.scene);
            in_play.min().unwrap_or(SceneId::MAIN)
        })
    }

    /// The scene that a viewer names, or with no name their current one.
    pub fn scene_meant(&self, name: &str, viewer: &Viewer) -> Decided<SceneId> {
        match name {
            "" => Ok(self.current_scene(viewer)),
            name => self.scenes.resolve(name, viewer),
        }
    }

    /// The refusal of a line that names someone in another scene.
    pub(crate) fn not_here(&self, who: CharacterId, viewer: &Viewer) -> Refusal {
        let there = self
            .cast
            .anywhere(who)
            .map_or(SceneId::BENCH, |it| it.scene);
        let [here, there] = [self.scene(), there].map(|id| self.scenes.as_known_to(viewer, id));
        let name = self.name(who);
        let message = format!(
            "{name} is {}, and this line runs {}.",
            self.whereabouts(there),
            self.whereabouts(here)
        );
        let hint = match viewer.referees(self.scene()) && viewer.referees(there) {
            true => "A line plays in one scene. `send NAME --to SCENE` brings them together.",
            false => "A line plays in one scene. Ask the referee to bring them together.",
        };
        let refusal = Refusal::new(Reason::OtherScene, message, hint).with("character", who);
        refusal.with("scene", self.scenes.name(there))
    }

    /// Refuses a player whose character has led their line into a private scene.
    pub(crate) fn is_in_sight_of(&self, viewer: &Viewer) -> Decided {
        if (self.scenes.get(self.scene())).is_none_or(|scene| viewer.knows_of_scene(scene)) {
            return Ok(());
        }
        Err(Refusal::new(
            Reason::OtherScene,
            "Your character is out of play for now.",
            "The referee will bring them back. `sheet` still shows them.",
        ))
    }

    /// `in Docks`, or `on the bench`.
    pub(crate) fn whereabouts(&self, scene: SceneId) -> String {
        match scene {
            SceneId::BENCH => "on the bench".to_owned(),
            scene => format!("in {}", self.scenes.name(scene)),
        }
    }

    /// The scene of a prompt that a seat may answer: the one with this id, or with 0 any. Only an id
    /// finds a claim.
    pub(crate) fn scene_awaiting(&self, seat: &Viewer, id: u32, usual: SceneId) -> Option<SceneId> {
        self.scene_where(seat, id, usual, |seat, prompts, claims| {
            let is_theirs =
                |open: &Prompt| open.character.map_or(seat.referee, |it| seat.acts_for(it));
            (prompts.iter()).any(|open| [0, open.id.0].contains(&id) && is_theirs(open))
                || (claims.numbered(id)).is_some_and(|claim| seat.acts_for(claim.character()))
        })
    }

    /// The scene of a claim that a seat may settle: the one with this id, or with 0 any.
    pub(crate) fn scene_of_claim(&self, seat: &Viewer, id: u32, usual: SceneId) -> Option<SceneId> {
        self.scene_where(seat, id, usual, |seat, _, claims| {
            let is_meant = |claim: &&WaitingClaim| [0, claim.id.0].contains(&id);
            (claims.iter().filter(is_meant)).any(|claim| seat.acts_for(claim.character()))
        })
    }

    /// `usual` is preferred, and a referee's answer is never taken to be for another unless it has an id.
    fn scene_where(
        &self,
        seat: &Viewer,
        id: u32,
        usual: SceneId,
        awaits: impl Fn(&Viewer, &[Prompt], &WaitingClaims) -> bool,
    ) -> Option<SceneId> {
        let shown = (self.scene(), self.prompts.open(), &self.prompts.claims);
        let parked = (self.parked.iter()).map(|(&scene, it)| (scene, &it.prompts[..], &it.claims));
        let allowed = (parked.chain([shown]))
            .filter(|&(scene, ..)| self.scenes.as_known_to(seat, scene) == scene)
            .filter(|&(scene, ..)| scene == usual || id != 0 || !seat.referees(scene));
        let waiting =
            allowed.filter(|&(scene, open, claims)| awaits(&seat.at(scene), open, claims));
        (waiting.map(|(scene, ..)| scene)).min_by_key(|&scene| (scene != usual, scene))
    }

    /// Shows another scene, if there is such a one.
    pub(crate) fn go_to(&mut self, scene: SceneId) {
        if scene == self.scene() || self.scenes.get(scene).is_none() {
            return;
        }
        let here = self.scene();
        let parked = Arc::make_mut(&mut self.parked);
        let mut other = parked
            .remove(&scene)
            .map(Arc::unwrap_or_clone)
            .unwrap_or_default();
        other.game.follow_campaign(&self.game);
        mem::swap(&mut self.game, &mut other.game);
        mem::swap(&mut self.board, &mut other.board);
        Prompts::swap(&mut self.prompts, &mut other.prompts, &mut other.claims);
        parked.insert(here, Arc::new(other));
        Arc::make_mut(&mut self.cast).go_to(scene);
    }

    /// Applies a fact about scenes. It leaves the table showing the same one, if that is still there.
    pub(super) fn restage(&mut self, fact: &Fact) {
        let here = self.scene();
        match fact {
            Fact::SceneOpened(opened) => Arc::make_mut(&mut self.cast).open(SceneId(opened.scene)),
            Fact::SceneClosed(closed) => self.clear(SceneId(closed.scene)),
            Fact::CharacterSent(sent) => self.send(CharacterId(sent.character), SceneId(sent.to)),
            _ => {}
        }
        Arc::make_mut(&mut self.scenes).evolve(fact);
        self.go_to(here);
    }

    fn clear(&mut self, scene: SceneId) {
        // What belongs to the campaign is kept by the scene that is shown.
        self.go_to(match scene {
            SceneId::MAIN => SceneId::BENCH,
            _ => SceneId::MAIN,
        });
        Arc::make_mut(&mut self.parked).remove(&scene);
    }

    fn send(&mut self, who: CharacterId, to: SceneId) {
        let from = self.cast.anywhere(who).map(|found| found.scene);
        let Some(from) = from.filter(|&from| from != to && self.scenes.get(to).is_some()) else {
            return;
        };
        self.go_to(from);
        let there = Arc::make_mut(&mut self.parked).entry(to).or_default();
        self.game.hand_over(who, &mut Arc::make_mut(there).game);
        self.game.forget(who);
        self.board.forget(who.into());
        Arc::make_mut(&mut self.cast).send(who, to, !self.scenes.is_open(to));
    }

    /// Tells the claims in every scene that a seat has changed.
    pub(super) fn reseat_claims(&mut self, fact: &Fact) {
        Arc::make_mut(&mut self.prompts).claims.evolve(fact);
        let others = Arc::make_mut(&mut self.parked).values_mut();
        for other in others.filter(|other| !other.claims.is_empty()) {
            Arc::make_mut(other).claims.evolve(fact);
        }
    }

    /// Applies one of the game's own facts.
    pub(super) fn evolve_game(&mut self, event: &G::Event) {
        if G::is_for_every_scene(event) {
            for other in Arc::make_mut(&mut self.parked).values_mut() {
                let game = &mut Arc::make_mut(other).game;
                game.follow_campaign(&self.game);
                game.evolve(event);
            }
        }
        self.game.evolve(event);
    }

    /// Tells every scene's game that the settings have changed.
    pub(super) fn settings_changed(&mut self) {
        self.game.settings_changed();
        for other in Arc::make_mut(&mut self.parked).values_mut() {
            Arc::make_mut(other).game.settings_changed();
        }
    }
}

/// A time to come on one scene's clock, as far ahead on another's. One that is past is still past.
pub fn on_another_clock(time: u64, now_there: u64, now_here: u64) -> u64 {
    time.saturating_add(now_here).saturating_sub(now_there)
}
