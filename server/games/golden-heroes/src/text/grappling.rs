//! The wording of taking a hold, getting out of one, and throwing someone.

use longbox_rules::{CharacterId, Secrecy, Telling};

use super::holds;
use crate::model::Table;
use crate::model::attack::AttackInFlight;
use crate::model::character::somebody;
use crate::model::holds::{is_bear_hug, parties, victim};
use crate::model::sum::Sum;
use crate::proto::{Hold, HoldKind, Pull};
use crate::stats;
use crate::stats::time::When;

/// The headline of what one party to a hold does. `when` gives away their Frames.
pub fn deed(hold: &Hold, who: CharacterId, text: String, when: When) -> Telling {
    Telling::headline(parties(hold), format!("{text}{when}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, text)
}

/// The hold that an attack has come to.
pub fn taken(table: &Table, attack: &AttackInFlight, kind: HoldKind, points: i32) -> Telling {
    let mut plain = holds::condition(kind).to_owned();
    let used_both_hands = (attack.form.grip).is_some_and(|grip| is_bear_hug(grip.kind()));
    if kind == HoldKind::Grab && used_both_hands {
        plain.push_str(" by one hand");
    }
    let felt = with_penalties(&plain, kind, points);
    Telling::detail(attack.parties(), table.name(attack.target), &felt)
        .seen_by(Secrecy::BothSheets(attack.attacker, attack.target))
        .or_else(Secrecy::Sheet(attack.target), felt)
        .or_else(Secrecy::Open, plain)
}

/// A struggle that has failed, and left the hold with `points`.
pub fn still_held(table: &Table, hold: &Hold, points: i32) -> Telling {
    let who = victim(hold);
    let plain = format!("still {}", holds::condition(hold.kind()));
    let felt = with_penalties(&plain, hold.kind(), points);
    Telling::detail(parties(hold), table.name(who), &felt)
        .seen_by(both_sheets(hold))
        .or_else(Secrecy::Sheet(who), felt)
        .or_else(Secrecy::Open, plain)
        .outcome("failure")
}

fn with_penalties(plain: &str, kind: HoldKind, points: i32) -> String {
    match stats::holds::hinders(kind) {
        true => format!("{plain}, {}", holds::penalties(points)),
        false => plain.to_owned(),
    }
}

fn both_sheets(hold: &Hold) -> Secrecy {
    Secrecy::BothSheets(somebody(hold.holder).unwrap_or(victim(hold)), victim(hold))
}

/// A pull on a weapon grapple, which works if any `force` is left.
pub fn pull(
    [holder, victim]: [CharacterId; 2],
    pull: Pull,
    force: &Sum,
    weapon: Option<&str>,
) -> Telling {
    let verdict = match (pull, weapon) {
        _ if force.total() <= 0 => "withstood".to_owned(),
        (Pull::Disarm, Some(weapon)) => format!("the {weapon} is torn away"),
        (Pull::Disarm, None) => "whatever they hold is torn away".to_owned(),
        _ => "pulled over".to_owned(),
    };
    let text = format!("{} = {}: {verdict}", force.working(), force.total());
    Telling::detail([holder, victim], "pull", text)
        .seen_by(Secrecy::BothSheets(holder, victim))
        .or_else(Secrecy::Open, verdict)
}

/// A being is thrown at `target`, or else at a wall or the ground.
pub fn thrown(
    table: &Table,
    thrower: CharacterId,
    being: CharacterId,
    target: Option<CharacterId>,
) -> Telling {
    let text = format!("{} throws {}", table.name(thrower), table.name(being));
    let Some(target) = target else {
        return Telling::headline([thrower, being], text);
    };
    let text = format!("{text} at {}", table.name(target));
    Telling::headline([thrower, being, target], &text).or_else(Secrecy::Open, text)
}

pub fn throw_prevented(table: &Table, thrower: CharacterId, being: CharacterId) -> Telling {
    let text = format!("{} cannot throw {}", table.name(thrower), table.name(being));
    Telling::headline([thrower, being], &text)
        .seen_by(Secrecy::BothSheets(thrower, being))
        .or_else(Secrecy::Open, text)
}
