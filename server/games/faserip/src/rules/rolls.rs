//! Rolling a d100 on a column.

use std::sync::Arc;

use longbox_rules::{CharacterId, Decided, Telling};

use crate::model::{Roll, columns, ranks};
use crate::proto::{ColourRolled, Column};
use crate::{Checking, Decision, Table, text};

/// Rolls and records. `purpose` is a keyword, which is also the label of its line.
pub fn roll(cx: &mut Decision, who: CharacterId, purpose: &str, column: &Column) -> Decided<Roll> {
    let face = cx.roll(who, purpose, 1, 100)?.total().unsigned_abs();
    Ok(read_chart(cx, who, purpose, column, face))
}

/// Like [`roll`], for the second of two opposed rolls. Besides its colour, all that matters is whether
/// it is a 100, and whether it is under the first.
pub fn roll_against(
    cx: &mut Decision,
    who: CharacterId,
    purpose: &str,
    column: &Column,
    first: Roll,
) -> Decided<Roll> {
    let (settings, rank) = (Arc::clone(&cx.settings), columns::rank_of(column));
    let verdict = |face| {
        4 * i32::from(ranks::colour(&settings, rank, face))
            + 2 * i32::from(face == 100)
            + i32::from(face < first.face)
    };
    let face = cx.roll_for_verdict(who, purpose, 100, verdict)?;
    Ok(read_chart(cx, who, purpose, column, face))
}

/// Rolls a feat that nobody opposes, and says what it comes to.
pub fn feat(cx: &mut Decision, who: CharacterId, column: &Column) -> Decided {
    let rolled = roll(cx, who, "feat", column)?;
    cx.remark(|_| Telling::detail([who], "feat", text::rolls::effect(rolled)));
    Ok(())
}

/// Rolls a rank that is nobody's (FA-R33).
pub fn bare(cx: &mut Decision, column: &Column) -> Decided {
    let face = cx.roll(None, "rank", 1, 100)?.total().unsigned_abs();
    let (roll, rolled) = on_the_chart(cx, "rank", column, face);
    let roller = cx.author().name.clone();
    cx.record(rolled, |_| text::rolls::bare(&roller, column, roll));
    Ok(())
}

fn read_chart(
    cx: &mut Checking,
    who: CharacterId,
    purpose: &str,
    column: &Column,
    face: u32,
) -> Roll {
    let (roll, mut rolled) = on_the_chart(cx, purpose, column, face);
    rolled.character = who.0;
    cx.record(rolled, |_| text::rolls::rolled(who, purpose, column, roll));
    roll
}

fn on_the_chart(table: &Table, purpose: &str, column: &Column, face: u32) -> (Roll, ColourRolled) {
    let rank = columns::rank_of(column);
    let colour = ranks::colour(&table.settings, rank, face);
    let roll = Roll { face, colour };
    let rolled = ColourRolled {
        character: 0,
        purpose: purpose.to_owned(),
        column: Some(column.clone()),
        rank: rank.into(),
        face,
        colour: colour.into(),
    };
    (roll, rolled)
}
