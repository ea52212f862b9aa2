//! The referee's own modifiers, which last for a time.

use longbox_rules::verbs::shared::HIDDEN_THING;
use longbox_rules::verbs::{Arg, Asking, Candidate, Reads, Verb, candidate};
use longbox_rules::{CharacterId, Decided, GameCommand, Reason, Refusal, names};

use crate::model::time::{ROUND, TIME};
use crate::proto::{EffectStarted, EndEffect, StartEffect};
use crate::rules::effects;
use crate::{Checking, Decision, ForgottenFutures, Table, text};

pub const MAX_EFFECTS: usize = 20;

const NEW_EFFECT: Arg = Arg::positional("effect", "EFFECT", "What to call it").phrase();
const EFFECT: Arg = Arg::positional("effect", "EFFECT", "Which effect")
    .one_from(running)
    .phrase();
const ON: Arg = Arg::flag("on", "NAME", "Who it is on")
    .character()
    .required();
pub const MODIFIER: Arg<i32> = Arg::flag(
    "modifier",
    "N",
    "What it adds to their tasks and hit rolls",
)
.between("The modifier", -20, 20);
const ROUNDS: Arg<u32> = Arg::flag(
    "rounds",
    "N",
    "How long it lasts, counting this one; otherwise until it is ended",
)
.between("The time", 1, (TIME.longest / ROUND) as i64);

pub const START: Verb = Verb {
    name: "effect start",
    arguments: &[NEW_EFFECT.parameter],
    flags: &[
        ON.parameter,
        MODIFIER.parameter,
        ROUNDS.parameter,
        HIDDEN_THING.parameter,
    ],
    summary: "Put a modifier of your own on someone",
    example: "effect start dazzled --on Fred --modifier -2 --rounds 3",
    reads: Reads::Command(|words| {
        let (character, modifier) = (words.required(&ON)?, words.value(&MODIFIER)?);
        let seconds = words
            .has(&ROUNDS)
            .then(|| TIME.read(&words.text(&ROUNDS), ""))
            .transpose();
        let seconds = seconds
            .map_err(|refusal| ROUNDS.blame(refusal))?
            .unwrap_or(0);
        Ok(StartEffect {
            character,
            name: words.text(&NEW_EFFECT),
            modifier,
            seconds,
            hidden: words.has(&HIDDEN_THING),
        }
        .into())
    }),
};

pub const END: Verb = Verb {
    name: "effect end",
    arguments: &[EFFECT.parameter],
    flags: &[ON.parameter],
    summary: "End an effect early",
    example: "effect end dazzled --on Fred",
    reads: Reads::Command(|words| {
        Ok(EndEffect {
            character: words.required(&ON)?,
            name: words.text(&EFFECT),
        }
        .into())
    }),
};

/// The effects on everyone whose sheet the viewer may see, since the line names its character last.
fn running(asking: &Asking) -> Option<Vec<Candidate>> {
    let table: &Table = asking.table()?;
    let shown = table
        .cast
        .iter()
        .filter(|found| table.shows_sheet(asking.viewer, found.id));
    let effects = shown.flat_map(|found| {
        let names = table.game.character(found.id).effects.keys();
        names.map(|name| candidate(name, format!("on {}", found.name)))
    });
    Some(effects.collect())
}

impl GameCommand<ForgottenFutures> for StartEffect {
    type Plan<'a> = EffectStarted;

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let (who, name) = (
            cx.character(&self.character)?,
            names::fold(&names::checked_name("effect", &self.name)?),
        );
        let modifier = MODIFIER.checked(self.modifier)?;
        Refusal::unless_within(
            "The number of effects",
            cx.game.character(who).effects.len() + 1,
            1,
            MAX_EFFECTS,
        )?;
        // It would replace the one that the players know of, and they would not be told.
        let namesake = cx.game.character(who).effects.get(&name);
        if self.hidden && namesake.is_some_and(|it| !it.hidden) {
            return Err(Refusal::new(
                Reason::NameTaken,
                format!("{} already has `{name}`, for all to see.", cx.name(who)),
                "Call this something else, or `effect end` that first.",
            ));
        }
        let ends_at = match self.seconds {
            0 => None,
            seconds => Some(
                cx.game
                    .clock
                    .saturating_add(TIME.checked(seconds.into())?.into()),
            ),
        };
        Ok(EffectStarted {
            character: who.0,
            name,
            modifier,
            ends_at,
            ongoing: None,
            hidden: self.hidden,
        })
    }

    fn apply(&self, started: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        cx.record(started.clone(), |table| {
            text::effects::started(table, &started)
        });
        Ok(())
    }
}

impl GameCommand<ForgottenFutures> for EndEffect {
    type Plan<'a> = (CharacterId, String);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let who = cx.character(&self.character)?;
        let running = cx
            .game
            .character(who)
            .effects
            .keys()
            .map(|name| (name, name.clone()));
        let name = names::pick("effect", &self.name, running)?;
        Ok((who, name))
    }

    fn apply(&self, (who, name): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        effects::end(cx, who, &name);
        Ok(())
    }
}
