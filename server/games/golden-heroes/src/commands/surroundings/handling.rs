//! The `push`, `lift` and `put-down` commands (GH-STRIKE-11, GH-STRIKE-12).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, Piece, Refusal};

use crate::model::frames::Frames;
use crate::model::sizes::Size;
use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::{Handling, LiftObject, Object, PushObject, PutDown, Stat};
use crate::rules::claims;
use crate::rules::movement::carrying;
use crate::rules::reach;
use crate::rules::surroundings::{handling, objects};
use crate::rules::time::turn;
use crate::stats::derive::Stats;
use crate::stats::hooks::bars::Deed;
use crate::stats::time::When;
use crate::stats::{candidates, loads, surroundings};
use crate::{forbidden, text};

pub const CHARACTER: Arg = Arg::positional("character", "NAME", "Who does it").character();
pub const HANDLER: Arg = CHARACTER.phrase();
pub const OBJECT: Arg = Arg::positional(
    "object",
    "OBJECT",
    "An object in the scene, a Size, a weight or a thing such as car",
)
.object(candidates::objects)
.phrase();
const ROLLS: Arg<bool> = Arg::switch(
    "rolls",
    "It is free to roll, so half the Strength shifts it",
);

pub const PUSH: Verb = Verb {
    name: "push",
    arguments: &[CHARACTER.parameter, OBJECT.parameter],
    flags: &[ROLLS.parameter],
    summary: "Shove an object aside or, with more Strength, start pushing it along",
    example: "push Ironclad car --rolls",
    reads: Reads::Command(|words| {
        let order = PushObject {
            character: words.text(&CHARACTER),
            object: words.text(&OBJECT),
            free_rolling: words.has(&ROLLS),
        };
        Ok(order.into())
    }),
};

pub const LIFT: Verb = Verb {
    name: "lift",
    arguments: &[CHARACTER.parameter, OBJECT.parameter],
    flags: &[],
    summary: "Pick up an object, to carry it, throw it or shelter behind it",
    example: "lift Ironclad safe",
    reads: Reads::Command(|words| {
        let (character, object) = (words.text(&CHARACTER), words.text(&OBJECT));
        Ok(LiftObject { character, object }.into())
    }),
};

pub const PUT_DOWN: Verb = Verb {
    name: "put-down",
    arguments: &[HANDLER.parameter],
    flags: &[],
    summary: "Stop carrying, pushing or driving an object",
    example: "put-down Ironclad",
    reads: Reads::Command(|words| {
        let character = words.text(&HANDLER);
        Ok(PutDown { character }.into())
    }),
};

/// A push or a lift whose Frame is spent.
pub struct Exertion {
    who: CharacterId,
    object: Object,
    when: When,
}

impl Exertion {
    fn begin(
        cx: &mut Checking,
        who: CharacterId,
        object: Object,
        objection: Option<Refusal>,
    ) -> Decided<Self> {
        cx.claim(who, |_, made| claims::object(&object, made));
        let when = turn::act(cx, who, Deed::Handle, Frames::ONE)?;
        let unreached = reach::objection(cx, who, Piece::Object(object.id), "GH-STRIKE-11");
        for objection in objection.into_iter().chain(unreached) {
            cx.unless_forced(objection)?;
        }
        Ok(Self { who, object, when })
    }

    /// `does` is given the object's name.
    fn announce(&self, cx: &mut Checking, does: fn(&str) -> String) {
        cx.remark(|table| {
            text::objects::deed(table, self.who, &does(&self.object.name), self.when)
        });
    }
}

impl GameCommand<GoldenHeroes> for PushObject {
    /// The push, and whether they are strong enough to go on pushing.
    type Plan<'a> = (Exertion, bool);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        objects::check_in_sight(cx, &self.object)?;
        let object = surroundings::find_for(cx, who, &self.object)?;
        let pusher = Stats::of(cx, who);
        let along = surroundings::size(&object)
            .is_some_and(|size| pusher.get(Stat::Hauling) >= size.to_lift());
        let needs = |size: Size| match self.free_rolling {
            true => (size.to_push() + 1) / 2,
            false => size.to_push(),
        };
        let objection = loads::too_weak(
            pusher,
            Stat::Hauling,
            &object,
            "GH-STRIKE-11",
            "push",
            needs,
        );
        let push = Exertion::begin(cx, who, object, objection)?;
        cx.claim(who, |_, made| {
            made.helping(self.free_rolling, "it is free to roll")
        });
        if along {
            objects::check_room(cx, &push.object)?;
        }
        Ok((push, along))
    }

    fn apply(&self, (push, along): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        if !along {
            push.announce(cx, |object| format!("shoves the {object} aside"));
            carrying::shove(cx, push.who, &push.object);
            return Ok(());
        }
        push.announce(cx, |object| format!("starts pushing the {object} along"));
        handling::take_hold(cx, push.who, push.object, Handling::Pushing).map(drop)
    }
}

impl GameCommand<GoldenHeroes> for LiftObject {
    type Plan<'a> = Exertion;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        objects::check_in_sight(cx, &self.object)?;
        let object = surroundings::find_for(cx, who, &self.object)?;
        objects::check_room(cx, &object)?;
        let objection = handling::too_heavy_to_lift(Stats::of(cx, who), &object);
        Exertion::begin(cx, who, object, objection)
    }

    fn apply(&self, lift: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        lift.announce(cx, |object| format!("lifts the {object}"));
        handling::take_hold(cx, lift.who, lift.object, Handling::Carrying).map(drop)
    }
}

impl GameCommand<GoldenHeroes> for PutDown {
    type Plan<'a> = CharacterId;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        if cx.game.surroundings.handled_by(who).is_none() {
            let message = format!("{} has hold of no object.", cx.name(who));
            return Err(forbidden("GH-STRIKE-12", message, "`lift` picks one up."));
        }
        cx.no_prompt_open()?;
        Ok(who)
    }

    fn apply(&self, who: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        handling::let_go(cx, who);
        Ok(())
    }
}
