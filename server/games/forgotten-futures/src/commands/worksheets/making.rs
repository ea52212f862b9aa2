//! Buying a character, a point at a time (FF-GEN-01 to FF-GEN-08).

use longbox_rules::{CharacterId, Input, Progress, Row, Step, Viewer, Worksheet, names};

use crate::commands::args::{CHARACTER, CHARACTER_PHRASE};
use crate::commands::creation::{self, BONUS_FOR_A_POINT};
use crate::model::settings;
use crate::model::skills::{self, CHARACTERISTICS, Skill};
use crate::proto::Draft;
use crate::stats::creation::{cost, points_left};
use crate::{Table, text};

pub fn start(table: &Table, page: &mut Worksheet) {
    let points = names::counted(table.settings.number(&settings::POINTS), "point");
    let begin =
        Step::of(&creation::NEW, "Begin a character").asking(&creation::NAME, Input::text("Name"));
    page.part("A new character")
        .note(format!("There are {points} to share between three characteristics and any skills. No dice are rolled."))
        .step(begin.leading());
}

pub fn progress(table: &Table, who: CharacterId) -> Option<Progress> {
    let character = table.game.character(who);
    character.draft.as_ref().map(|_| Progress {
        summary: text::career::points_left(character),
        // The player finishes the character themselves.
        awaits_approval: false,
    })
}

pub fn write(table: &Table, viewer: &Viewer, who: CharacterId, page: &mut Worksheet) {
    let (name, character) = (table.name(who), table.game.character(who));
    let (sheet, Some(draft)) = (&character.sheet, &character.draft) else {
        return;
    };
    let left = points_left(sheet, draft);
    page.lead = format!("{left} of {} points left.", draft.budget);

    let characteristics = CHARACTERISTICS.map(|(key, found)| {
        let value = found.of(sheet);
        let raise =
            buy(name, key, value + 1, "Raise").costing(points(cost(value + 1) - cost(value)));
        Row::new(found.label(), value)
            .meaning(text::skills::characteristic(found))
            .steps([buy(name, key, value - 1, "Lower"), raise])
    });
    page.part("Characteristics")
        .note("Buy these first, since every skill starts from them. Most people have 3 or 4. A 7 needs the referee.")
        .rows(characteristics);
    page.part("Skills")
        .note("A skill is its base, plus the 1 to 3 points that you put on it.")
        .rows(skills::ALL.map(|skill| skill_row(table, who, draft, skill)));
    super::write_subjects(table, who, page);

    let advantages = (sheet.advantages.iter()).map(|it| Row::new(&it.name, points(it.value)));
    let charge = (Step::of(&creation::ADVANTAGE, "Charge for an advantage").with(&CHARACTER, name))
        .asking(&creation::WORDS, Input::text("Advantage"))
        .asking(
            &creation::COST,
            Input::number("Points; 0 takes it away", 0, draft.budget),
        );
    page.part("Advantages").rows(advantages).step(charge);
    super::write_particulars(table, viewer, who, page);

    let unspent = match left {
        0 => "Every point is spent.".to_owned(),
        _ => format!(
            "That leaves {} unspent, for {} in play.",
            points(left),
            text::career::bonus_points(BONUS_FOR_A_POINT * left)
        ),
    };
    let finish = (Step::of(&creation::FINISH, format!("Finish {name}"))
        .with(&CHARACTER_PHRASE, name))
    .warning(format!("{unspent} Nothing more can be bought afterwards."));
    page.part("Into play").step(finish.leading());
}

fn points(count: i32) -> String {
    names::counted(count, "point")
}

fn buy(name: &str, key: &str, value: i32, label: &str) -> Step {
    (Step::of(&creation::BUY, label).with(&CHARACTER, name))
        .with(&creation::PURCHASE, format!("{key}:{value}"))
}

fn skill_row(table: &Table, who: CharacterId, draft: &Draft, skill: Skill) -> Row {
    let (name, sheet) = (table.name(who), table.game.sheet_of(who));
    let bought = draft.skills.iter().find(|it| it.name == skill.key);
    let (bought, base) = (bought.map_or(0, |it| it.value), skill.base(sheet));
    let (row, more) = match skill.rating(table, sheet) {
        Some(rating) => (Row::new(skill.label, rating), "Raise".to_owned()),
        None => (Row::item(skill.label), format!("Take at {}", base + 1)),
    };
    row.meaning(format!(
        "{}. Base {base}, from {}.",
        text::skills::purpose(skill),
        text::skills::basis(skill)
    ))
    .step(buy(name, skill.key, bought - 1, "Lower"))
    .step(buy(name, skill.key, bought + 1, &more).costing(points(1)))
}
