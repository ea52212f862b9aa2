//! Which scene a command runs in, and visiting others from there.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Autoplay, Command, FightClosed, FightOpened, autoplay::Who};

use super::several::first_of;
use super::verdicts::{is_a_denial, is_named_a_verdict};
use crate::{
    AnyCommand, Character, CharacterId, Checking, Decided, Decision, Game, Reason, Refusal,
    SceneId, Scope, Table, Telling, Viewer,
};

/// Whether a command concerns the whole campaign, whichever scene it is given in.
pub(crate) fn is_campaign_wide<G: Game>(command: &Command) -> bool {
    match command.action.as_ref().and_then(scope_of::<G>) {
        Some(Scope::Campaign) => true,
        Some(Scope::CampaignUnlessTold) => command.scene.is_empty(),
        Some(Scope::Scene) | None => false,
    }
}

fn scope_of<G: Game>(action: &Action) -> Option<Scope> {
    match action {
        Action::ChangeSetting(_) => Some(Scope::Campaign),
        Action::Several(several) => scope_of::<G>(first_of(several)?),
        _ => G::command(action).map(AnyCommand::scope),
    }
}

/// The character who decides where a command runs.
pub(super) fn first_named<G: Game>(action: &Action) -> Option<&str> {
    match action {
        Action::RemoveCharacter(it) => Some(&it.character),
        Action::CopyCharacter(it) => Some(&it.character),
        Action::RenameCharacter(it) => Some(&it.character),
        Action::SetPortrait(it) => Some(&it.character),
        Action::Map(it) => super::map::first_named(it),
        Action::SetField(it) => Some(&it.character),
        Action::Speak(it) => Some(&it.speaker),
        Action::Answer(it) => Some(&it.character),
        Action::GiveStandingOrders(it) => Some(&it.character),
        Action::Queue(it) => Some(&it.character),
        Action::ShareIdentity(it) => Some(&it.character),
        Action::Autoplay(Autoplay {
            who: Some(Who::Character(name)),
        }) => Some(name),
        Action::Several(several) => first_named::<G>(first_of(several)?),
        _ => G::command(action)?.first_named(),
    }
}

impl<G: Game> Table<G> {
    /// Gives `play` the table as it is where a command runs. `play` may be called twice, if it refuses.
    pub(crate) fn where_it_runs<T>(
        &self,
        usual: SceneId,
        author: &Viewer,
        command: &Command,
        mut play: impl FnMut(&Self) -> Decided<T>,
    ) -> Decided<T> {
        let is_told = !command.scene.is_empty();
        let usual = match is_told {
            true => self.scenes.resolve(&command.scene, author)?,
            false => usual,
        };
        let action = command.action.as_ref();
        if is_campaign_wide::<G>(command) {
            return play(&self.in_scene(SceneId::MAIN));
        }
        if is_told {
            return play(&self.in_scene(usual));
        }
        if let Some(implied) = action.and_then(|it| self.implied_scene(author, it, usual)) {
            return play(&self.in_scene(implied));
        }
        // A command need not say whom it names first: it is refused for that name, before any die.
        play(&self.in_scene(usual)).or_else(|refusal| {
            let named = refusal
                .fact("character")
                .filter(|_| refusal.reason == Reason::OtherScene);
            match named.and_then(|id| self.cast.resolve(id, author).ok()) {
                Some(who) => play(&self.around(who)),
                None => Err(refusal),
            }
        })
    }

    /// The seat's one character, if the action is for someone and does not say whom.
    pub(super) fn implied_actor(&self, author: &Viewer, action: &Action) -> Option<&Character> {
        first_named::<G>(action).filter(|name| name.is_empty())?;
        self.cast.only_character_of(author)
    }

    fn implied_scene(&self, author: &Viewer, action: &Action, usual: SceneId) -> Option<SceneId> {
        if self.cast.is_all_in(usual) {
            return Some(usual);
        }
        // In a denial, a word that is no whole name starts the reason.
        let is_a_reason = |word: &str| {
            matches!(action, Action::Answer(answer) if is_a_denial(answer))
                && !word.starts_with('@')
                && self.cast.named(word).is_none()
        };
        let named = first_named::<G>(action).filter(|name| !name.is_empty() && !is_a_reason(name));
        let scene_of = |name| {
            let group = self.in_scene(usual).cast.resolve_group(name, author).ok()?;
            Some(self.cast.anywhere(*group.first()?)?.scene)
        };
        named.and_then(scene_of).or_else(|| match action {
            Action::Answer(answer) if is_named_a_verdict(answer) => {
                self.scene_of_claim(author, answer.prompt, usual)
            }
            Action::Answer(answer) => self.scene_awaiting(author, answer.prompt, usual),
            // A player whose character is on the bench still talks to the table.
            Action::Speak(_) => None,
            _ => Some(self.implied_actor(author, action)?.scene)
                .filter(|&scene| self.scenes.as_known_to(author, scene) == scene),
        })
    }
}

impl<G: Game> Checking<'_, G> {
    /// Does something where a character is, for a command that reaches every scene.
    pub fn beside<T>(&mut self, who: CharacterId, step: impl FnOnce(&mut Self) -> T) -> T {
        let found = self.cast.anywhere(who);
        self.within(found.map_or(self.scene(), |found| found.scene), step)
    }

    /// Does something in any scene. Unlike a [`visit`](Decision::visit), nothing follows from it there.
    pub(super) fn within<T>(&mut self, scene: SceneId, step: impl FnOnce(&mut Self) -> T) -> T {
        let here = self.scene();
        self.table.go_to(scene);
        let result = step(self);
        self.table.go_to(here);
        result
    }

    pub(super) fn no_fight_on_the_bench(&self) -> Decided {
        if self.scene() != SceneId::BENCH {
            return Ok(());
        }
        Err(Refusal::new(
            Reason::BadUsage,
            "Nobody fights on the bench.",
            "`enter NAME` brings someone into a scene.",
        ))
    }

    /// Says that a fight has begun or ended, in the same way for every game, so that any client can
    /// find one in the log.
    pub(super) fn mark_fight(&mut self, round_before: u32) {
        match (round_before, self.game.round()) {
            (0, 1..) => {
                self.warn_of_the_unplaced(self.cast.ids());
                self.record(FightOpened {}, |_| {
                    Telling::bookkeeping([], "a fight begins")
                });
            }
            (1.., 0) => self.record(FightClosed {}, |_| {
                Telling::bookkeeping([], "the fight is over")
            }),
            _ => {}
        }
    }
}

impl<G: Game> Decision<'_, G> {
    /// Plays a step in any scene, with all that follows from it there.
    pub fn visit<T>(
        &mut self,
        scene: SceneId,
        step: impl FnOnce(&mut Self) -> Decided<T>,
    ) -> Decided<T> {
        let here = self.scene();
        if scene == here {
            return step(self);
        }
        self.table.go_to(scene);
        let (round, first_new) = (self.game.round(), self.prompts.next_id());
        let result = step(self)?;
        self.settle(first_new)?;
        let command = self.command;
        if let Some(action) = &command.action {
            self.drop_overtaken_claims(action);
        }
        self.mark_fight(round);
        self.table.go_to(here);
        Ok(result)
    }

    /// Plays a step where a character is.
    pub fn visit_character<T>(
        &mut self,
        who: CharacterId,
        step: impl FnOnce(&mut Self) -> Decided<T>,
    ) -> Decided<T> {
        let found = self.cast.anywhere(who);
        self.visit(found.map_or(self.scene(), |found| found.scene), step)
    }

    /// Plays a step in each scene, and on the bench if anyone is there.
    pub fn visit_every_scene(&mut self, mut step: impl FnMut(&mut Self) -> Decided) -> Decided {
        (self.scenes_in_use().into_iter()).try_for_each(|scene| self.visit(scene, &mut step))
    }
}
