//! The sheet: reading it, correcting it in place, and the copy that a referee hands over.

use crate::harness::*;

#[test]
fn a_referee_corrects_a_hero_in_place_and_the_player_only_describes_them() {
    let server = Server::with_cast();
    let mut referee = Visitor::at(&server, ADMIN, "/sheet/1");
    referee.submit("Ego: Save", &[("Ego", "15")]);
    referee.submit("HTC: Save", &[("HTC", "-3")]);
    referee.submit("Give a power, or a Grade", &[("Power", "Flight")]);
    referee.submit("Add a weapon", &[("Weapon", "Sword")]);
    referee.submit("Add equipment", &[("Item", "a long rope")]);
    referee.submit("Add equipment", &[("Item", "torch")]);
    referee.press("a long rope: Remove");
    referee.submit("Notes: Save", &[("Notes", "<b>Afraid</b> of moths")]);
    server
        .script("expect Stalker ego 15\nexpect Stalker htc -3\nexpect Stalker equipment torch")
        .ok();

    let mut ann = Visitor::at(
        &server,
        &server.invite(&["Ann", "--plays", "Stalker"]),
        "/sheet/1",
    );
    assert_has(
        &ann.reads(),
        &["Flight Grade 1 Flies", "Sword", "<b>Afraid</b> of moths"],
    );
    let own = [
        "Origin: Save",
        "Costume: Save",
        "Secret identity: Save",
        "Job: Save",
        "Write down something else",
    ];
    assert_eq!(ann.buttons(), own);
    ann.submit(
        "Write down something else",
        &[("Heading", "Left handed"), ("What", "yes")],
    );
    assert_has(&referee.reads(), &["Left handed yes"]);
    assert_eq!(
        Visitor::at(&server, ADMIN, "/sheet/1?at=4").buttons(),
        [""; 0]
    );
}

#[test]
fn the_referees_copy_marks_its_secrets_and_offers_the_players() {
    let server = Server::with_cast();
    let mut referee = Visitor::at(&server, ADMIN, "/sheet/1");
    assert_lacks(&referee.reads(), &["referee's copy", "Projects"]);
    server
        .script("project propose Stalker Boxing\nproject set Stalker Boxing --cost 23")
        .ok();
    assert_has(
        &referee.reads(),
        &[
            "referee's copy",
            "Terms of Boxing Referee only 0 of 23 DUPs",
        ],
    );
    referee.follow("See the player's version");
    assert_has(&referee.reads(), &["Boxing"]);
    assert_lacks(&referee.reads(), &["23 DUPs", "Referee only"]);
}

#[test]
fn only_what_has_changed_is_charted() {
    let server = Server::with_cast();
    let charts = || {
        server.http(
            "/t/test/sheet/1/charts",
            &[&format!("cookie: longbox={ADMIN}")],
            "",
        )
    };
    server.script("fight start --dice 8,3").ok();
    assert_lacks(&charts(), &["<svg"]);
    server.script("damage Stalker --htc 8").ok();
    assert_eq!(charts().matches("<svg").count(), 1);
    assert_has(&charts(), &["50, then 42"]);
}

#[test]
fn a_forgotten_futures_sheet_is_corrected_in_place() {
    let server = Server::with_game("forgotten-futures");
    server.script("add Fred").ok();
    let mut referee = Visitor::at(&server, ADMIN, "/sheet/1");
    referee.submit("MIND: Save", &[("MIND", "5")]);
    referee.submit("Add a skill", &[("Skill", "Marksman"), ("Rating", "7")]);
    referee.submit("Hand out a weapon or armour", &[("Item", "Big rifle")]);
    referee.submit("Hand out a weapon or armour", &[("Item", "Chain mail")]);
    assert_has(
        &referee.reads(),
        &["MIND 5", "Big rifle Marksman 7", "Chain mail stops 2"],
    );
    referee.press("Chain mail: Take away");
    assert_lacks(&referee.reads(), &["stops 2"]);
}

/// FA-RANK-06: Health is 6 + 6 + 50 + 6.
#[test]
fn a_faserip_character_advances_on_their_sheet() {
    let server = Server::with_game("faserip");
    server.script("add Wren --power phasing:rm:defensive").ok();
    let mut referee = Visitor::at(&server, ADMIN, "/sheet/1");
    referee.submit("Strength: Save", &[("Strength", "Amazing")]);
    referee.submit("Phasing: Save", &[("Rank", "Incredible")]);
    server
        .script("expect Wren health 68\nexpect Wren powers phasing:incredible:defensive")
        .ok();
}
