//! Effects and force fields, in words.

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::model::Table;
use crate::model::character::somebody;
use crate::model::frames::Frames;
use crate::proto::{Dose, Effect, ForceField, ForceFieldKind, Modifier};
use crate::stats::effects;
use crate::text::time;

/// An effect's start: as a detail of whatever caused it, or else as a headline.
pub fn started(table: &Table, effect: &Effect, is_detail: bool) -> Telling {
    let bearer = somebody(effect.character);
    if let Some(who) = bearer.filter(|_| effect.memory) {
        return remembered(who, &effect.name);
    }
    let about = bearer.into_iter().chain(somebody(effect.source));
    let text = format!("{} ({})", effect.name, describe(table, effect));
    let telling = news(table, about, bearer, &text, is_detail);
    let Some(who) = bearer.filter(|_| !effect.hidden) else {
        return telling.seen_by(secrecy(effect));
    };
    let brief = if is_detail {
        effect.name.clone()
    } else {
        format!("{}: {}", table.name(who), effect.name)
    };
    telling
        .seen_by(Secrecy::Sheet(who))
        .or_else(secrecy(effect), brief)
}

/// An effect's end, told as its start is.
pub fn ended(table: &Table, effect: &Effect, how: &str, is_detail: bool) -> Telling {
    let (bearer, text) = (somebody(effect.character), format!("{} {how}", effect.name));
    match bearer {
        Some(who) if effect.memory => remembered(who, &text),
        _ => news(table, bearer, bearer, &text, is_detail).seen_by(secrecy(effect)),
    }
}

/// A change to what a rule remembers.
pub fn remembered(who: CharacterId, text: &str) -> Telling {
    Telling::bookkeeping([who], text).seen_by(Secrecy::Referee)
}

/// Who knows that an effect is running.
fn secrecy(effect: &Effect) -> Secrecy {
    if effect.hidden {
        return Secrecy::Referee;
    }
    somebody(effect.character)
        .filter(|_| effect.unseen)
        .map_or(Secrecy::Open, Secrecy::Sheet)
}

fn news(
    table: &Table,
    about: impl IntoIterator<Item = CharacterId>,
    bearer: Option<CharacterId>,
    text: &str,
    is_detail: bool,
) -> Telling {
    let name = bearer.map_or("The scene", |who| table.name(who));
    if is_detail {
        Telling::detail(about, name, text)
    } else {
        Telling::headline(about, format!("{name}: {text}"))
    }
}

/// What an effect does and how long it lasts. It names no character.
pub fn describe(table: &Table, effect: &Effect) -> String {
    let mut parts = describe_modifiers(&effect.modifiers);
    parts.extend(
        effect
            .zeroed()
            .map(|stat| format!("no {}", effects::key(stat))),
    );
    parts.extend(
        effect
            .halved()
            .map(|stat| format!("half {}", effects::key(stat))),
    );
    parts.extend(
        effect
            .disabled_powers
            .iter()
            .map(|power| format!("no {power}")),
    );
    parts.extend(
        effect
            .numbers
            .iter()
            .map(|number| format!("{} {}", number.name, number.amount)),
    );
    parts.extend(effect.ongoing.as_ref().map(describe_dose));
    parts.extend(effect.stationary.then(|| "lost on moving".to_owned()));
    parts.extend(effect.for_one_attack.then(|| "for one attack".to_owned()));
    parts.extend(effect.force_field.map(describe_field));
    if let Some(upkeep) = &effect.upkeep {
        parts.extend(
            upkeep
                .concentration
                .then(|| "needs total concentration".to_owned()),
        );
        let time =
            Some(Frames::from_halves(upkeep.half_frames)).filter(|time| *time > Frames::NONE);
        parts.extend(time.map(|time| format!("{time} a Round")));
        parts.extend(
            upkeep
                .cost
                .iter()
                .map(|cost| format!("{} {} a Round", cost.points, cost.pool)),
        );
    }
    parts.extend(
        effect
            .allowance
            .iter()
            .map(|allowance| allowance.what.clone()),
    );
    parts.extend(effect.unready_weapon.iter().map(|weapon| {
        format!(
            "readying it takes {}",
            Frames::from_halves(weapon.half_frames)
        )
    }));
    if effect.half_frames_at_once > 0 {
        parts.push(format!(
            "{} at once",
            Frames::from_halves(effect.half_frames_at_once)
        ));
    }
    parts.push(match effect.ends_at {
        Some(_) if effect.fleeting => "ends with the next act".to_owned(),
        Some(_) if effect.ends_with_half_frames_left.is_some() => "lasts a few frames".to_owned(),
        Some(time) => format!("ends {}", time::describe(table, time)),
        None => "until ended".to_owned(),
    });
    parts.extend(effect.hidden.then(|| "hidden".to_owned()));
    parts.join(", ")
}

fn describe_dose(dose: &Dose) -> String {
    let given = [(&dose.htc, "HTC"), (&dose.htk, "HTK")].into_iter();
    let parts = given.filter(|(amount, _)| *amount != "0");
    let parts = Vec::from_iter(parts.map(|(amount, hits)| format!("{amount} {hits}")));
    format!("{} each Round", parts.join(" and "))
}

/// `strike -2`, for each.
pub fn describe_modifiers(modifiers: &[Modifier]) -> Vec<String> {
    modifiers
        .iter()
        .map(|change| format!("{} {:+}", effects::key(change.stat()), change.amount))
        .collect()
}

/// What a field does, to follow the name of its effect.
pub fn describe_field(field: ForceField) -> String {
    match field.kind() {
        ForceFieldKind::Shield => format!("takes {} off each attack", field.strength),
        _ => format!("stands {} HTK in one Action", field.strength),
    }
}
