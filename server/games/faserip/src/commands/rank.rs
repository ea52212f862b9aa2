//! `rank`: a roll on the chart that is no character's (FA-R33).

use longbox_rules::verbs::{Arg, Reads, Verb};
use longbox_rules::{Decided, GameCommand, Issuer};

use super::args::{self, SHIFT};
use crate::model::{columns, ranks};
use crate::proto::{Column, Rank, RollRank};
use crate::rules::rolls;
use crate::{Checking, Decision, Faserip};

const WHICH: Arg<Rank> = Arg::positional("rank", "RANK", "A word, an abbreviation or its number")
    .one_of(ranks::keywords)
    .read_by(|_, word| ranks::read(word))
    .phrase();

pub const RANK: Verb = Verb {
    name: "rank",
    arguments: &[WHICH.parameter],
    flags: &[SHIFT.parameter],
    summary: "Roll a bare rank on the chart, with no character",
    example: "rank remarkable --shift -1cs",
    reads: Reads::Command(|words| {
        let order = RollRank {
            rank: words.required(&WHICH)?.into(),
            shift: args::read_shifts(words, &SHIFT)?,
        };
        Ok(order.into())
    }),
};

impl GameCommand<Faserip> for RollRank {
    type Plan<'a> = Column;

    fn issuer(&self) -> Issuer<'_> {
        Issuer::AnyPlayer
    }

    fn check(&self, _: &mut Checking) -> Decided<Column> {
        let mut column = Column {
            rank: ranks::checked("The roll", self.rank())?.into(),
            ..Column::default()
        };
        columns::shift(&mut column, "shift", SHIFT.checked(self.shift)?);
        Ok(column)
    }

    fn apply(&self, column: Column, cx: &mut Decision) -> Decided {
        rolls::bare(cx, &column)
    }
}
