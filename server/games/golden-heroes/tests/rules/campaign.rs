//! What the campaign's rolls come to, and who is told of them.

use longbox_rules::{AnyTable, Reason, Viewer};

use crate::TestTable;

const TEAM: &str = "
add Stalker --ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 50 --htk 48
add Blaze --ego 12 --strength 9 --dexterity 16 --vigour 12 --htc 42 --htk 40
";

fn team(then: &str) -> TestTable {
    TestTable::after(&format!("{TEAM}{then}"))
}

/// GH-CAMP-03
#[test]
fn a_player_sees_a_rating_change_and_never_its_reason() {
    let mut table = team("");
    let player = table.player("Stalker");
    let rated = table.run("rate Stalker heroism 4 --reason \"went back for the guard\"");
    let told = "Stalker is rated on Heroism\nStalker: Heroism 3 → 4; Public Status 13 → 14";
    assert_eq!(rated.text_for(&player), told);
    assert!(
        rated
            .text()
            .contains("rated on Heroism: went back for the guard")
    );
    assert!(!format!("{:?}", rated.events_for(&player)).contains("guard"));
    assert_eq!(rated.text_for(&Viewer::spectator()), "");
    assert_eq!(
        table.refusal_as(&player, "rate Stalker heroism 5").reason,
        Reason::NotAllowed
    );
}

/// GH-CAMP-02, GH-CAMP-03, GH-HOUSE-04
#[test]
fn players_spend_their_own_dups_and_the_referee_reviews_them() {
    let mut table = team("week");
    let player = table.player("Stalker");
    for line in [
        "allocate Stalker 2 --to patrolling",
        "allocate Stalker 3 --to friends",
    ] {
        table.try_as(&player, line).unwrap();
    }
    for line in [
        "allocate Blaze 1 --to work",
        "award Stalker 1",
        "week",
        "review",
    ] {
        assert_eq!(
            table.try_as(&player, line).unwrap_err().reason,
            Reason::NotAllowed,
            "{line}"
        );
    }
    let overspent = table.refusal("allocate Stalker 3 --to work");
    assert_eq!(overspent.message, "That takes 3 DUPs, and Stalker has 2.");

    let started = table.run("scenario start The bank job");
    let review = "Stalker: spent 3 on friends and 2 on patrolling; 2 DUPs unallocated";
    assert!(started.text().contains(review), "{}", started.text());
    assert_eq!(
        started.text_for(&player),
        "Scenario 1 begins in week 2: The bank job"
    );
    let report = table.report(&Viewer::admin(), "review", "Stalker").unwrap();
    assert!(
        report.contains("Spent before the last review: 3 on friends and 2 on patrolling"),
        "{report}"
    );
    assert_eq!(
        table.state.view(&player).phase,
        "week 2, scenario 1: The bank job"
    );
}

/// GH-HOUSE-01
#[test]
fn a_projects_cost_and_progress_are_hidden_until_shown() {
    let mut table = team("award Stalker 9");
    let player = table.player("Stalker");
    table
        .try_as(&player, "project propose Stalker Weights")
        .unwrap();
    let set = table.run("project set Stalker Weights --cost 37 --reward strength:+1");
    let paid = table
        .try_as(&player, "allocate Stalker 4 --to Weights")
        .unwrap();
    assert!(paid.text().contains("4 of 37 DUPs"));
    let sheet = table.state.sheet(&player, "Stalker").unwrap();
    let seen = format!(
        "{:?}{:?}{sheet:?}",
        set.events_for(&player),
        paid.events_for(&player)
    );
    assert!(!seen.contains("37"), "{seen}");
    for line in [
        "project finish Stalker Weights",
        "project set Stalker Weights --cost 1",
    ] {
        assert_eq!(
            table.try_as(&player, line).unwrap_err().reason,
            Reason::NotAllowed
        );
    }
    table.run("project set Stalker Weights --shown on");
    let shown = table
        .try_as(&player, "get Stalker project-weights")
        .unwrap();
    assert!(shown.outcome.starts_with("4 of 37 DUPs"));
}

/// GH-CAMP-14, GH-X26
#[test]
fn a_lead_is_rolled_for_each_week_until_someone_hears_it() {
    let mut table =
        team("rate Stalker contacts 10\nrate Stalker methods 5\nrate Stalker power-use 4");
    let (stalker, blaze) = (table.player("Stalker"), table.player("Blaze"));
    // Stalker's 25 points give 75%, and Blaze's 15 give 45%.
    let planted = table.run("lead The Liquidator is in town --dice 76,46");
    assert_eq!(planted.outcome, "failure");
    assert_eq!(planted.events_for(&stalker), []);
    assert!(!table.run("wait 6 days").text().contains("Liquidator"));
    let heard = table.run("week --dice 75,46");
    assert!(
        heard
            .text_for(&stalker)
            .contains("Stalker hears: The Liquidator is in town")
    );
    assert!(!heard.text_for(&blaze).contains("Liquidator"));
    assert!(!table.run("week").text().contains("Liquidator"));

    let known = table.run("lead The driver is Fatsy --minimum 20");
    assert_eq!(
        known.text_for(&stalker),
        "Stalker knows: The driver is Fatsy"
    );
    assert_eq!(known.text_for(&blaze), "");
    table.script(
        "lead A whisper --dice 100,100\nrefuse --reason UNKNOWN_CHOICE lead drop 1\nlead drop 2",
    );
    assert!(!table.run("week").text().contains("whisper"));
}

/// GH-CAMP-14
#[test]
fn informers_go_to_the_most_approachable_and_police_to_the_best_backed() {
    let mut table = team("");
    assert_eq!(table.run("approach police --dice 2").outcome, "Blaze");
    table.script("rate Stalker backing 4\nrate Blaze approachability 4");
    assert_eq!(table.run("approach police").outcome, "Stalker");
    assert_eq!(table.run("approach informer").outcome, "Blaze");
}

/// GH-CAMP-15, GH-X26
#[test]
fn the_public_heeds_three_times_public_status() {
    let mut table = team("rate Stalker practice 10\nrate Stalker heroism 4");
    assert_eq!(table.run("sway Stalker --dice 69").outcome, "success");
    assert_eq!(table.run("sway Stalker --dice 70").outcome, "failure");
    // Abroad his Practice is 1, for a status of 14.
    table.run("scenario start Holiday --population Paris");
    assert_eq!(table.run("sway Stalker --dice 42").outcome, "success");
    assert_eq!(table.run("sway Stalker --dice 43").outcome, "failure");
}

/// GH-CAMP-16, GH-X27
#[test]
fn the_least_confident_hero_is_shot_at_first() {
    let mut table = team("rate Stalker security 10");
    // Blaze's 13 gives 39%, and Stalker's 18 gives 54%.
    for (dice, target) in [
        ("49", "Blaze"),
        ("39,55", "Stalker"),
        ("39,54,1", "Blaze"),
        ("39,54,2", "Stalker"),
    ] {
        assert_eq!(table.run(&format!("target --dice {dice}")).outcome, target);
    }
}

/// GH-CAMP-04
#[test]
fn a_one_draws_a_life_event_in_secret() {
    let mut table = team("life-event add An old flame\nlife-event add A tax bill");
    let player = table.player("Blaze");
    table.script(
        "refuse --reason LEFTOVER_DICE scenario start One --dice 1\nsetting life-events on",
    );
    let started = table.run("scenario start One --dice 2,1,2");
    assert!(
        started.text().ends_with("d20 [1]: A tax bill"),
        "{}",
        started.text()
    );
    assert_eq!(
        started.text_for(&player),
        "Scenario 1 begins in week 1: One"
    );
    let review = table.report(&Viewer::admin(), "review", "").unwrap();
    assert!(review.ends_with("Life events\n1: An old flame"), "{review}");
}

/// GH-CAMP-12, GH-CAMP-13, GH-R35
#[test]
fn a_critical_needs_a_natural_roll() {
    let cast = "add Thug --template thug\nset Stalker hero-points 20\nrate Blaze security 1";
    let text = |line: &str| team(cast).run(line).text();
    assert!(text("attack Blaze Thug --dice 2").contains("critical miss"));
    assert!(!text("attack Stalker Thug --dice 2").contains("critical"));
    for line in [
        "attack Stalker Thug --dice 1",
        "attack Thug Stalker --dice 20",
    ] {
        assert!(!text(line).contains("would make the strike"), "{line}");
    }
}

/// GH-CAMP-07, GH-CAMP-09, GH-CAMP-10
#[test]
fn the_sheet_says_what_each_rating_and_total_means() {
    let table = team("rate Stalker heroism 2\nrate Stalker practice 8.5\nrate Stalker security 10");
    let sheet = format!("{:?}", table.state.sheet(&Viewer::admin(), "Stalker"));
    // The totals are 19, 15 and 19.
    for meaning in [
        "a vigilante",
        "saving the city",
        "untouchable",
        "Accepted",
        "Above it all",
        "Secure",
    ] {
        assert!(sheet.contains(meaning), "{meaning}");
    }
}
