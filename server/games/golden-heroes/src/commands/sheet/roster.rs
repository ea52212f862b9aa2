//! Characters in a spreadsheet or a stat block.

use longbox_rules::import::{Column, Entry};
use longbox_rules::{CharacterId, Decided, names};

use crate::model::{Table, ratings};
use crate::proto::Bond;
use crate::stats::{held, status};

pub fn columns() -> Vec<Column> {
    let worked_out = |key, also| Column::new(key, also, Entry::check).import_only();
    let sheet = [
        Column::new("template", "", Entry::template),
        Column::new("master", "", Entry::flag),
        Column::new("ego", "", Entry::flag).required("10"),
        Column::new("strength", "str", Entry::flag).required("10"),
        Column::new("dexterity", "dex", Entry::flag).required("10"),
        Column::new("vigour", "vig, vigor", Entry::flag).required("10"),
        Column::new("htc", "hits to coma, max htc", Entry::flag).required("10"),
        Column::new("htk", "hits to kill, max htk", Entry::flag).required("10"),
        Column::new("dc", "defence class, defense class", Entry::flag),
        Column::new("wc", "weapon class", Entry::flag),
        Column::new("frames", "frames per round", Entry::flag),
        Column::new("move", "movement, mov", Entry::prefer),
        Column::new("powers", "power, superpowers", enter_powers).list(),
        Column::new("weapons", "weapon", |entry, _, list| {
            items(list).try_for_each(|item| entry.flag("weapon", item))
        })
        .list(),
        Column::new("backgrounds", "", |entry, _, list| {
            items(list).try_for_each(|item| entry.flag("background", item))
        })
        .list(),
        Column::new("equipment", "", Entry::set).list(),
        Column::new("inventions", "", Entry::set).list(),
        Column::new("usual-attack", "", Entry::set),
        Column::new("push-back-threshold", "", Entry::set),
        Column::new("superpowered", "", Entry::set),
        Column::new("thug", "", Entry::set),
        Column::new("responds", "", Entry::set),
        Column::new("dups", "dup", Entry::set),
        Column::new("hero-points", "", Entry::set),
        worked_out("htc-divider", ""),
        worked_out("htk-divider", ""),
        worked_out("strike", "strike modifier, strike mod"),
        worked_out("damage", "damage modifier, damage mod"),
        worked_out("dodge", "dodge modifier, dodge mod"),
    ];
    let parts = ratings::ALL
        .iter()
        .map(|scale| Column::new(scale.key, "", Entry::set));
    let totals = status::TOTALS.iter().map(|total| worked_out(total.key, ""));
    sheet.into_iter().chain(parts).chain(totals).collect()
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split([';', '\n']).flat_map(names::items)
}

/// `Martial Arts 2`, `Flight (Grade 1)` and `flight:1` are all powers.
fn enter_powers(entry: &mut Entry, _: &'static str, list: &str) -> Decided {
    for item in items(list) {
        let graded = item.trim_end_matches([')', ']', '.']);
        let name = graded.trim_end_matches(|c: char| c.is_ascii_digit());
        let grade = &graded[name.len()..];
        if item.contains(':') || grade.is_empty() {
            entry.flag("power", item)?;
        } else {
            let name = names::fold(name);
            entry.flag(
                "power",
                &format!(
                    "{}:{grade}",
                    name.trim_end_matches("grade")
                        .trim_end_matches([' ', '(', '['])
                ),
            )?;
        }
    }
    Ok(())
}

/// The figures as they were entered, which powers and wounds have not moved. A limb or a summoned
/// being has no row, and nor has a hero who is still being made.
pub fn cells(table: &Table, who: CharacterId) -> Option<Vec<(&'static str, String)>> {
    let character = table.game.character(who);
    let sheet = &character.sheet;
    if character.draft.is_some() || !matches!(sheet.bond(), Bond::Unspecified | Bond::Sidekick) {
        return None;
    }
    let given = |figure: Option<i32>| figure.map(|figure| figure.to_string()).unwrap_or_default();
    let template = match sheet.bond() {
        Bond::Sidekick => "sidekick",
        _ if sheet.robot => "robot",
        _ if sheet.superpowered => "",
        _ => "normal",
    };
    let mut cells = vec![
        ("template", template.to_owned()),
        ("ego", sheet.ego.to_string()),
        ("strength", sheet.strength.to_string()),
        ("dexterity", sheet.dexterity.to_string()),
        ("vigour", sheet.vigour.to_string()),
        ("htc", given(Some(sheet.max_htc).filter(|_| !sheet.robot))),
        ("htk", sheet.max_htk.to_string()),
        ("dc", sheet.defence_class.to_string()),
        ("wc", sheet.weapon_class.to_string()),
        ("frames", sheet.frames.to_string()),
        ("move", given(sheet.movement)),
        (
            "powers",
            Vec::from_iter(sheet.powers.iter().map(held::written)).join(", "),
        ),
        ("weapons", sheet.weapons.join(", ")),
        ("usual-attack", sheet.usual_attack.clone()),
        ("push-back-threshold", given(sheet.push_back_threshold)),
    ];
    if let Some(master) = table
        .cast
        .get(who)?
        .master
        .filter(|&master| table.cast.get(master).is_some() && !table.cast.is_hidden(master))
    {
        cells.extend([
            ("master", table.name(master).to_owned()),
            ("side", String::new()),
            ("hidden", String::new()),
        ]);
    }
    Some(cells)
}
