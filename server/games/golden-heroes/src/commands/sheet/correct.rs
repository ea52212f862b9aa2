//! `set`: the referee's correction of anything that is stored about a character.

use longbox_rules::{CharacterId, Decided, Refusal, Telling, names};

use crate::commands::career::rate;
use crate::model::character::{SIDES, side_name};
use crate::model::frames::Frames;
use crate::model::limits::MAX_HITS;
use crate::model::{Checking, Decision, ratings};
use crate::proto::{CharacterSheet, FrameAccount, FrameUse, HeldPower, Hits, Rating};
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
    Override(fn(&mut CharacterSheet) -> &mut Option<i32>),
    Switch(fn(&mut CharacterSheet) -> &mut bool),
    /// Anything else on the sheet.
    Written(fn(Stats, &mut CharacterSheet, &str) -> Decided),
    Hits(fn(&mut Hits) -> &mut i32),
    ExtraHits(fn(&mut Hits) -> &mut i32),
    /// A count from 0 to 4 in the character's account of the Round.
    Account(fn(&mut FrameAccount, u32)),
    Pool(&'static str, i32),
    Conditions,
    Side,
    Rating(Rating),
    /// One that keeps its own ledger.
    Other(fn(&mut Checking, CharacterId, &str) -> Decided),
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
    ("move", Field::Override(|sheet| &mut sheet.movement)),
    ("push-back-threshold", Field::Override(|sheet| &mut sheet.push_back_threshold)),
    ("superpowered", Field::Switch(|sheet| &mut sheet.superpowered)),
    ("thug", Field::Switch(|sheet| &mut sheet.thug)),
    ("responds", Field::Switch(|sheet| &mut sheet.responds)),
    ("powers", Field::Written(write_powers)),
    ("weapons", Field::Written(write_weapons)),
    ("backgrounds", Field::Written(|_, sheet, value| write_list(&mut sheet.backgrounds, value))),
    ("equipment", Field::Written(|_, sheet, value| write_list(&mut sheet.equipment, value))),
    ("inventions", Field::Written(|_, sheet, value| write_list(&mut sheet.inventions, value))),
    ("dups", Field::Other(dups::correct)),
    ("hero-points", Field::Other(hero_points::correct)),
    ("usual-attack", Field::Written(write_usual_attack)),
    ("frames-left", Field::Account(|account, left| {
        account.half_frames_gone = (Frames::ROUND - Frames::whole(left)).halves();
    })),
    ("frames-owed", Field::Account(|account, owed| {
        account.half_frames_owed = Frames::whole(owed).halves();
    })),
    ("free-responses", Field::Account(|account, left| {
        account.free_responses_used = FREE_RESPONSES.saturating_sub(left);
    })),
];

pub fn decide(cx: &mut Decision, who: CharacterId, key: &str, value: &str) -> Decided {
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
        Field::Number(place) => *place(&mut sheet) = names::number(key, value)?,
        Field::Override(place) if names::key(value) == "auto" => *place(&mut sheet) = None,
        Field::Override(place) => *place(&mut sheet) = Some(names::number(key, value)?),
        Field::Switch(place) => *place(&mut sheet) = names::switch(key, value)?,
        Field::Written(write) => write(owner, &mut sheet, value)?,
        Field::Hits(place) => return correct_hits(cx, who, place, key, value),
        Field::ExtraHits(place) => return extra_hits::correct(cx, who, place, key, value),
        Field::Account(change) => return correct_account(cx, who, change, key, value),
        Field::Conditions => return correct_conditions(cx, who, value),
        Field::Rating(rating) => return rate::correct(cx, who, rating, value),
        Field::Other(correct) => return correct(cx, who, value),
        Field::Side => return cx.change_side(who, side_name(names::choose("side", value, SIDES)?)),
        Field::Pool(pool, size) => {
            let left = Refusal::unless_within(key, names::number(key, value)?, 0, size)?;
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
    value: &str,
) -> Decided {
    let mut sheet = sheet::checked(sheet)?;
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
        let text = format!("{key} is now {}", names::shown(value));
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
    value: &str,
) -> Decided {
    let mut hits = cx.game.character(who).hits;
    *place(&mut hits) =
        Refusal::unless_within(key, names::number(key, value)?, -MAX_HITS, MAX_HITS)?;
    correct::set_hits(cx, who, hits);
    Ok(())
}

fn correct_account(
    cx: &mut Checking,
    who: CharacterId,
    change: fn(&mut FrameAccount, u32),
    key: &str,
    value: &str,
) -> Decided {
    cx.fight_is_running()?;
    let count = Refusal::unless_within(key, names::number(key, value)?, 0, 4)?;
    let mut account = Slots::of(cx, who)
        .map(|slots| slots.account)
        .unwrap_or_default();
    change(&mut account, count);
    slots::record(cx, who, FrameUse::Correction, account, |table| {
        Telling::detail([who], table.name(who), format!("{key} is now {count}"))
    });
    Ok(())
}

fn correct_conditions(cx: &mut Checking, who: CharacterId, value: &str) -> Decided {
    let known = || harm::CONDITIONS.iter().map(|row| (row.1, row.0));
    let given = names::items(value).map(|word| names::choose("condition", word, known()));
    conditions::set(cx, who, given.collect::<Decided<_>>()?);
    Ok(())
}

fn write_powers(_: Stats, sheet: &mut CharacterSheet, value: &str) -> Decided {
    sheet.powers = names::items(value)
        .map(held::read)
        .collect::<Decided<Vec<HeldPower>>>()?;
    Ok(())
}

fn write_weapons(_: Stats, sheet: &mut CharacterSheet, value: &str) -> Decided {
    sheet.weapons = names::items(value).map(str::to_owned).collect();
    Ok(())
}

fn write_list(list: &mut Vec<String>, value: &str) -> Decided {
    let checked =
        names::items(value).map(|item| names::checked_text("entry", item, names::MAX_REMARK));
    *list = checked.collect::<Decided<_>>()?;
    Ok(())
}

fn write_usual_attack(owner: Stats, sheet: &mut CharacterSheet, value: &str) -> Decided {
    sheet.usual_attack = match names::key(value).as_str() {
        "auto" => String::new(),
        _ => arsenal::find(owner, value)?.name,
    };
    Ok(())
}
