//! The `effect start` and `effect end` commands.

use longbox_proto::v1::command::Action;
use longbox_rules::verbs::shared::HIDDEN_THING;
use longbox_rules::verbs::{Arg, Reads, Verb, Words};
use longbox_rules::{Decided, GameCommand, Reason, Refusal, UNEXPLAINED, names};

use crate::commands::modifiers::{self, MAX_MODIFIERS};
use crate::model::{Checking, Decision, GoldenHeroes, character};
use crate::proto::{Effect, EndEffect, StartEffect};
use crate::rules::effects::{end_those, start};
use crate::rules::time::clock;
use crate::stats::{effects, powers, registry};

/// With these limits, no sum of modifiers can overflow.
pub const MAX_EFFECTS: usize = 1000;

const LABEL: Arg = Arg::positional("effect", "LABEL", "What the effect is called").phrase();
const ON: Arg = Arg::flag("on", "NAME", "Who is under it; without this, everyone").character();
const FROM: Arg = Arg::flag("from", "NAME", "Who caused it").character();
const MODIFIER: Arg = Arg::flag("modifier", "STAT:N", "Add N to a stat, as in strike:-2")
    .compound()
    .repeated()
    .commas();
const DISABLE: Arg = Arg::flag("disable", "POWER", "Stop a power from working")
    .one_of(|| registry::POWERS.iter().map(|power| power.key).collect())
    .repeated()
    .commas();
const ROUNDS: Arg<u32> = Arg::flag("rounds", "N", "How long it lasts, counting this Round")
    .between("The Rounds", 1, 1000);

pub const START: Verb = Verb {
    name: "effect start",
    arguments: &[LABEL.parameter],
    flags: &[
        ON.parameter,
        FROM.parameter,
        MODIFIER.parameter,
        DISABLE.parameter,
        ROUNDS.parameter,
        HIDDEN_THING.parameter,
    ],
    summary: "Change someone's figures, or everyone's, for a time",
    example: "effect start dazzled --on Stalker --modifier strike:-2 --rounds 3",
    reads: Reads::Command(read_start),
};

pub const END: Verb = Verb {
    name: "effect end",
    arguments: &[LABEL.parameter],
    flags: &[ON.parameter],
    summary: "End an effect now",
    example: "effect end dazzled --on Stalker",
    reads: Reads::Command(|words| {
        let (name, character) = (words.text(&LABEL), words.text(&ON));
        Ok(EndEffect { name, character }.into())
    }),
};

fn read_start(words: &Words) -> Decided<Action> {
    let order = StartEffect {
        name: words.text(&LABEL),
        character: words.text(&ON),
        source: words.text(&FROM),
        modifiers: modifiers::read_modifiers(words, words.texts(&MODIFIER))?,
        disabled_powers: words.texts(&DISABLE),
        rounds: words.get(&ROUNDS)?,
        hidden: words.has(&HIDDEN_THING),
    };
    Ok(order.into())
}

impl GameCommand<GoldenHeroes> for StartEffect {
    type Plan<'a> = Effect;

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        check_room_for(cx, 1)?;
        let name = names::checked_name("effect", &self.name)?;
        let count = self.modifiers.len() + self.disabled_powers.len();
        Refusal::unless_within("The number of changes", count, 0, MAX_MODIFIERS)?;
        let rounds = self
            .rounds
            .map(|rounds| ROUNDS.checked(rounds))
            .transpose()?;
        let term = if self.hidden { UNEXPLAINED } else { &name };
        let effect = Effect {
            character: id_or_nobody(cx, &self.character)?,
            source: id_or_nobody(cx, &self.source)?,
            modifiers: modifiers::checked_modifiers(term, &self.modifiers)?,
            disabled_powers: (self.disabled_powers.iter())
                .map(|key| Ok(powers::choose(key)?.key.to_owned()))
                .collect::<Decided<_>>()?,
            ends_at: rounds.map(|rounds| clock::after(cx, rounds)),
            namesake: effects::is_a_plain_key(&name),
            name,
            hidden: self.hidden,
            ..Effect::default()
        };
        Ok(effect)
    }

    fn apply(&self, effect: Self::Plan<'_>, cx: &mut Decision) -> Decided {
        start(cx, effect);
        Ok(())
    }
}

impl GameCommand<GoldenHeroes> for EndEffect {
    type Plan<'a> = (u32, String);

    fn check<'a>(&'a self, cx: &mut Checking) -> Decided<Self::Plan<'a>> {
        let character = id_or_nobody(cx, &self.character)?;
        let running = effects::on(cx, character::somebody(character));
        let keywords = running.map(|effect| (&effect.name, names::key(&effect.name)));
        let key = names::pick("such effect there as", &self.name, keywords)?;
        Ok((character, key))
    }

    fn apply(&self, (character, key): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        end_those(cx, |effect| {
            effect.character == character && !effect.memory && names::key(&effect.name) == key
        });
        Ok(())
    }
}

pub fn check_room_for(cx: &Checking, more: usize) -> Decided {
    if cx.game.effects.len() + more <= MAX_EFFECTS {
        return Ok(());
    }
    let message = format!("At most {MAX_EFFECTS} effects can run at once.");
    let hint = "`effect end` those that no longer matter.";
    Err(Refusal::new(Reason::LimitExceeded, message, hint))
}

fn id_or_nobody(cx: &Checking, name: &str) -> Decided<u32> {
    match name {
        "" => Ok(0),
        name => Ok(cx.character(name)?.0),
    }
}
