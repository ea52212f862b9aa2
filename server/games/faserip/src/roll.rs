//! Rolling a d100 on a column, and telling each seat as much of it as they may know.

use longbox_rules::{CharacterId, Decided, Secrecy, Telling};

use crate::proto::{Colour, ColourRolled, Column, Rank, Shift};
use crate::{Decision, Table, ranks};

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub face: u32,
    pub colour: Colour,
}

impl Roll {
    pub fn is_hundred(self) -> bool {
        self.face == 100
    }

    /// Green or better.
    pub fn succeeds(self) -> bool {
        self.colour >= Colour::Green
    }

    /// What it comes to when it is not damage (FA-FEAT-02).
    pub fn effect(self) -> &'static str {
        match self.colour {
            Colour::Green => "half effect",
            Colour::Yellow | Colour::Red => "full effect",
            _ => "fails",
        }
    }
}

pub fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Blue => "Blue",
        Colour::Green => "Green",
        Colour::Yellow => "Yellow",
        Colour::Red => "Red",
        Colour::White | Colour::Unspecified => "White",
    }
}

/// A character's column for a rank, with the shifts of the effects on them.
pub fn column(table: &Table, who: CharacterId, name: &str, rank: Rank) -> Column {
    let mut column = Column {
        name: name.to_owned(),
        rank: rank.into(),
        shifts: Vec::new(),
    };
    for effect in table.game.character(who).effects.values() {
        shift(&mut column, &effect.name, effect.shift);
    }
    column
}

/// Adds a shift, unless it is none.
pub fn shift(column: &mut Column, name: &str, columns: i32) {
    if columns != 0 {
        column.shifts.push(Shift {
            name: name.to_owned(),
            columns,
        });
    }
}

/// The shifts are added up, and the rank moved once (FA-RANK-04).
pub fn rank_of(column: &Column) -> Rank {
    ranks::shifted(
        column.rank(),
        column.shifts.iter().map(|shift| shift.columns).sum(),
    )
}

/// `Fighting Remarkable`, or with shifts `Fighting Remarkable, cover -2CS → Good`.
pub fn describe(column: &Column) -> String {
    let rank = format!("{} {}", column.name, ranks::name(column.rank()));
    let shifts = column
        .shifts
        .iter()
        .map(|shift| format!(", {} {}", shift.name, ranks::columns(shift.columns)));
    match shifts.collect::<String>() {
        none if none.is_empty() => rank.trim_start().to_owned(),
        shifts => format!(
            "{}{shifts} → {}",
            rank.trim_start(),
            ranks::name(rank_of(column))
        ),
    }
}

/// Rolls and tells. `purpose` is a keyword, which is also the label of its line.
pub fn roll(cx: &mut Decision, who: CharacterId, purpose: &str, column: Column) -> Decided<Roll> {
    let face = cx.roll(who, purpose, 1, 100)?.total().unsigned_abs();
    Ok(read_chart(cx, who, purpose, column, face))
}

/// Like [`roll`], for the second of two opposed rolls. Besides its colour, all that matters is whether
/// it is a 100, and whether it is under the first.
pub fn roll_against(
    cx: &mut Decision,
    who: CharacterId,
    purpose: &str,
    column: Column,
    first: Roll,
) -> Decided<Roll> {
    let (table, rank) = (Table::clone(cx), rank_of(&column));
    let verdict = |face| {
        4 * i32::from(ranks::colour(&table, rank, face))
            + 2 * i32::from(face == 100)
            + i32::from(face < first.face)
    };
    let face = cx.roll_for_verdict(who, purpose, 100, verdict)?;
    Ok(read_chart(cx, who, purpose, column, face))
}

fn read_chart(
    cx: &mut Decision,
    who: CharacterId,
    purpose: &str,
    column: Column,
    face: u32,
) -> Roll {
    let rank = rank_of(&column);
    let colour = ranks::colour(cx, rank, face);
    let flag = match colour {
        // FA-FEAT-03
        Colour::Blue => ", a botch",
        _ if face == 100 => ", a Critical",
        _ => "",
    };
    let result = format!("{face} {}{flag}", colour_name(colour));
    let telling = Telling::detail([who], purpose, format!("{}: {result}", describe(&column)))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, result)
        .outcome(colour_name(colour).to_lowercase());
    let rolled = ColourRolled {
        character: who.0,
        purpose: purpose.to_owned(),
        column: Some(column),
        rank: rank.into(),
        face,
        colour: colour.into(),
    };
    cx.record(rolled, telling);
    Roll { face, colour }
}
