//! Between adventures: bonus points, skills, wounds and long work (FF-IMP-01 to FF-IMP-07, FF-TASK-10 to
//! FF-TASK-12).

use longbox_rules::verbs::{Verb, candidate};
use longbox_rules::{CharacterId, Input, Row, Step, Viewer, Worksheet, names};

use crate::commands::args::{CHARACTER, CHARACTER_PHRASE, CHARACTERS};
use crate::commands::improvement::{self, DIFFICULT, SKILL};
use crate::commands::{award, choices, projects, subjects, wait};
use crate::model::limits::{MAX_POINTS, MAX_VALUE};
use crate::model::skills::{self, Skill};
use crate::{Table, text};

/// The middle of what the book suggests for an adventure (FF-IMP-01).
const USUAL_AWARD: i32 = 4;
/// More than a table of players. A crowd of extras would bury them, and they came first.
const MAX_AWARDED: usize = 30;

pub fn write_campaign(table: &Table, page: &mut Worksheet) {
    let mut living = table.in_any_scene(|table| {
        let mut here = table.cast.ids();
        here.retain(|&who| {
            table.game.character(who).draft.is_none() && prospects(table, who).is_some()
        });
        here
    });
    living.truncate(MAX_AWARDED);
    let named = living
        .iter()
        .map(|&who| candidate(table.name(who), table.name(who)));
    let award = Step::of(&award::AWARD, "Award bonus points")
        .asking(&CHARACTERS, Input::any_of("To whom", named).required())
        .asking(
            &award::POINTS,
            Input::number("Points each", -MAX_POINTS, MAX_POINTS).holding(USUAL_AWARD),
        )
        .meaning("About 3 to 6 for an adventure.");
    let end = Step::of(&award::END_ADVENTURE, "End the adventure")
        .meaning("Everyone gets one more try at each skill.");
    let units = ["day", "week", "month", "hour"].map(|unit| candidate(unit, format!("{unit}s")));
    let wait = Step::of(&wait::WAIT, "Let time go by")
        .asking(
            &wait::COUNT,
            Input::number("How many", 1, MAX_VALUE).holding(1),
        )
        .asking(&wait::UNIT, Input::one_of("Of what", units))
        .meaning("Wounds heal, and long work is rolled for.");
    page.part("The campaign")
        .row(Row::new(
            "Adventure",
            table.game.adventures.saturating_add(1),
        ))
        .steps([award.leading(), end, wait]);
}

pub fn prospects(table: &Table, who: CharacterId) -> Option<String> {
    let character = table.game.character(who);
    (!character.health.dead).then(|| text::career::bonus_points(character.bonus_points))
}

pub fn write(table: &Table, viewer: &Viewer, who: CharacterId, page: &mut Worksheet) {
    let (name, character) = (table.name(who), table.game.character(who));
    page.part("To spend")
        .note("The referee awards these. They pay for skills, or add to a roll in play.")
        .row(Row::new("Bonus points", character.bonus_points));
    let (known, unknown): (Vec<_>, Vec<_>) = (skills::ALL.into_iter())
        .partition(|skill| skill.rating(table, &character.sheet).is_some());
    page.part("Improve a skill")
        .note("Pay, and then roll. The points are gone even if the roll fails, and each skill gets one try an adventure.")
        .rows(known.into_iter().map(|skill| improving(table, who, skill)));
    page.part("Learn a new skill")
        .folded()
        .rows(unknown.into_iter().map(|skill| learning(table, who, skill)));

    let study = (Step::of(&subjects::LANGUAGE, "Study a language").with(&CHARACTER, name))
        .with(&subjects::COST, 1)
        .asking(&subjects::LANGUAGE_NAME, Input::text("Language"))
        .costing(text::career::bonus_points(1));
    let is_linguist = skills::LINGUIST.rating(table, &character.sheet).is_some();
    super::write_subjects(table, who, page).steps(is_linguist.then_some(study));

    let known = table.cast.iter().filter(|found| viewer.knows_of(found));
    let care = known.flat_map(|patient| {
        let treatments = choices::treatments(table, who, &[patient.id]).into_iter();
        treatments.map(|choice| {
            let step = Step::from(choice).costing("");
            let skill = names::title(&step.form().verb);
            step.labelled(format!("{skill} for {}", patient.name))
        })
    });
    page.part("Wounds")
        .rows(super::sheet::wounds(table, who))
        .steps(care);
    write_projects(table, who, page);
}

/// FF-IMP-02
fn improving(table: &Table, who: CharacterId, skill: Skill) -> Row {
    let character = table.game.character(who);
    let rating = skill.rating(table, &character.sheet).unwrap_or_default();
    let price = text::career::bonus_points(rating + 1);
    let meaning = if skill.is_barred(&character.sheet) {
        "They will get no further with it.".to_owned()
    } else if character.tried.contains(skill.key) {
        "Tried already in this adventure.".to_owned()
    } else {
        format!("A try costs {price}.")
    };
    let step = (Step::of(&improvement::IMPROVE, format!("Try for {}", rating + 1)))
        .with(&CHARACTER_PHRASE, table.name(who))
        .with(&SKILL, skill.key);
    Row::new(skill.label, rating).meaning(meaning).step(step)
}

/// FF-IMP-03, FF-IMP-06
fn learning(table: &Table, who: CharacterId, skill: Skill) -> Row {
    let rating = skill.base(table.game.sheet_of(who)) + 1;
    let mut step = (Step::of(&improvement::LEARN, format!("Try for {rating}")))
        .with(&CHARACTER_PHRASE, table.name(who))
        .with(&SKILL, skill.key);
    let price = text::career::bonus_points(2 * rating);
    let mut meaning = format!("{}. A try costs {price}.", text::skills::purpose(skill));
    if let Some((_, takes)) = DIFFICULT.iter().find(|(key, _)| *key == skill.key) {
        meaning += &format!(" It takes {takes}, so the referee makes the try.");
        step = (step.with(&improvement::TRAINED, "")).warning(format!("Have they had {takes}?"));
    }
    Row::item(skill.label).meaning(meaning).step(step)
}

fn write_projects(table: &Table, who: CharacterId, page: &mut Worksheet) {
    let of = |verb: &Verb, label| Step::of(verb, label).with(&CHARACTER, table.name(who));
    let number = |label, usual| Input::number(label, 1, MAX_VALUE).holding(usual);
    let timed = |step: Step| {
        let periods = ["1 week", "1 day", "1 month", "1d6 months"].map(|it| candidate(it, it));
        step.asking(&projects::DIFFICULTY, number("Difficulty", 5))
            .asking(&projects::EVERY, Input::one_of("A roll every", periods))
            .with_more()
    };
    let work = |verb, label| {
        let skills = skills::ALL.map(|skill| candidate(skill.key, skill.label));
        let named = of(verb, label).asking(&projects::TITLE, Input::text("What it is called"));
        timed(named.asking(&projects::WITH, Input::one_of("Skill", skills)))
    };
    let practise = of(&projects::PRACTISE, "Practise a language")
        .asking(&subjects::LANGUAGE_NAME, Input::text("Language"));
    let under_way = super::sheet::projects(table, who).map(|row| {
        let drop = of(&projects::DROP, "Give up").with(&projects::UNDER_WAY, &row.label);
        row.step(drop.warning("Its progress is lost."))
    });
    page.part("Long work").rows(under_way).steps([
        work(&projects::ROUTINE, "Start a project")
            .asking(&projects::SUCCESSES, number("Successes needed", 3)),
        work(&projects::RESEARCH, "Start research")
            .asking(&projects::FINAL, number("The last difficulty to beat", 10)),
        timed(practise),
    ]);
}
