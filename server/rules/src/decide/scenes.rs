//! Making, opening, choosing and closing scenes.

use longbox_proto::v1::{NewScene, SceneClosed, SceneCreated, SceneOpened, SceneUsed};

use super::confinement::REACH_ELSEWHERE;
use crate::{Checking, Decided, Decision, Game, Reason, Refusal, SceneId, Secrecy, Telling, names};

/// The most scenes at once, besides `main`.
const MAX_SCENES: usize = 200;

impl<G: Game> Checking<'_, G> {
    pub(super) fn new_scene(&mut self, order: &NewScene) -> Decided {
        let name = names::checked_name("scene", &order.name)?;
        if self
            .scenes
            .iter()
            .any(|it| names::fold(&it.name) == names::fold(&name))
        {
            return Err(Refusal::new(
                Reason::NameTaken,
                format!("There is already a scene called {}.", names::shown(&name)),
                "Choose another name, or `scene close` that one.",
            ));
        }
        if self
            .scenes
            .iter()
            .filter(|it| it.id > SceneId::BENCH)
            .count()
            == MAX_SCENES
        {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                format!("A campaign holds at most {MAX_SCENES} scenes besides main."),
                "`scene close` those that are over.",
            ));
        }
        let (id, private) = (self.scenes.next_id(), order.private);
        let telling = match private {
            true => Telling::headline([], format!("New scene, in private: {name}"))
                .seen_by(Secrecy::Referee),
            false => Telling::headline([], format!("New scene: {name}")),
        };
        let created = SceneCreated {
            scene: id.0,
            name,
            private,
        };
        self.in_main(|cx| cx.record(created, |_| telling));
        // The scene did not exist to be told in.
        if let Some(told) = self.told.last_mut() {
            told.event.scene_id = id.0;
        }
        Ok(())
    }

    pub(super) fn use_scene(&mut self, name: &str) -> Decided {
        let scene = self.scene_for_play(name)?;
        let seat = self.author.seat;
        let text = format!("{} is now in {}", self.author.name, self.scenes.name(scene));
        let telling = Telling::headline([], text).seen_by(Secrecy::Seat(seat));
        self.in_main(|cx| {
            cx.record(
                SceneUsed {
                    seat,
                    scene: scene.0,
                },
                |_| telling,
            )
        });
        Ok(())
    }

    fn in_main(&mut self, step: impl FnOnce(&mut Self)) {
        self.within(SceneId::MAIN, step);
    }

    /// The scene that the author means, which must not be the bench. With no name, this one.
    fn scene_for_play(&self, name: &str) -> Decided<SceneId> {
        let scene = match name {
            "" => self.scene(),
            name => self.scenes.resolve(name, self.author)?,
        };
        if scene != SceneId::BENCH {
            return Ok(scene);
        }
        Err(Refusal::bad_value(
            "The bench is not a scene.",
            "`enter NAME` brings someone off it, and `status --scene bench` shows who is there.",
        ))
    }
}

impl<G: Game> Decision<'_, G> {
    pub(super) fn open_scene(&mut self, name: &str) -> Decided {
        let scene = self.scene_for_play(name)?;
        self.author.referee_of(scene, REACH_ELSEWHERE)?;
        let name = self.scenes.name(scene).to_owned();
        if self.scenes.is_open(scene) {
            return Err(Refusal::new(
                Reason::NothingToChange,
                format!("{name} is already open."),
                "`scenes` shows which are private.",
            ));
        }
        self.visit(scene, |cx| {
            let text = format!("The scene opens: {name}");
            let opened = SceneOpened {
                scene: scene.0,
                name,
            };
            // It is told to everyone because it has happened, unlike any other fact.
            cx.table.apply_fact(opened.clone().into());
            cx.record(opened, |_| Telling::headline([], text));
            cx.cast
                .ids()
                .into_iter()
                .for_each(|who| cx.come_into_view(who));
            if cx.game.round() > 0 {
                cx.mark_fight(0);
            }
            Ok(())
        })
    }

    pub(super) fn close_scene(&mut self, name: &str) -> Decided {
        let scene = self.scene_for_play(name)?;
        self.author.referee_of(scene, REACH_ELSEWHERE)?;
        let here = self.scene();
        // Not a visit, since nothing will be left there to settle.
        self.table.go_to(scene);
        self.nobody_is_awaited()?;
        let text = match scene {
            SceneId::MAIN => "The main scene is cleared".to_owned(),
            _ => format!("The scene closes: {}", self.scenes.name(scene)),
        };
        self.remark(|_| Telling::headline([], text));
        if let round @ 1.. = self.game.round() {
            G::end_fight(self)?;
            self.settle(self.prompts.next_id())?;
            self.mark_fight(round);
        }
        let everyone = self.cast.ids();
        self.send_from_here(&everyone, SceneId::BENCH, false)?;
        if !everyone.is_empty() {
            let text = "`enter NAME` or `send NAME --to SCENE` brings someone back into play.";
            self.remark(|_| Telling::footer([], text).seen_by(Secrecy::Referee));
        }
        if self.board.map().is_some() {
            let text =
                "Its map goes too. To keep that, `undo`, and `map copy` it to another scene.";
            self.remark(|_| Telling::footer([], text).seen_by(Secrecy::Referee));
        }
        self.withdraw(|_| true);
        self.record(SceneClosed { scene: scene.0 }, |_| {
            Telling::bookkeeping([], "its objects and effects are dropped")
        });
        self.table.go_to(here);
        Ok(())
    }
}
