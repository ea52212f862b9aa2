//! Characters in a spreadsheet or a stat block.

use longbox_rules::import::{Column, Entry};
use longbox_rules::{CharacterId, Decided};

use crate::Table;
use crate::model::skills;

pub fn columns() -> Vec<Column> {
    let sheet = [
        Column::new("body", "", Entry::flag).required("3"),
        Column::new("mind", "", Entry::flag).required("3"),
        Column::new("soul", "", Entry::flag).required("3"),
        Column::new("bonus", "bonus points", Entry::flag),
        Column::new("skills", "", |entry, _, list| {
            enter_ratings(entry, "skill", list)
        })
        .list(),
        Column::new("languages", "", |entry, _, list| {
            entry.flag("language", &with_commas(list))
        })
        .list(),
        Column::new("fields", "", |entry, _, list| {
            entry.flag("field", &with_commas(list))
        })
        .list(),
        Column::new("weapons", "weapon", |entry, _, list| {
            entry.flag("weapon", &with_commas(list))
        })
        .list(),
        Column::new("armour", "armor", enter_ratings).list(),
        Column::new("suit", "powered suit", Entry::flag),
        Column::new("barred", "", Entry::set).list(),
        Column::new("boxes", "", Entry::flag).list(),
        Column::new("wounds", "", enter_wounds).list().import_only(),
    ];
    let one_skill = |key| {
        Column::new(key, "", |entry, key, rating| {
            entry.flag("skill", &format!("{key}:{rating}"))
        })
        .import_only()
    };
    sheet
        .into_iter()
        .chain(skills::KEYS.map(one_skill))
        .collect()
}

fn with_commas(list: &str) -> String {
    list.replace([';', '\n'], ",")
}

/// `Pilot [6]`, `Artist (sketching) [5]`, `Pilot 6` or `pilot:6`.
fn enter_ratings(entry: &mut Entry, flag: &'static str, list: &str) -> Decided {
    let mut rest = with_commas(list);
    while let Some((open, close)) = rest
        .find('(')
        .zip(rest.find(')'))
        .filter(|(open, close)| open < close)
    {
        let start = rest[..open].rfind(',').map_or(0, |comma| comma + 1);
        entry.note(rest[start..=close].trim());
        rest.replace_range(open..=close, "");
    }
    rest.split(',')
        .map(str::trim)
        .try_for_each(|item| match item.rsplit_once(' ') {
            Some((name, rating))
                if rating.parse::<i32>().is_ok() && !name.ends_with([':', '=']) =>
            {
                entry.flag(flag, &format!("{name}:{rating}"))
            }
            _ => entry.flag(flag, item),
        })
}

/// `B[] F[x] I[] I[] C[]` is a track and its marks; `F, I` is the marks alone.
fn enter_wounds(entry: &mut Entry, field: &'static str, text: &str) -> Decided {
    if !text.contains('[') {
        return entry.set(field, text);
    }
    let boxes = text.split(']').filter_map(|found| found.split_once('['));
    let boxes: Vec<(&str, bool)> = boxes
        .map(|(letter, mark)| (letter.trim_matches([' ', ',']), !mark.trim().is_empty()))
        .collect();
    entry.flag(
        "boxes",
        &Vec::from_iter(boxes.iter().map(|found| found.0)).join(","),
    )?;
    entry.set(
        field,
        &Vec::from_iter(boxes.iter().filter(|found| found.1).map(|found| found.0)).join(", "),
    )
}

/// Only the skills that were bought, since the free ones follow from the characteristics.
pub fn cells(table: &Table, who: CharacterId) -> Option<Vec<(&'static str, String)>> {
    let character = table.game.character(who);
    let skills = character
        .sheet
        .skills
        .iter()
        .map(|skill| format!("{}:{}", skill.name, skill.value));
    character
        .draft
        .is_none()
        .then(|| vec![("skills", Vec::from_iter(skills).join(", "))])
}
