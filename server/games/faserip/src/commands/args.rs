//! The arguments and flags that several verbs share.

use longbox_rules::Decided;
use longbox_rules::verbs::{Arg, Words};

use super::candidates;
use crate::model::ranks::{self, MOST_COLUMNS};
use crate::model::turn::MAX_ACTIONS;
use crate::proto::{Pacing, Rank};

/// The character whom a verb is about, in one word or in quotes.
pub const fn character(summary: &'static str) -> Arg {
    Arg::positional("character", "NAME", summary).character()
}

pub const fn rank_flag(name: &'static str, summary: &'static str) -> Arg<Rank> {
    Arg::flag(name, "RANK", summary)
        .one_of(ranks::keywords)
        .read_by(|_, word| ranks::read(word))
}

/// Column shifts, which add up.
pub const fn shift_flag(name: &'static str, summary: &'static str) -> Arg<i32> {
    Arg::flag(name, "SHIFT", summary)
        .between::<String>("A shift", -MOST_COLUMNS as i64, MOST_COLUMNS as i64)
        .read_by(|_, word| ranks::read_shift(word))
        .commas()
}

pub fn read_shifts(words: &Words, flag: &Arg<i32>) -> Decided<i32> {
    Ok(words.all(flag)?.into_iter().sum())
}

pub const SHIFT: Arg<i32> = shift_flag("shift", "Column shifts, as in +2cs or -1cs")
    .repeated()
    .or_bare(|word| {
        word.starts_with(['+', '-', '−', '–'])
            && word.to_ascii_lowercase().ends_with("cs")
            && word.contains(|c: char| c.is_ascii_digit())
    });

pub const ACTIONS: Arg<u32> = Arg::flag(
    "actions",
    "N",
    "With the Turn's first action: how many there will be, at -1CS, -2CS and so on",
)
.between("The actions", 1, MAX_ACTIONS as i64);

pub const TALENT: Arg = Arg::flag(
    "talent",
    "NAME",
    "A talent of theirs that spares actions without powers those shifts",
)
.one_from(candidates::talents);

pub fn read_pacing(words: &Words) -> Decided<Pacing> {
    // Checked here, because in the command a 0 means that it was left out.
    let actions = words.get(&ACTIONS)?.map(|count| ACTIONS.checked(count));
    Ok(Pacing {
        actions: actions.transpose()?.unwrap_or(0),
        talent: words.text(&TALENT),
    })
}
