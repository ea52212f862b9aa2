//! The `drop` command.

use std::collections::BTreeSet;

use longbox_rules::verbs::{Arg, Asking, Candidate, Choice, Reads, Verb, candidate};
use longbox_rules::{CharacterId, Decided, GameCommand, Issuer, names};

use crate::model::{Checking, Decision, GoldenHeroes, Table};
use crate::proto::{Effect, ReleaseEffect};
use crate::rules::effects;

const CHARACTER: Arg = Arg::positional("character", "NAME", "Who is keeping it up").character();
const EFFECT: Arg = Arg::positional("effect", "EFFECT", "What they stop keeping up")
    .one_from(kept_up)
    .phrase();

pub const RELEASE: Verb = Verb {
    name: "drop",
    arguments: &[CHARACTER.parameter, EFFECT.parameter],
    flags: &[],
    summary: "Stop keeping up a spell or another effect of your own, at no cost",
    example: "drop Sibyl mystic wall",
    reads: Reads::Command(|words| {
        let (character, name) = (words.text(&CHARACTER), words.text(&EFFECT));
        Ok(ReleaseEffect { character, name }.into())
    }),
};

/// The effects that a character is keeping up.
fn kept_by(table: &Table, who: CharacterId) -> impl Iterator<Item = &Effect> {
    let all = table.game.effects.values().map(AsRef::as_ref);
    all.filter(move |effect: &&Effect| effect.source == who.0 && effect.upkeep.is_some())
}

fn names_kept_by(table: &Table, who: CharacterId) -> BTreeSet<&str> {
    kept_by(table, who)
        .map(|effect| effect.name.as_str())
        .collect()
}

fn kept_up(asking: &Asking) -> Option<Vec<Candidate>> {
    let kept = names_kept_by(asking.table()?, asking.subject?);
    Some(kept.into_iter().map(|name| candidate(name, "")).collect())
}

impl GameCommand<GoldenHeroes> for ReleaseEffect {
    type Plan<'a> = (CharacterId, String);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<Self::Plan<'_>> {
        let who = cx.character(&self.character)?;
        let kept = kept_by(cx, who).map(|effect| (&effect.name, &effect.name));
        let name = names::pick("effect being kept up called", &self.name, kept)?;
        Ok((who, name.clone()))
    }

    fn apply(&self, (who, name): Self::Plan<'_>, cx: &mut Decision) -> Decided {
        effects::end_those(cx, |effect| {
            effect.source == who.0 && effect.upkeep.is_some() && effect.name == name
        });
        Ok(())
    }
}

pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let choices = names_kept_by(table, who).into_iter().map(|name| {
        Choice::of(&RELEASE, "Stop keeping it up")
            .with(&CHARACTER, table.name(who))
            .with(&EFFECT, name)
    });
    choices.collect()
}
