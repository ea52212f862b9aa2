//! The wording of what is done to objects, and what they do to people.

use longbox_rules::{CharacterId, Secrecy, Telling, Throw};

use super::{surroundings, time};
use crate::model::Table;
use crate::proto::{Object, ObjectKind};
use crate::stats;
use crate::stats::time::When;

/// `Size 7, 14 HTK, DC 6`.
pub fn describe(object: &Object) -> String {
    let size = stats::surroundings::size(object).map(|size| size.to_string());
    let hits = format!("{} HTK, DC {}", object.htk, object.defence_class);
    let parts =
        (size.into_iter().chain([hits])).chain(object.vehicle.map(surroundings::describe_vehicle));
    let hidden = object.hidden.then(|| "hidden".to_owned());
    parts.chain(hidden).collect::<Vec<_>>().join(", ")
}

/// Who knows that an object is there.
pub fn secrecy(object: &Object) -> Secrecy {
    if object.hidden {
        Secrecy::Referee
    } else {
        Secrecy::Open
    }
}

pub fn revealed(hidden: &Object) -> Telling {
    let object = Object {
        hidden: false,
        ..hidden.clone()
    };
    Telling::headline(
        [],
        format!("Now in sight: the {} ({})", object.name, describe(&object)),
    )
}

/// The headline of what a character `does` to an object.
pub fn deed(table: &Table, who: CharacterId, does: &str, when: When) -> Telling {
    time::deed(who, &[], format!("{} {does}", table.name(who)), when)
}

/// What an object's Defence Class does to `htk`. With no `divider`, it stops it all.
pub fn defence(attacker: CharacterId, object: &Object, htk: i32, divider: Option<i32>) -> Telling {
    let text = match divider {
        Some(by) => format!("{htk} HTK ÷ {by} = {}", htk / by),
        None => format!(
            "DC {} stops the HTK of such an attack",
            object.defence_class
        ),
    };
    Telling::detail([attacker], "defence", text).seen_by(Secrecy::Sheet(attacker))
}

/// An object is left with `after` HTK.
pub fn damaged(object: &Object, after: i32) -> Telling {
    let text = match (after, object.kind()) {
        (0, ObjectKind::Unspecified) => "destroyed".to_owned(),
        (0, ObjectKind::Door) => "battered open".to_owned(),
        (0, ObjectKind::Wall) => "breached".to_owned(),
        _ if after == object.htk => "unharmed".to_owned(),
        _ => format!("HTK {} → {after}", object.htk),
    };
    Telling::detail([], &object.name, text)
}

/// Someone meets an obstacle with `left` metres of push-back, of which it takes `lost`.
pub fn obstacle_hit(who: CharacterId, object: &Object, left: i32, lost: i32) -> Telling {
    let verdict = match left - lost {
        ..=0 => "stopped".to_owned(),
        metres => format!("through it, and {metres} m beyond"),
    };
    let text = format!(
        "hits the {} with {left} m to go; {} HTK take off {lost} m: {verdict}",
        object.name, object.htk
    );
    Telling::detail([who], "obstacle", text)
}

/// The die of HTC for meeting an obstacle.
pub fn impact(who: CharacterId, throw: &Throw, divider: i32) -> Telling {
    let htc = throw.total() / divider;
    let text = match divider {
        1 => format!("{throw} = {htc} HTC"),
        _ => format!("{throw} ÷ {divider} = {htc} HTC"),
    };
    Telling::detail([who], "impact", text)
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, format!("{throw} for HTC"))
}
