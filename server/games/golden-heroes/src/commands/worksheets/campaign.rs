//! Scenarios, weeks and leads (GH-CAMP-01, GH-CAMP-14).

use longbox_rules::verbs::candidate;
use longbox_rules::{Input, Row, Step, Worksheet};

use crate::commands::calendar::{leads, scenario, week};
use crate::model::Table;
use crate::proto::{HookKind, Rating};
use crate::rules::calendar::MAX_WEEKS;
use crate::rules::calendar::payout::DUPS_A_WEEK;
use crate::rules::career;
use crate::stats::calendar;
use crate::text::ratings;

pub fn write(table: &Table, page: &mut Worksheet) {
    let running = table.game.calendar.scenario.as_ref();
    let start = Step::of(&scenario::START, "Start a scenario")
        .asking(&scenario::TITLE, Input::text("Title"))
        .meaning("Starting one renews the Hero Points, and shows you what each hero did with their DUPs.");
    let weeks = Step::of(&week::WEEK, "Let weeks go by")
        .asking(
            &week::COUNT,
            Input::number("Weeks", 1, MAX_WEEKS).holding(1),
        )
        .meaning(format!(
            "Wounds heal. Outside a scenario, each week gives {DUPS_A_WEEK} DUPs."
        ));
    page.part("The calendar")
        .row(Row::new("Week", calendar::week(table)))
        .row(Row::new(
            "Scenario",
            running.map_or("none is running", |it| &it.title),
        ))
        .step(start.leading())
        .steps(running.map(|_| ending(table)))
        .step(weeks);

    let open = table.game.calendar.hooks(HookKind::Lead).texts.iter();
    let open = open.map(|(number, text)| {
        let drop = Step::of(&leads::DROP, "Let it go cold").with(&leads::NUMBER, number);
        Row::item(text).secret().step(drop)
    });
    let plant = Step::of(&leads::LEAD, "Put word on the street")
        .asking(&leads::TEXT, Input::text("The word"))
        .meaning("Each hero rolls in secret to hear of it, now and every week.");
    page.part("Leads").rows(open).step(plant);
}

fn ending(table: &Table) -> Step {
    let team = career::whole_team(table);
    let heroes = |label| {
        let named = team.iter().map(|&who| table.name(who));
        Input::any_of(label, named.map(|name| candidate(name, name)))
    };
    let values = (1..=10).map(|value| {
        let fame = ratings::meaning(Rating::Practice, value.into());
        candidate(value.to_string(), format!("{value}: {fame}"))
    });
    let values = [candidate("", "Nothing yet")].into_iter().chain(values);
    let days = Input::number("Days that it took", 0, DUPS_A_WEEK * MAX_WEEKS);
    Step::of(&scenario::END, "End the scenario")
        .with(&scenario::SUCCEEDED, "all")
        .asking(&scenario::VALUE, Input::one_of("What it is worth", values))
        .asking(&scenario::PARTIAL, heroes("Who half succeeded"))
        .asking(&scenario::FAILED, heroes("Who failed"))
        .asking(&scenario::ABSENT, heroes("Who was not there"))
        .asking(&scenario::DUPS_USED, days.holding(1))
        .asking(
            &scenario::NIGHTS,
            Input::number("Game nights", 1, MAX_WEEKS).holding(1),
        )
        .asking(
            &scenario::LINKED,
            Input::switch("The next follows straight on", false),
        )
        .meaning("Pays DUPs, and moves the ratings. Every hero succeeded, but for those you tick.")
        .with_more()
        .explained()
}
