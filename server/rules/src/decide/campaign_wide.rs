//! What commands of the whole campaign have in common: finding the scenes that are busy, and letting
//! time pass in all the others.

use longbox_proto::line;

use super::is_campaign_wide;
use crate::{Checking, Decided, Decision, Game, Reason, Refusal, SceneId, Secrecy, Telling};

impl<G: Game> Checking<'_, G> {
    /// Whether this command concerns the [whole campaign](crate::Scope).
    pub fn reaches_every_scene(&self) -> bool {
        is_campaign_wide::<G>(self.command)
    }

    /// The scene that the command was given in. One of the whole campaign runs in `main` all the same.
    fn given_in(&self) -> SceneId {
        let meant = || self.scene_meant(&self.command.scene, self.author).ok();
        (self.reaches_every_scene().then(meant).flatten()).unwrap_or(self.scene())
    }

    /// The scenes that it reaches, besides the one that it was given in.
    fn others_reached(&self) -> Vec<SceneId> {
        let (mut others, given_in) = (self.scenes_in_use(), self.given_in());
        others.retain(|&scene| scene != given_in && self.reaches_every_scene());
        others
    }

    /// Makes a check in the scene that the command was given in.
    pub fn where_given(&mut self, check: impl FnOnce(&mut Self) -> Decided) -> Decided {
        self.within(self.given_in(), check)
    }

    /// Does something in the scene that the command was given in, and in each other that it reaches.
    pub fn in_each_scene_reached(&mut self, mut step: impl FnMut(&mut Self)) {
        for scene in [self.given_in()].into_iter().chain(self.others_reached()) {
            self.within(scene, &mut step);
        }
    }

    /// Refuses in a fight, and unless forced while any other scene has one.
    pub fn no_fight_anywhere(&mut self) -> Decided {
        self.where_given(|cx| cx.no_fight_is_running())?;
        self.others_reached().into_iter().try_for_each(|scene| {
            self.within(scene, |cx| match cx.game.round() {
                0 => Ok(()),
                _ => cx.unless_forced(fight_in(cx.scenes.name(scene))),
            })
        })
    }

    /// Refuses, unless forced, while a prompt is open in any scene.
    pub fn no_prompt_anywhere(&mut self) -> Decided {
        self.where_given(Self::no_prompt_open)?;
        let mut others = self.others_reached().into_iter();
        others.try_for_each(|scene| self.within(scene, Self::nobody_is_awaited))
    }
}

fn fight_in(scene: &str) -> Refusal {
    Refusal::new(
        Reason::FightRunning,
        format!("A fight is running in {scene}."),
        format!(
            "`fight end --scene {}` ends it. With --force, no time passes there.",
            line::join([scene])
        ),
    )
}

impl<G: Game> Decision<'_, G> {
    /// Has `advance` move the clock of each scene that the command reaches, starting with the one that
    /// it was given in. Any other that is in a fight, or waiting for an answer, keeps its own time.
    ///
    /// `advance` is told whether the calendar moves too. It does so once for the whole campaign, and
    /// otherwise only with the clock of `main`.
    pub fn pass_time(&mut self, mut advance: impl FnMut(&mut Self, bool) -> Decided) -> Decided {
        let moves_calendar = self.scene() == SceneId::MAIN;
        self.visit(self.given_in(), |cx| advance(cx, moves_calendar))?;
        let mut busy = Vec::new();
        for scene in self.others_reached() {
            let is_busy =
                |cx: &mut Checking<G>| cx.game.round() > 0 || cx.prompts.iter().count() > 0;
            match self.within(scene, is_busy) {
                true => busy.push(scene),
                false => self.visit(scene, |cx| advance(cx, false))?,
            }
        }
        for scene in busy {
            self.remark(|table| {
                let name = table.scenes.name(scene);
                let text = format!("No time passes in {name}, where play is under way.");
                Telling::footer([], text).seen_by(Secrecy::HeadReferee)
            });
        }
        Ok(())
    }
}
