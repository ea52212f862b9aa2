//! A sheet to read, correct and print.

use longbox_rules::verbs::candidate;
use longbox_rules::{CharacterId, Input, Row, Step, Viewer, Worksheet, names};

use super::{career, powers};
use crate::commands::sheet::args::OWNER;
use crate::commands::sheet::grant;
use crate::model::limits::MAX_HITS;
use crate::model::stat_keys::STATS;
use crate::model::{Table, forms, ratings};
use crate::proto::{CharacterSheet, Stat};
use crate::rules::career::backgrounds;
use crate::rules::career::dups::MAX_DUPS;
use crate::rules::sheet::figures::{self, Figure};
use crate::stats::derive::Stats;
use crate::stats::status::TOTALS;
use crate::stats::{self, arsenal, pools, resources, weapons};
use crate::text;

/// The combat figures that every sheet shows. Any other is shown only if something has moved it off 0.
const ALWAYS: [Stat; 11] = [
    Stat::Move,
    Stat::Frames,
    Stat::WeaponClass,
    Stat::Strike,
    Stat::Damage,
    Stat::DefenceClass,
    Stat::Dodge,
    Stat::Parry,
    Stat::HtcDivider,
    Stat::HtkDivider,
    Stat::PushBackThreshold,
];

pub fn write(table: &Table, viewer: &Viewer, who: CharacterId, page: &mut Worksheet) {
    let (owner, name) = (Stats::of(table, who), table.name(who));
    let sheet = &owner.character.sheet;
    let (attributes, combat) = STATS.split_at(text::sheet::ATTRIBUTES);
    let figure = |row: &(Stat, &str, &str)| stat_row(owner, *row);
    page.part("Attributes and hits")
        .figures()
        .rows(attributes.iter().map(figure))
        .rows(hits(owner));
    let (main, others): (Vec<_>, Vec<_>) = combat.iter().partition(|row| ALWAYS.contains(&row.0));
    page.part("Combat")
        .figures()
        .rows(main.into_iter().map(figure));

    let held = sheet
        .powers
        .iter()
        .map(|held| powers::row(held).step(Step::removal(name, "powers", &held.name)));
    let give = (Step::of(&grant::GRANT, "Give a power, or a Grade").with(&OWNER, name))
        .asking(&grant::POWER, Input::one_of("Power", powers::all("", "")));
    page.part("Powers")
        .rows(held)
        .rows(entries(name, "inventions", &sheet.inventions))
        .step(give);
    write_attacks(owner, page);

    let others = others
        .into_iter()
        .filter(|row| text::sheet::stat(owner, row.0).total() != 0);
    let bare = |row: Row| row.meaning("");
    page.part("Movement and feats")
        .note("Paces are in metres a Frame.")
        .rows(Row::all_of(|sheet| text::sheet::show_ways(owner, sheet)).map(bare))
        .rows(Row::all_of(|sheet| text::surroundings::sheet(owner, sheet)))
        .rows(others.map(figure).map(bare));

    page.part("Background and equipment")
        .rows(backgrounds(sheet))
        .rows(entries(name, "equipment", &sheet.equipment))
        .step(Step::addition(
            name,
            "equipment",
            "Add equipment",
            Input::text("Item"),
        ));
    write_career(table, who, page);
    super::write_particulars(table, viewer, who, page);
}

/// A stat as it stands. What is corrected is the figure that is written down, before any modifier.
fn stat_row(owner: Stats, (stat, key, label): (Stat, &str, &str)) -> Row {
    let (sheet, sum) = (&owner.character.sheet, text::sheet::stat(owner, stat));
    let written: Option<(Figure, i32)> = match stat {
        Stat::Ego => Some((figures::EGO, sheet.ego)),
        Stat::Strength => Some((figures::STRENGTH, sheet.strength)),
        Stat::Dexterity => Some((figures::DEXTERITY, sheet.dexterity)),
        Stat::Vigour => Some((figures::VIGOUR, sheet.vigour)),
        Stat::DefenceClass => Some((figures::DEFENCE_CLASS, sheet.defence_class)),
        Stat::WeaponClass => Some((figures::WEAPON_CLASS, sheet.weapon_class)),
        Stat::Frames => Some((figures::FRAMES, sheet.frames)),
        _ => None,
    };
    let edit = written.map(|(figure, value)| {
        let input = Input::number(
            &format!("{label}, before modifiers"),
            figure.least,
            figure.most,
        );
        Step::correction(owner.table.name(owner.who), key, input.holding(value))
    });
    (Row::new(label, sum.total()).meaning(text::sheet::working(&sum))).edited_by(edit)
}

fn hits(owner: Stats) -> Vec<Row> {
    let (name, character) = (owner.table.name(owner.who), owner.character);
    let track = |key: &str, label: &str, [least, now, most]: [i32; 3]| {
        let input = Input::number(&format!("{label} now"), least, most).holding(now);
        Row::new(label, format!("{now} of {most}")).edited_by(Step::correction(name, key, input))
    };
    let (hits, sheet) = (character.hits, &character.sheet);
    let kind = |key, label, now, most| {
        let input = Input::number(&format!("{label} when unhurt"), 1, MAX_HITS).holding(most);
        let maximum = Step::correction(name, &format!("max-{key}"), input);
        track(key, label, [-MAX_HITS, now, most]).step(maximum.labelled("Change the maximum"))
    };
    let htc = kind("htc", "HTC", hits.htc, sheet.max_htc).meaning("hits to coma");
    let htk = kind("htk", "HTK", hits.htk, sheet.max_htk).meaning("hits to kill");
    let pools =
        pools::of(owner).map(|it| track(it.key, it.label, [0, it.left(owner), it.size.total()]));
    ((!sheet.robot)
        .then_some(htc)
        .into_iter()
        .chain([htk])
        .chain(pools))
    .collect()
}

fn write_attacks(owner: Stats, page: &mut Worksheet) {
    let (name, carried) = (owner.table.name(owner.who), &owner.character.sheet.weapons);
    let part = page.part("Attacks");
    for form in arsenal::of(owner).iter() {
        let figures = format!("{}, {}", forms::time(form), text::attacks::describe(form));
        let remove = carried
            .contains(&form.name)
            .then(|| Step::removal(name, "weapons", &form.name));
        let row = Row::new(names::sentence(&form.name), figures)
            .meaning(text::sheet::modifiers(owner, form));
        part.row(row.steps(remove));
    }
    let weapons = weapons::keywords().map(|key| candidate(key, names::sentence(key)));
    part.step(Step::addition(
        name,
        "weapons",
        "Add a weapon",
        Input::one_of("Weapon", weapons),
    ));
}

fn entries(name: &str, field: &str, list: &[String]) -> Vec<Row> {
    let row = |entry: &String| Row::item(entry).step(Step::removal(name, field, entry));
    list.iter().map(row).collect()
}

pub fn backgrounds(sheet: &CharacterSheet) -> impl Iterator<Item = Row> {
    sheet.backgrounds.iter().map(|name| {
        let known = backgrounds::ALL.iter().find(|found| found.key == name);
        Row::item(names::sentence(name)).meaning(known.map_or("", |found| found.summary))
    })
}

fn write_career(table: &Table, who: CharacterId, page: &mut Worksheet) {
    if !stats::career::develops(table, who) {
        return;
    }
    let (name, own) = (table.name(who), stats::career::of(table, who));
    let points = |key, label, now| {
        let input = Input::number(label, 0, MAX_DUPS).holding(now);
        Row::new(label, now).edited_by(Step::correction(name, key, input))
    };
    let rated = |all: &[_]| {
        let each = all
            .iter()
            .map(|&it| format!("{} {}", ratings::scale(it).label, own.rating(it)));
        Vec::from_iter(each).join(", ")
    };
    let part = page.part("Career");
    part.row(points("dups", "DUPs", own.dups))
        .rows(career::forfeited(own));
    if stats::career::has_career(table, who) {
        part.row(points("hero-points", "Hero Points", own.hero_points));
        part.rows(TOTALS.map(|total| {
            let sum = total.of(own);
            Row::new(total.label, format!("{sum}, {}", total.band(sum)))
                .meaning(rated(&total.parts))
        }));
    }
    if resources::are_tracked(table).is_ok() {
        part.row(Row::item("Resources").meaning(rated(&ratings::RESOURCES)));
    }
    page.part("Projects")
        .rows(own.projects.iter().flat_map(career::project_rows));
}
