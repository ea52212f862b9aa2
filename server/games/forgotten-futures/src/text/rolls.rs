//! Rolls on the table, told to each seat as far as they may know them.

use longbox_rules::{CharacterId, Secrecy, Telling};

use crate::Table;
use crate::model::fight::HIT;
use crate::stats::check::{Check, Rolled};

/// `Marksman 6 v 6, needs 7: [3 2] = 5, hit`.
pub fn check(rolled: &Rolled, verdict: &str) -> Telling {
    let Check {
        purpose,
        who,
        attack,
        defence,
        opponent,
        secrecy,
        defends,
    } = rolled.check;
    let (attacking, defending) = (attack.worked_out(), defence.worked_out());
    let scaled = match rolled.chance.values {
        values if values == [attack.total(), defence.total()] => String::new(),
        [attack, defence] => format!(", as {attack} v {defence}"),
    };
    let need = match rolled.chance.need {
        0 => "no chance".to_owned(),
        need => format!("needs {need}"),
    };
    let result = format!("{} = {}, {verdict}", rolled.throw.shown(), rolled.total());
    let own = if defends {
        format!("? v {defending}")
    } else {
        format!("{attacking} v ?")
    };
    // The verdict may be `miss`, which would read oddly after a bare `hit`.
    let purpose = if purpose == HIT { "to hit" } else { purpose };
    let about = [who].into_iter().chain(opponent);
    Telling::detail(
        about,
        purpose,
        format!("{attacking} v {defending}{scaled}, {need}: {result}"),
    )
    .seen_by(secrecy)
    .or_else(Secrecy::Sheet(who), format!("{own}: {result}"))
    .or_else(Secrecy::Open, result)
}

pub fn success_or_failure(succeeded: bool) -> &'static str {
    if succeeded { "success" } else { "failure" }
}

/// What is said of a roll that is `margin` under what it needed, if anything (FF-TASK-05).
pub fn margin(margin: i32) -> Option<&'static str> {
    match margin {
        0 => Some("only just"),
        -1 => Some("by a whisker"),
        5.. => Some("with ease"),
        ..=-5 => Some("by a mile"),
        _ => None,
    }
}

pub fn contest_ended(
    table: &Table,
    pair: [CharacterId; 2],
    winner: Option<CharacterId>,
    rounds: u32,
) -> Telling {
    match winner.map(|who| table.name(who)) {
        Some(name) => {
            Telling::footer(pair, format!("{name} wins in round {rounds}.")).outcome(name)
        }
        None => {
            Telling::footer(pair, format!("It is a draw after {rounds} rounds.")).outcome("draw")
        }
    }
}
