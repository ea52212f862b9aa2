//! `set`: the referee's correction of anything that is stored about a character.

use longbox_rules::{CharacterId, Correction, Decided, Items, Refusal, Telling, names};

use crate::commands::career::rate;
use crate::model::character::{SIDES, side_name};
use crate::model::frames::Frames;
use crate::model::limits::MAX_HITS;
use crate::model::{Checking, Decision, ratings};
use crate::proto::{
    CharacterSheet, Condition, FrameAccount, FrameUse, HeldPower, Hits, Rating, Stat,
};
use crate::rules;
use crate::rules::career::dups;
use crate::rules::harm::{conditions, extra_hits};
use crate::rules::hero_points;
use crate::rules::sheet::{self, correct};
use crate::rules::time::slots;
use crate::stats::derive::Stats;
use crate::stats::time::{FREE_RESPONSES, Slots};
use crate::stats::{arsenal, held, pools};
use crate::text::harm;

/// How one field is corrected.
#[derive(Clone, Copy)]
enum Field {
    Number(fn(&mut CharacterSheet) -> &mut i32),
    /// A number that `auto` hands back to the rules.
    Override(Stat, fn(&mut CharacterSheet) -> &mut Option<i32>),
    Switch(fn(&mut CharacterSheet) -> &mut bool),
    /// A list in the referee's own words.
    Entries(fn(&mut CharacterSheet) -> &mut Vec<String>),
    /// Anything else on the sheet.
    Written(fn(Stats, &mut CharacterSheet, Correction) -> Decided),
    Hits(fn(&mut Hits) -> &mut i32),
    ExtraHits(fn(&mut Hits) -> &mut i32),
    /// A count from 0 to 4 in the character's account of the Round. It is read and written in halves,
    /// so that a step keeps an odd half Frame.
    Account(fn(Slots) -> u32, fn(&mut FrameAccount, u32)),
    Pool(&'static str, i32),
    Conditions,
    Side,
    Rating(Rating),
    /// One that keeps its own ledger.
    Other(fn(&mut Checking, CharacterId, Correction) -> Decided),
}

#[rustfmt::skip]
const FIELDS: &[(&str, Field)] = &[
    ("htc", Field::Hits(|hits| &mut hits.htc)),
    ("htk", Field::Hits(|hits| &mut hits.htk)),
    ("extra-htc", Field::ExtraHits(|hits| &mut hits.htc)),
    ("extra-htk", Field::ExtraHits(|hits| &mut hits.htk)),
    ("conditions", Field::Conditions),
    ("side", Field::Side),
    ("ego", Field::Number(|sheet| &mut sheet.ego)),
    ("strength", Field::Number(|sheet| &mut sheet.strength)),
    ("dexterity", Field::Number(|sheet| &mut sheet.dexterity)),
    ("vigour", Field::Number(|sheet| &mut sheet.vigour)),
    ("max-htc", Field::Number(|sheet| &mut sheet.max_htc)),
    ("max-htk", Field::Number(|sheet| &mut sheet.max_htk)),
    ("dc", Field::Number(|sheet| &mut sheet.defence_class)),
    ("wc", Field::Number(|sheet| &mut sheet.weapon_class)),
    ("frames", Field::Number(|sheet| &mut sheet.frames)),
    ("move", Field::Override(Stat::Move, |sheet| &mut sheet.movement)),
    ("push-back-threshold", Field::Override(Stat::PushBackThreshold, |sheet| &mut sheet.push_back_threshold)),
    ("superpowered", Field::Switch(|sheet| &mut sheet.superpowered)),
    ("thug", Field::Switch(|sheet| &mut sheet.thug)),
    ("responds", Field::Switch(|sheet| &mut sheet.responds)),
    ("powers", Field::Written(|_, sheet, value| value.edit(&mut sheet.powers, &POWERS))),
    ("weapons", Field::Written(|_, sheet, value| value.edit(&mut sheet.weapons, &Items::WORDS))),
    ("backgrounds", Field::Entries(|sheet| &mut sheet.backgrounds)),
    ("equipment", Field::Entries(|sheet| &mut sheet.equipment)),
    ("inventions", Field::Entries(|sheet| &mut sheet.inventions)),
    ("dups", Field::Other(dups::correct)),
    ("hero-points", Field::Other(hero_points::correct)),
    ("usual-attack", Field::Written(write_usual_attack)),
    ("frames-left", Field::Account(|slots| slots.this_round().halves(), |account, left| {
        account.half_frames_gone = (Frames::ROUND - Frames::from_halves(left)).halves();
    })),
    ("frames-owed", Field::Account(|slots| slots.owed().halves(), |account, owed| {
        account.half_frames_owed = owed;
    })),
    ("free-responses", Field::Account(|slots| 2 * slots.free_responses(), |account, left| {
        account.free_responses_used = FREE_RESPONSES.saturating_sub(left / 2);
    })),
];

const POWERS: Items<HeldPower> = Items {
    read: |text| names::items(text).map(held::read).collect(),
    write: held::written,
    repeats: false,
};

const ENTRIES: Items<String> = Items {
    read: |text| {
        let entries = names::items(text);
        entries
            .map(|entry| names::checked_text("entry", entry, names::MAX_REMARK))
            .collect()
    },
    repeats: true,
    ..Items::WORDS
};

const CONDITIONS: Items<Condition> = Items {
    read: |text| {
        let known = || harm::CONDITIONS.iter().map(|row| (row.1, row.0));
        names::items(text)
            .map(|word| names::choose("condition", word, known()))
            .collect()
    },
    write: |&condition| harm::condition(condition).to_owned(),
    repeats: false,
};

pub fn decide(cx: &mut Decision, who: CharacterId, key: &str, value: Correction) -> Decided {
    let owner = Stats::of(cx, who);
    let pools = pools::of(owner).map(|pool| (pool.key, Field::Pool(pool.key, pool.size.total())));
    let ratings = ratings::ALL
        .iter()
        .map(|scale| (scale.key, Field::Rating(scale.rating)));
    let field = names::choose(
        "field to set called",
        key,
        FIELDS.iter().copied().chain(pools).chain(ratings),
    )?;
    let mut sheet = CharacterSheet::clone(&owner.character.sheet);
    match field {
        Field::Number(place) => *place(&mut sheet) = value.number(key, *place(&mut sheet))?,
        Field::Override(_, place) if names::key(value.text()) == "auto" => {
            *place(&mut sheet) = None
        }
        Field::Override(stat, place) => {
            *place(&mut sheet) = Some(value.number(key, owner.base(stat).total())?)
        }
        Field::Switch(place) => *place(&mut sheet) = names::switch(key, value.text())?,
        Field::Entries(place) => value.edit(place(&mut sheet), &ENTRIES)?,
        Field::Written(write) => write(owner, &mut sheet, value)?,
        Field::Hits(place) => return correct_hits(cx, who, place, key, value),
        Field::ExtraHits(place) => return extra_hits::correct(cx, who, place, key, value),
        Field::Account(now, change) => return correct_account(cx, who, now, change, key, value),
        Field::Conditions => return correct_conditions(cx, who, value),
        Field::Rating(rating) => return rate::correct(cx, who, rating, value),
        Field::Other(correct) => return correct(cx, who, value),
        Field::Side => {
            return cx.change_side(who, side_name(names::choose("side", value.text(), SIDES)?));
        }
        Field::Pool(pool, size) => {
            let left = value.number(key, pools::left(owner, pool))?;
            let left = Refusal::unless_within(key, left, 0, size)?;
            rules::pools::set(cx, who, pool, left);
            return Ok(());
        }
    }
    replace_sheet(cx, who, sheet, key, value)
}

fn replace_sheet(
    cx: &mut Decision,
    who: CharacterId,
    sheet: CharacterSheet,
    key: &str,
    value: Correction,
) -> Decided {
    let mut sheet = sheet::checked(sheet)?;
    let before = cx.game.character(who).sheet.clone();
    sheet::vet_powers(cx, &before, &sheet)?;
    sheet::complete_powers(cx, who, &mut sheet)?;
    let character = cx.game.character(who);
    let injury_lines = |sheet: &CharacterSheet| (sheet.max_htc, sheet.max_htk, sheet.thug);
    let lines_moved = injury_lines(&sheet) != injury_lines(&character.sheet);
    // Lowering a maximum takes the hits down with it.
    let hits = Hits {
        htc: character.hits.htc.min(sheet.max_htc),
        htk: character.hits.htk.min(sheet.max_htk),
    };
    sheet::write(cx, who, sheet, None, |table| {
        let text = format!("{key} {}", value.describe());
        Telling::detail([who], table.name(who), text)
    });
    if lines_moved {
        correct::set_hits(cx, who, hits);
    }
    Ok(())
}

fn correct_hits(
    cx: &mut Checking,
    who: CharacterId,
    place: fn(&mut Hits) -> &mut i32,
    key: &str,
    value: Correction,
) -> Decided {
    let mut hits = cx.game.character(who).hits;
    let after = value.signed_number(key, *place(&mut hits))?;
    *place(&mut hits) = Refusal::unless_within(key, after, -MAX_HITS, MAX_HITS)?;
    correct::set_hits(cx, who, hits);
    Ok(())
}

fn correct_account(
    cx: &mut Checking,
    who: CharacterId,
    now: fn(Slots) -> u32,
    change: fn(&mut FrameAccount, u32),
    key: &str,
    value: Correction,
) -> Decided {
    cx.fight_is_running()?;
    let slots = Slots::of(cx, who);
    let halves = slots.map_or(0, now);
    let odd_half = value.step().map_or(0, |_| halves % 2);
    let whole = value.number(key, (halves / 2).cast_signed())?;
    let count =
        Refusal::unless_within(key, f64::from(whole) + f64::from(odd_half) / 2.0, 0.0, 4.0)?;
    let mut account = slots.map(|slots| slots.account).unwrap_or_default();
    change(&mut account, 2 * whole.unsigned_abs() + odd_half);
    slots::record(cx, who, FrameUse::Correction, account, |table| {
        Telling::detail([who], table.name(who), format!("{key} is now {count}"))
    });
    Ok(())
}

fn correct_conditions(cx: &mut Checking, who: CharacterId, value: Correction) -> Decided {
    let mut now = Vec::from_iter(cx.game.character(who).conditions.iter());
    value.edit(&mut now, &CONDITIONS)?;
    conditions::set(cx, who, now.into_iter().collect());
    Ok(())
}

fn write_usual_attack(owner: Stats, sheet: &mut CharacterSheet, value: Correction) -> Decided {
    sheet.usual_attack = match names::key(value.text()).as_str() {
        "auto" => String::new(),
        _ => arsenal::find(owner, value.text())?.name,
    };
    Ok(())
}
