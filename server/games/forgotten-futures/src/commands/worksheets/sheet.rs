//! A sheet to read, correct and print.

use longbox_rules::verbs::candidate;
use longbox_rules::{CharacterId, Input, Row, Step, Viewer, Worksheet, names};

use crate::commands::{args, kit};
use crate::model::harm;
use crate::model::limits::{MAX_POINTS, MAX_VALUE};
use crate::model::skills::{self, CHARACTERISTICS};
use crate::stats::{weapons, wounds};
use crate::{Table, text};

pub fn write(table: &Table, viewer: &Viewer, who: CharacterId, page: &mut Worksheet) {
    let (name, character) = (table.name(who), table.game.character(who));
    let sheet = &character.sheet;
    let number = |key, label, [least, now, most]: [i32; 3]| {
        let input = Input::number(label, least, most).holding(now);
        Row::new(label, now).edited_by(Step::correction(name, key, input))
    };
    page.part("Characteristics")
        .figures()
        .rows(
            CHARACTERISTICS
                .map(|(key, found)| number(key, found.label(), [1, found.of(sheet), MAX_VALUE])),
        )
        .row(number(
            "bonus",
            "Bonus points",
            [0, character.bonus_points, MAX_POINTS],
        ));

    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    for skill in skills::ALL {
        match skill.rating(table, sheet) {
            Some(rating) => known.push(
                number(skill.key, skill.label, [0, rating, MAX_VALUE])
                    .meaning(text::skills::purpose(skill)),
            ),
            None => unknown.push(candidate(skill.key, skill.label)),
        }
    }
    let teach = Step::correction_of_one(
        name,
        Input::one_of("Skill", unknown),
        Input::number("Rating", 1, MAX_VALUE),
    );
    page.part("Skills")
        .rows(known)
        .step(teach.labelled("Add a skill"));
    super::write_subjects(table, who, page);
    write_kit(table, who, page);

    let track = Vec::from_iter(sheet.boxes().map(harm::name)).join(", ");
    let penalty = wounds::penalty(table, who);
    page.part("Wounds")
        .row(Row::item("Boxes").meaning(names::sentence(&track)))
        .rows(self::wounds(table, who))
        .rows((penalty != 0).then(|| Row::new("Penalty", penalty)));
    page.part("Long work").rows(projects(table, who));
    page.part("Advantages")
        .rows(sheet.advantages.iter().map(|it| Row::item(&it.name)));
    super::write_particulars(table, viewer, who, page);
}

fn write_kit(table: &Table, who: CharacterId, page: &mut Worksheet) {
    let (name, sheet) = (table.name(who), table.game.sheet_of(who));
    let take = |item: &str| {
        (Step::of(&kit::TAKE_BACK, "Take away").with(&kit::OWNER, name)).with(&kit::ITEM, item)
    };
    let part = page.part("Arms and armour");
    for weapon in weapons::carried(table, who) {
        let is_kit = sheet.weapons.iter().any(|it| *it == weapon.name);
        let row = Row::new(
            names::sentence(&weapon.name),
            text::weapons::in_hand(table, who, &weapon),
        );
        let row = row.meaning(text::weapons::ammunition_left(table, who, &weapon));
        part.row(row.steps(is_kit.then(|| take(&weapon.name))));
    }
    part.rows(sheet.armour.iter().map(|worn| {
        Row::new(names::sentence(&worn.name), format!("stops {}", worn.value))
            .step(take(&worn.name))
    }));
    part.rows(sheet.suit.map(|suit| {
        Row::new(
            "Powered suit",
            format!("BODY {}, stops {}", suit.body, suit.stops),
        )
    }));

    let arms = weapons::all(table).map(|weapon| weapon.name.into_owned());
    let stock = arms.chain(args::armour_keys().into_iter().map(str::to_owned));
    let stock = stock.map(|key| candidate(&key, names::sentence(&key)));
    let give = Step::of(&kit::GIVE, "Hand out a weapon or armour").with(&kit::OWNER, name);
    part.step(give.asking(&kit::ITEM, Input::one_of("Item", stock)));
}

pub fn wounds(table: &Table, who: CharacterId) -> impl Iterator<Item = Row> {
    (table.game.character(who).health.wounds.iter()).map(|wound| {
        Row::item(names::sentence(harm::name(wound.harm())))
            .meaning(text::wounds::outlook(table, wound))
    })
}

pub fn projects(table: &Table, who: CharacterId) -> impl Iterator<Item = Row> {
    (table.game.character(who).projects.iter()).map(|(title, scheduled)| {
        let progress = scheduled.project.as_ref().map(text::projects::progress);
        let next = text::time::when(table, scheduled.due);
        Row::item(title).meaning(format!(
            "{}; next roll {next}",
            progress.unwrap_or_default()
        ))
    })
}
