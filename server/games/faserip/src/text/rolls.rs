//! Columns, and rolls on them. Each seat is told as much of a roll as they may know.

use longbox_rules::{CharacterId, Secrecy, Telling};

use super::outcome;
use crate::Table;
use crate::model::{Roll, columns, ranks};
use crate::proto::{Colour, Column};

/// `-2CS`.
pub fn shift(columns: i32) -> String {
    format!("{columns:+}CS")
}

/// `Fighting Remarkable`, or with shifts `Fighting Remarkable, cover -2CS → Good`.
pub fn column(column: &Column) -> String {
    let rank = format!("{} {}", column.name, ranks::name(column.rank()));
    let shifts = column
        .shifts
        .iter()
        .map(|it| format!(", {} {}", it.name, shift(it.columns)));
    match shifts.collect::<String>() {
        none if none.is_empty() => rank.trim_start().to_owned(),
        shifts => format!(
            "{}{shifts} → {}",
            rank.trim_start(),
            ranks::name(columns::rank_of(column))
        ),
    }
}

fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Blue => "Blue",
        Colour::Green => "Green",
        Colour::Yellow => "Yellow",
        Colour::Red => "Red",
        Colour::White | Colour::Unspecified => "White",
    }
}

/// What a roll comes to when it is not damage (FA-FEAT-02).
pub fn effect(roll: Roll) -> &'static str {
    match roll.colour {
        Colour::Green => "half effect",
        Colour::Yellow | Colour::Red => "full effect",
        _ => "fails",
    }
}

/// `75 Yellow`, or `2 Blue, a botch`.
fn result(roll: Roll) -> String {
    let flag = match roll.colour {
        // FA-FEAT-03
        Colour::Blue => ", a botch",
        _ if roll.is_hundred() => ", a Critical",
        _ => "",
    };
    format!("{} {}{flag}", roll.face, colour_name(roll.colour))
}

/// A roll that is nobody's, and so gives no sheet away.
pub fn bare(roller: &str, on: &Column, roll: Roll) -> Telling {
    let text = format!("{roller} rolls {}: {}", column(on), result(roll));
    Telling::headline([], text).outcome(colour_name(roll.colour).to_lowercase())
}

pub fn rolled(who: CharacterId, purpose: &str, on: &Column, roll: Roll) -> Telling {
    let (colour, result) = (colour_name(roll.colour), result(roll));
    Telling::detail([who], purpose, format!("{}: {result}", column(on)))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, result)
        .outcome(colour.to_lowercase())
}

/// `Brick rolls Strength`, perhaps `against Wren`.
pub fn feat(
    table: &Table,
    who: CharacterId,
    on: &Column,
    opponent: Option<CharacterId>,
) -> Telling {
    let what = match on.name.as_str() {
        "" => ranks::name(on.rank()),
        name => name,
    };
    let mut text = format!("{} rolls {what}", table.name(who));
    if let Some(opponent) = opponent {
        text = format!("{text} against {}", table.name(opponent));
    }
    Telling::headline([who].into_iter().chain(opponent), text)
}

pub fn contest_result(who: CharacterId, roll: Roll, won: bool) -> Telling {
    let text = if won { effect(roll) } else { "fails" };
    Telling::detail([who], "result", text).outcome(outcome(won))
}

pub fn escape_result(who: CharacterId, won: bool) -> Telling {
    let text = if won { "breaks the hold" } else { "still held" };
    Telling::detail([who], "result", text).outcome(outcome(won))
}
