//! The parameters of the `hero` verbs.

use longbox_rules::verbs::{Arg, Asking, Candidate, candidate};

use crate::commands::sheet::args::{self, listed, sheet_of};
use crate::proto::Side;
use crate::proto::make_hero::Step;
use crate::rules::career::backgrounds;
use crate::rules::making::Maker;
use crate::rules::making::guide::Open;
use crate::rules::making::rolls::MAX_SPARE;
use crate::stats::registry;

pub const MAX_AT_ONCE: u32 = 10;

pub const SIDE: Arg<Side> = args::side("heroes or villains; the hidden default to villains");
pub const ROLLS: Arg<i32> =
    Arg::flag("rolls", "N", "Power Rolls, if not the campaign's").between("The Power Rolls", 1, 20);
pub const COUNT: Arg<u32> = Arg::flag("count", "N", "Make this many, numbered; at most 10")
    .between("The count", 1, MAX_AT_ONCE as i64);

pub const HERO: Arg =
    Arg::positional("character", "NAME", "The hero who is being made").character();
pub const HERO_PHRASE: Arg = HERO.phrase();

pub const RESERVED: Arg<i32> =
    Arg::positional("count", "COUNT", "How many backgrounds").number("The backgrounds");
pub const SPARED: Arg<i32> = Arg::positional("count", "COUNT", "How many Power Rolls")
    .between("The rolls", 1, MAX_SPARE as i64)
    .optional()
    .defaults_to("1");
pub const PICKED: Arg = Arg::positional("power", "POWER", "The power to take")
    .one_from(|asking| open_to(asking, Maker::picking))
    .phrase();
pub const INVENTION: Arg = Arg::positional("text", "WORDS", "What the power does").phrase();
pub const UPGRADED: Arg = Arg::positional("power", "POWER", "The power to raise")
    .one_from(|asking| {
        let maker = Maker::of(asking.table()?, asking.subject?).ok()?;
        listed(maker.draft.upgrades.into_iter().map(|rolled| rolled.name))
    })
    .phrase();
pub const BOUGHT: Arg = Arg::positional("extra", "EXTRA", "What the roll buys")
    .one_of(|| registry::EXTRAS.iter().map(|extra| extra.key).collect());
pub const POWER: Arg = Arg::positional("power", "POWER", "A power on their sheet")
    .one_from(|asking| listed(sheet_of(asking)?.powers.iter().map(|held| &held.name)));
pub const CHOSEN: Arg = Arg::positional("choice", "CHOICE", "What is chosen")
    .compound()
    .suggesting_from(|asking| open_to(asking, Maker::choosing))
    .phrase();
pub const TAKEN: Arg = Arg::positional("background", "BACKGROUND", "The background to take")
    .suggesting(backgrounds::keywords)
    .phrase();
pub const INVENTED: Arg<bool> = Arg::switch(
    "invented",
    "It is one of your own, for the referee to approve",
);
pub const ITEM: Arg = Arg::positional("item", "ITEM", "The item")
    .suggesting_from(|asking| listed(&sheet_of(asking)?.equipment))
    .phrase();
pub const REMOVE: Arg<bool> = Arg::switch("remove", "Leave it behind after all");
pub const KEY: Arg = Arg::positional("key", "KEY", "Which particular").suggesting_from(|asking| {
    listed(
        sheet_of(asking)?
            .particulars
            .iter()
            .map(|found| &found.name),
    )
});
pub const TEXT: Arg = Arg::positional("text", "TEXT", "What to write")
    .phrase()
    .optional();
pub const STRUCK: Arg = POWER.phrase();
pub const GRADES: Arg<u32> = Arg::flag("grades", "N", "How many; 1 unless given")
    .number("The Grades")
    .defaults_to("1");

/// What the hero could pick or choose in some steps.
fn open_to(asking: &Asking, steps: fn(&Maker) -> Vec<Open>) -> Option<Vec<Candidate>> {
    let maker = Maker::of(asking.table()?, asking.subject?).ok()?;
    let candidates = steps(&maker)
        .into_iter()
        .filter_map(|open| match open.step {
            Step::Pick(power) => Some(candidate(power, "")),
            Step::Choose(decision) => Some(candidate(decision.choice?.value, decision.power)),
            _ => None,
        });
    Some(candidates.collect())
}
