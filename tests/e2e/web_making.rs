//! Making a character and the time between fights, in each game, by the page's own buttons and forms.

use crate::harness::*;

/// GH-GEN-04 to GH-GEN-11. The one power is rolled for by a line, so that it is known.
#[test]
fn a_player_with_nobody_makes_a_hero_while_a_fight_is_on() {
    let server = Server::with_cast();
    server.script("fight start --dice 8,3").ok();
    let token = server.invite(&["Ann"]);
    let mut ann = Visitor::at(&server, &token, "/new");
    assert_eq!(ann.buttons(), ["Begin a hero"]);
    assert_has(
        &ann.try_to_submit("Begin a hero", &[("Name", "Stalker")]),
        &["is in use"],
    );
    ann.submit("Begin a hero", &[("Name", "Night Owl")]);
    assert_has(
        &ann.reads(),
        &["Making Night Owl", "Power Rolls 8", "force of will"],
    );

    ann.submit("Keep rolls back for backgrounds", &[("Rolls", "2")]);
    assert!(ann.buttons().contains(&"Roll for a power".to_owned()));
    server.script("hero roll Night Owl --dice 13").ok();
    assert_has(&ann.reads(), &["Energy Attack: choose its type"]);
    ann.press("Fire");
    ann.press("Energy Attack: Raise to Grade 2");
    for _ in 0..4 {
        ann.press("Trade a roll for 10 DUPs");
    }
    ann.press("Immortal");
    ann.submit(
        "Previous training",
        &[("The first", "Ego"), ("The second", "Ego")],
    );
    ann.submit("Take an item", &[("Item", "padded costume")]);
    ann.submit("Secret identity: Save", &[("Secret identity", "Ada Quill")]);
    assert_has(
        &ann.reads(),
        &[
            "Ready for the referee",
            "DUPs 40",
            "Defence Class 5",
            "Ada Quill",
        ],
    );

    let mut referee = Visitor::at(&server, ADMIN, "/new");
    assert_has(&referee.reads(), &["Ready for the referee Night Owl"]);
    referee.follow("Night Owl");
    referee.press("Approve Night Owl");
    ann.follow("See the sheet");
    assert_has(&ann.reads(), &["Energy Attack Grade 2; type: fire"]);
    server.script("fight end").ok();
    server
        .longbox_as(&token, &["act", "Night Owl", "waves"])
        .ok();
    assert_has(&server.longbox(&["seats"]).ok(), &["Night Owl"]);
    server.longbox(&["audit"]).ok();
}

/// GH-CAMP-01, GH-CAMP-02, GH-CAMP-03, GH-HOUSE-01: a week pays 7 DUPs, and the scenario takes 2.
#[test]
fn a_scenario_pays_for_a_project_in_golden_heroes() {
    let server = Server::with_cast();
    let mut ann = Visitor::at(
        &server,
        &server.invite(&["Ann", "--plays", "Stalker"]),
        "/downtime",
    );
    let mut referee = Visitor::at(&server, ADMIN, "/downtime");
    referee.submit("Start a scenario", &[("Title", "The bank job")]);
    assert_has(&ann.reads(), &["Scenario The bank job"]);
    referee.submit(
        "End the scenario",
        &[("What it is worth", "5"), ("Days", "2")],
    );
    referee.submit("Let weeks go by", &[]);
    assert_has(&ann.reads(), &["Week 3", "DUPs 12"]);

    ann.submit(
        "Begin a project",
        &[("What it is called", "Weight training")],
    );
    referee.follow("Stalker");
    referee.submit(
        "Terms of Weight training: Set the terms",
        &[("Cost", "9"), ("Reward", "Strength +2")],
    );
    ann.submit(
        "Spend DUPs",
        &[("On what", "Project: Weight"), ("How many", "10")],
    );
    assert_lacks(&ann.reads(), &["9 DUPs", "Strength +2"]);
    referee.press("Terms of Weight training: Finish");
    referee.submit("Heroism: Save", &[("Heroism", "4")]);
    // Practice is the average of 1 and 5, and the DUP over the cost comes back.
    let script = "expect Stalker strength 19\nexpect Stalker dups 3\nexpect Stalker heroism 4\nexpect Stalker practice 3";
    server.script(script).ok();
}

/// FF-GEN-01 to FF-GEN-06, FF-IMP-01, FF-IMP-02: 3 + 5 + 5 + 2 points leave 6 of 21.
#[test]
fn a_character_is_bought_and_improved_in_forgotten_futures() {
    let server = Server::with_game("forgotten-futures");
    let token = server.invite(&["Ann"]);
    let mut ann = Visitor::at(&server, &token, "/new");
    ann.submit("Begin a character", &[("Name", "Lady Janet")]);
    for button in ["BODY: 3", "MIND: 4", "SOUL: 4", "Linguist: 6"] {
        ann.press(button);
    }
    ann.submit("Name a language", &[("Language", "French")]);
    ann.submit("Profession: Save", &[("Profession", "explorer")]);
    assert_has(
        &ann.reads(),
        &[
            "6 of 21 points left",
            "6 points unspent, for 12 bonus points",
        ],
    );
    ann.submit("Yes, finish Lady Janet", &[]);

    let mut referee = Visitor::at(&server, ADMIN, "/downtime");
    referee.submit("Award bonus points", &[("To whom", "Lady Janet")]);
    let ann = Visitor::at(&server, &token, "/downtime");
    ann.press("Linguist: Try for 7");
    // 12 and 4, less 7.
    assert_has(&ann.reads(), &["Bonus points 9", "tries to raise Linguist"]);
    ann.press("Brawling: Try for 4");
    assert!(!ann.buttons().iter().any(|it| it.starts_with("Brawling")));
    referee.press("End the adventure");
    referee.submit("Let time go by", &[("How many", "2"), ("Of what", "weeks")]);
    assert_has(&ann.reads(), &["Adventure 2", "Bonus points 5"]);
    assert_lacks(&ann.reads(), &["Tried already"]);
}

/// FA-R25, FA-RANK-06, FA-DMG-09: Health is 20 + 6 + 6 + 30, and a day restores the Endurance number.
#[test]
fn a_character_is_written_approved_and_rested_in_faserip() {
    let server = Server::with_game("faserip");
    let token = server.invite(&["Ann"]);
    let mut ann = Visitor::at(&server, &token, "/new");
    ann.submit("Begin a character", &[("Name", "Iron Wren")]);
    ann.submit(
        "Save the ranks",
        &[("Fighting", "Excellent"), ("Endurance", "Remarkable")],
    );
    ann.submit(
        "Add a power",
        &[
            ("What", "Sonic lance"),
            ("Rank", "Shift X"),
            ("Damage", "Sonic"),
        ],
    );
    ann.submit("Add armour", &[("Kind", "Force field")]);
    ann.submit("Add a talent", &[("What", "boxing")]);
    ann.press("Boxing: Remove");
    assert_has(
        &ann.reads(),
        &["Health 62", "Sonic lance Shift X (150) Sonic damage"],
    );

    let mut referee = Visitor::at(&server, ADMIN, "/new");
    referee.follow("Iron Wren");
    referee.press("Approve Iron Wren");
    server.script("undo").ok();
    assert_has(&ann.reads(), &["Save the ranks"]);
    server.script("redo\ndamage Iron Wren 40").ok();
    Visitor::at(&server, ADMIN, "/downtime").submit("Let time go by", &[]);
    assert_has(
        &Visitor::at(&server, &token, "/downtime").reads(),
        &["Health 52 of 62"],
    );
    server.longbox(&["audit"]).ok();
}

#[test]
fn a_beginning_that_is_undone_can_be_made_again_and_outlasts_a_restart() {
    let mut server = Server::with_game("faserip");
    let token = server.invite(&["Ann"]);
    let begun = server
        .longbox_as(&token, &["character", "new", "Wren"])
        .ok();
    assert_has(&begun, &["Health 24"]);
    let second = server
        .longbox_as(&token, &["character", "new", "Lark"])
        .fails(1);
    assert_has(&second, &["You play Wren already"]);
    server.script("undo\nredo").ok();
    server
        .longbox_as(&token, &["character", "talent", "Wren", "boxing"])
        .ok();
    server.script("undo\nundo").ok();
    server
        .longbox_as(&token, &["character", "new", "Lark"])
        .ok();
    server.restart();
    server
        .longbox_as(&token, &["character", "talent", "Lark", "chess"])
        .ok();
    server.longbox(&["audit"]).ok();
}

#[test]
fn a_player_whose_draft_is_discarded_may_begin_again() {
    let server = Server::with_campaign();
    let token = server.invite(&["Ann"]);
    let mut ann = Visitor::at(&server, &token, "/new");
    ann.submit("Begin a hero", &[("Name", "Moth")]);
    assert_eq!(Visitor::at(&server, &token, "/new").buttons(), [""; 0]);
    Visitor::at(&server, ADMIN, "/new/1").submit("Yes, discard this character", &[]);
    assert_eq!(ann.buttons(), ["Begin a hero"]);
}

#[test]
fn a_spectator_is_offered_nothing() {
    let server = Server::with_cast();
    let token = server.invite(&["Sam", "--spectator"]);
    for page in ["/new", "/downtime", "/sheet/1"] {
        assert_eq!(Visitor::at(&server, &token, page).buttons(), [""; 0]);
    }
}

/// GH-RESP-04
#[test]
fn the_odds_of_a_dodge_say_how_they_count_a_close_one() {
    let server = Server::with_cast();
    server
        .script("fight start --dice 3,8\nattack Ironclad Stalker --with fist --dice 15")
        .ok();
    assert_has(
        &server.longbox(&["odds"]).ok(),
        &["Taken as chosen: After a close dodge"],
    );
}
