//! Characters in a spreadsheet or a forum post.

use longbox_rules::import::{Column, Entry};
use longbox_rules::{CharacterId, Decided, names};

use crate::Table;
use crate::model::{abilities, notation, ranks};
use crate::proto::Rank;

pub fn columns() -> Vec<Column> {
    let ability = |key, also| Column::new(key, also, enter_rank).required("good");
    vec![
        ability("fighting", "f, fight, fgt"),
        ability("agility", "a, agi, agl"),
        ability("strength", "s, str"),
        ability("endurance", "e, end"),
        ability("reason", "r, reasoning, rsn"),
        ability("intuition", "i, int"),
        ability("psyche", "p, psy"),
        Column::new("health", "h, hit points, hp", |entry, _, total| {
            entry.check("max-health", total)
        })
        .import_only(),
        Column::new("powers", "", enter_powers).list(),
        Column::new("weapons", "", |entry, _, list| {
            entry.flag("weapon", &list.replace('\n', ";"))
        })
        .list(),
        Column::new("armour", "armor", |entry, key, list| {
            entry.flag(key, &list.replace('\n', ";"))
        })
        .list(),
        Column::new("armour-grants", "", Entry::flag).list(),
        Column::new("talents", "", enter_talents).list(),
        Column::new("healing", "", Entry::set),
        Column::new("counters", "", |entry, _, list| {
            entry.flag("counter", &list.replace('\n', ";"))
        })
        .list(),
    ]
}

/// Some tables number each character within a rank, as in `Rm(31)`. Here the rank is what counts.
fn enter_rank(entry: &mut Entry, ability: &'static str, text: &str) -> Decided {
    let word = text.trim_end_matches(|c: char| c.is_ascii_digit() || " ()[]/".contains(c));
    match (ranks::read(text), ranks::read(word)) {
        (Ok(_), _) => entry.flag(ability, text),
        (Err(_), Ok(rank)) => {
            entry.remark(format!(
                "{ability} {} counts as {}, at its standard number",
                names::shown(text),
                ranks::name(rank)
            ));
            entry.flag(ability, word)
        }
        (Err(unknown), Err(_)) => Err(unknown),
    }
}

/// The quoted strings of a Python list or dictionary; `None` for any other text.
fn python_strings(text: &str) -> Option<Vec<String>> {
    let mut chars = text.strip_prefix(['{', '['])?.chars();
    let mut strings = Vec::new();
    while let Some(quote) = chars.find(|c| ['\'', '"'].contains(c)) {
        let mut string = String::new();
        while let Some(c) = chars.next().filter(|&c| c != quote) {
            string.extend(if c == '\\' {
                chars.next().map(|c| if c == 'n' { ' ' } else { c })
            } else {
                Some(c)
            });
        }
        strings.push(string);
    }
    Some(strings)
}

/// The one rank that prose names. A capital tells `In` and `Am` from the plain words.
fn rank_in(prose: &str) -> Option<Rank> {
    let words = prose.split(|c: char| !c.is_alphanumeric() && c != '-');
    let mut named = words
        .filter(|word| word.starts_with(char::is_uppercase))
        .filter_map(|word| ranks::read(word).ok());
    let first = ranks::read(prose.trim()).ok().or_else(|| named.next())?;
    named.all(|other| other == first).then_some(first)
}

/// `flight:rm`, `Flight (Rm)`, `Flight: Rm airspeed` or `{'Flight': 'Rm airspeed'}`.
fn enter_powers(entry: &mut Entry, _: &'static str, text: &str) -> Decided {
    if let Some(strings) = python_strings(text) {
        let pairs = strings.chunks(if text.starts_with('{') { 2 } else { 1 });
        return pairs
            .into_iter()
            .try_for_each(|pair| enter_power(entry, &pair.join(": ")));
    }
    let partings: &[char] = if text.contains('\n') {
        &['\n']
    } else {
        &[',', ';']
    };
    text.split(partings)
        .flat_map(|item| {
            (!item.trim().is_empty() && names::key(item) != "none").then_some(item.trim())
        })
        .try_for_each(|item| enter_power(entry, item))
}

fn enter_power(entry: &mut Entry, text: &str) -> Decided {
    if notation::read_power(text).is_ok() {
        return entry.flag("power", text);
    }
    let (name, prose) = text
        .split_once([':', '('])
        .or(text.rsplit_once(' '))
        .unwrap_or((text, ""));
    let (name, prose) = (name.trim(), prose.trim().trim_end_matches(')'));
    match (rank_in(prose), names::checked_keyword("power", name)) {
        (Some(rank), Ok(key)) if abilities::choose(&key).is_err() => {
            entry.flag("power", &format!("{key}:{}", ranks::name(rank)))?;
            if ranks::read(prose).is_ok() {
                return Ok(());
            }
        }
        _ => entry.remark(format!(
            "the power {} has no one rank that is known, and is only in the notes",
            names::shown(text)
        )),
    }
    entry.note(text);
    Ok(())
}

fn enter_talents(entry: &mut Entry, _: &'static str, text: &str) -> Decided {
    let listed = python_strings(text).filter(|_| text.starts_with('['));
    for talent in listed.unwrap_or_else(|| {
        text.split([';', '\n'])
            .flat_map(names::items)
            .map(str::to_owned)
            .collect()
    }) {
        match names::checked_keyword("talent", &talent) {
            Ok(key) => entry.flag("talent", &key)?,
            Err(_) => entry.note(talent),
        }
    }
    Ok(())
}

/// The ranks as they were entered, whatever damage to armour has done to them.
pub fn cells(table: &Table, who: CharacterId) -> Option<Vec<(&'static str, String)>> {
    let sheet = table.game.character(who).sheet.as_ref()?;
    let written = abilities::ALL.map(|(ability, key, _)| {
        (
            key,
            ranks::name(abilities::written(sheet, ability)).to_owned(),
        )
    });
    let healing = (
        "healing",
        sheet
            .healing
            .map(|daily| daily.to_string())
            .unwrap_or_default(),
    );
    let counters = (
        "counters",
        Vec::from_iter(sheet.counters.iter().map(notation::counter)).join(", "),
    );
    Some(written.into_iter().chain([healing, counters]).collect())
}
