//! What stays on a character for a time: the referee's effects, and hazards that rise.

use longbox_rules::{CharacterId, Secrecy, Telling, Vitals};

use super::time;
use crate::Table;
use crate::proto::EffectStarted;

pub fn started(table: &Table, effect: &EffectStarted) -> Telling {
    let who = CharacterId(effect.character);
    // An effect's name may be any part of speech, so it gets no verb.
    let lead = format!("{}: {}", table.name(who), effect.name);
    let until = effect.ends_at.map_or(String::new(), |end| {
        format!("; it ends {}", time::when(table, end))
    });
    let text = format!("{lead} ({}{until}{})", does(effect), if_hidden(effect));
    let telling = Telling::headline([who], text);
    match effect.hidden {
        true => telling.seen_by(Secrecy::Referee),
        false => telling
            .seen_by(Secrecy::Sheet(who))
            .or_else(Secrecy::Open, lead),
    }
}

fn if_hidden(effect: &EffectStarted) -> &'static str {
    if effect.hidden { "; hidden" } else { "" }
}

fn does(effect: &EffectStarted) -> String {
    match &effect.ongoing {
        Some(ongoing) => format!("Effect {} each round", ongoing.effect),
        None => format!("{:+}", effect.modifier),
    }
}

pub fn exposed(table: &Table, who: CharacterId, effect: i32, due: u64) -> Telling {
    let text = format!(
        "Effect {effect} {}, unless they are rescued",
        time::when(table, due)
    );
    Telling::detail([who], "next", text).seen_by(Secrecy::Sheet(who))
}

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    let character = table.game.character(who);
    for exposure in character.exposures.values() {
        vitals.condition(
            &exposure.kind,
            format!(
                "Effect {} {}",
                exposure.effect,
                time::when(table, exposure.due)
            ),
        );
    }
    for effect in character.effects.values() {
        let until = effect
            .ends_at
            .map_or("when the referee says".to_owned(), |time| {
                time::when(table, time)
            });
        vitals.condition(
            &effect.name,
            format!("{}; ends {until}{}", does(effect), if_hidden(effect)),
        );
    }
}
