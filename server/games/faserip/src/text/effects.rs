//! Effects and tasks.

use longbox_rules::{CharacterId, Secrecy, Telling};

use super::{detail, headline, rolls};
use crate::Table;
use crate::model::time::TIME;
use crate::proto::Effect;

/// `-2CS, until Round 4`. It names nobody, since whoever times it may be hidden.
pub fn describe(table: &Table, effect: &Effect) -> String {
    let rounds = effect
        .ends_at
        .map(|time| time.saturating_sub(table.game.clock));
    let until = match (rounds, &table.game.fight) {
        (None, _) => "until it is ended".to_owned(),
        (Some(rounds), Some(fight)) => {
            format!("until Round {}", rounds.saturating_add(fight.round.into()))
        }
        (Some(rounds), None) => format!("for {}", TIME.roughly(rounds)),
    };
    let latest = if effect.until_turn_of == 0 {
        ""
    } else {
        " at the latest"
    };
    if let Some(ongoing) = &effect.ongoing {
        return format!("{} damage each Round, {until}", ongoing.points);
    }
    let hidden = if effect.hidden { ", hidden" } else { "" };
    match effect.shift {
        0 => format!("{until}{latest}{hidden}"),
        shift => format!("{}, {until}{latest}{hidden}", rolls::shift(shift)),
    }
}

pub fn started(table: &Table, who: CharacterId, effect: &Effect) -> Telling {
    // An effect's name may be any part of speech, so it gets no verb.
    let busy = if effect.task { " is busy" } else { "" };
    let lead = format!("{}{busy}: {}", table.name(who), effect.name);
    let telling = Telling::headline([who], format!("{lead} ({})", describe(table, effect)));
    match effect.hidden {
        true => telling.seen_by(Secrecy::Referee),
        false => telling
            .seen_by(Secrecy::Sheet(who))
            .or_else(Secrecy::Open, lead),
    }
}

/// An effect that a lasting power leaves.
pub fn left(table: &Table, who: CharacterId, effect: &Effect) -> Telling {
    detail(
        table,
        who,
        format!("{} ({})", effect.name, describe(table, effect)),
    )
    .seen_by(Secrecy::Sheet(who))
    .or_else(Secrecy::Open, &effect.name)
}

/// How an effect came to an end.
#[derive(Clone, Copy)]
pub enum Ending {
    /// A task ran its course.
    Finished,
    /// A task did not.
    Forfeited,
    /// A task was left in another scene.
    LeftBehind,
    /// Anything else.
    Over,
}

pub fn ended(table: &Table, who: CharacterId, effect: &Effect, ending: Ending) -> Telling {
    let name = &effect.name;
    let telling = match ending {
        Ending::Finished => headline(table, who, format_args!("finishes {name}")),
        Ending::Forfeited => headline(table, who, format_args!("gives up {name}")),
        Ending::LeftBehind => headline(table, who, format_args!("leaves, and so gives up {name}")),
        Ending::Over => Telling::headline([who], format!("{}: {name} ends", table.name(who))),
    };
    match effect.hidden {
        true => telling.seen_by(Secrecy::Referee),
        false => telling,
    }
}
