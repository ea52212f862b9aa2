//! The `drop` command.

use longbox_proto::line;
use longbox_proto::v1::Choice;
use longbox_rules::language::{Reads, Verb};
use longbox_rules::{CharacterId, Decided, names};

use crate::model::{Decision, Table};
use crate::proto::{Effect, ReleaseEffect};
use crate::rules::effects;

pub const RELEASE: Verb = Verb {
    name: "drop",
    takes: "NAME EFFECT...",
    flags: &[],
    summary: "Stop keeping up a spell or another effect of your own, at no cost",
    example: "drop Sibyl shield",
    reads: Reads::Command(|words| {
        Ok(ReleaseEffect {
            character: words.argument(0),
            name: words.rest(1),
        }
        .into())
    }),
};

/// The effects that a character is keeping up.
fn kept_by(table: &Table, who: CharacterId) -> impl Iterator<Item = &Effect> {
    let all = table.game.effects.values().map(AsRef::as_ref);
    all.filter(move |effect: &&Effect| effect.source == who.0 && effect.upkeep.is_some())
}

pub fn decide_release(cx: &mut Decision, order: &ReleaseEffect) -> Decided {
    let who = cx.character(&order.character)?;
    let kept = kept_by(cx, who).map(|effect| (&effect.name, effect.name.clone()));
    let name = names::choose("effect being kept up called", &order.name, kept)?;
    effects::end_those(cx, |effect| {
        effect.source == who.0 && effect.upkeep.is_some() && effect.name == name
    });
    Ok(())
}

pub fn choices(table: &Table, who: CharacterId) -> Vec<Choice> {
    let kept: std::collections::BTreeSet<&str> = kept_by(table, who)
        .map(|effect| effect.name.as_str())
        .collect();
    let choices = kept.into_iter().map(|name| Choice {
        command: None,
        line: line::join(["drop", table.name(who), name]),
        description: "Stop keeping it up".to_owned(),
        cost: String::new(),
    });
    choices.collect()
}
