//! The board and the cast's page, over plain HTTP.

use crate::harness::*;

fn get(server: &Server, token: &str, page: &str) -> String {
    let cookie = format!("cookie: longbox={token}");
    server.http(&format!("/t/test{page}"), &[&cookie], "")
}

fn post(server: &Server, token: &str, form: &str) -> String {
    let cookie = format!("cookie: longbox={token}");
    server.http("/t/test/form", &[&cookie, "x-longbox-page: 1"], form)
}

/// The names on the tabs of those who may act.
fn tabs(page: &str) -> Vec<&str> {
    let tabs = page.split("aria-pressed=").skip(1);
    tabs.filter_map(|it| Some(it.split_once("<bdi>")?.1.split_once('<')?.0))
        .collect()
}

/// GH-TIME-04
#[test]
fn anyone_on_the_acting_side_has_a_tab_unless_the_order_is_strict() {
    let server = Server::with_cast();
    server.script("fight start --dice 1,10").ok();
    assert_eq!(
        tabs(&get(&server, ADMIN, "")),
        ["Ironclad", "Thug1", "Thug2"]
    );
    let thugs = get(&server, ADMIN, "/panes?actor=4");
    assert_has(&thugs, &["attack Thug2 Stalker --with fist"]);
    assert!(!thugs.contains("attack Ironclad"), "{thugs}");

    server.script("setting side-order strict").ok();
    assert_eq!(tabs(&get(&server, ADMIN, "")), [""; 0]);
}

#[test]
fn a_player_gets_nobody_elses_buttons_and_no_undo() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    server
        .script("fight start --dice 1,10\nnote a secret plan")
        .ok();
    let page = get(&server, &ann, "/panes?actor=2");
    assert_has(&page, &["Waiting for Ironclad"]);
    for unwanted in ["attack Ironclad", "Undo", "secret plan"] {
        assert!(!page.contains(unwanted), "{unwanted} in {page}");
    }
    assert_has(
        &get(&server, ADMIN, ""),
        &["Undo <small>admin notes in secret: a secret plan"],
    );
}

#[test]
fn a_referee_sees_the_table_as_a_player_does_and_a_player_cannot() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    server.invite(&["Gwen", "--referee"]);
    server
        .script("add Lurker --template thug --hidden\nnote a secret plan\nfight start --dice 10,1")
        .ok();
    for page in ["?as=1", "/cast?as=1", "/sheet/1?as=1"] {
        let seen = get(&server, ADMIN, page);
        assert_has(&seen, &[" 200 ", "Stalker", "Back to your own view"]);
        for unwanted in ["Lurker", "secret plan", "data-line", "data-post"] {
            assert!(!seen.contains(unwanted), "{unwanted} in {seen}");
        }
    }
    for page in ["?as=2", "/cast?as=2", "/panes?as=0", "/sheet/5?as=2"] {
        let refused = get(&server, &ann, page);
        assert_has(&refused, &[" 403 "]);
        assert!(!refused.contains("Lurker"), "{refused}");
    }
}

#[test]
fn what_people_say_keeps_its_backquotes_and_dashes() {
    let server = Server::with_cast();
    let text = "try `this` --now";
    post(&server, ADMIN, "verb=say&p.text=try+%60this%60+--now");
    assert_has(&get(&server, ADMIN, ""), &[text]);
}

#[test]
fn the_casts_page_adds_from_a_template_moves_those_ticked_and_simulates() {
    let server = Server::with_cast();
    let page = get(&server, ADMIN, "/cast");
    assert_has(
        &page,
        &["name=\"p.template\"", "name=\"p.characters\" value=\"@3\""],
    );
    for form in [
        "verb=scene+new&p.name=Old+Docks&p.private=on",
        "verb=add&p.name=Wolf&p.template=wolf&p.count=2&p.scene=Old+Docks",
        "verb=send&p.characters=%403&p.characters=%404&p.to=Old+Docks",
        "verb=bench&p.characters=%404&p.to=main",
    ] {
        assert_has(
            &post(&server, ADMIN, form),
            &[" 200 ", "x-longbox-revision"],
        );
    }
    let places = "expect Wolf2 scene \"Old Docks\"\nexpect Thug1 scene \"Old Docks\"\nexpect Thug2 scene bench";
    server.script(places).ok();
    let simulation = post(
        &server,
        ADMIN,
        "verb=simulate&p.scene=Old+Docks&p.fights=5&p.with=Stalker",
    );
    assert_has(&simulation, &["Who wins", "5 fights", "Wolf1"]);

    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let hers = get(&server, &ann, "/cast");
    assert!(
        !hers.contains("data-post") && !hers.contains("Wolf"),
        "{hers}"
    );
}

#[test]
fn undo_spares_an_action_that_came_between_a_claim_and_its_answer() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    server.script("setting player-claims ask").ok();
    server
        .longbox_as(&ann, &["attack", "Stalker", "Thug1", "--behind"])
        .ok();
    server.script("accept").ok();
    assert_has(&get(&server, ADMIN, ""), &["data-line=\"undo --action\""]);
    server.script("undo\nroll d6\naccept").ok();
    assert_has(&get(&server, ADMIN, ""), &["data-line=\"undo\""]);
}

#[test]
fn a_phone_is_told_the_deed_that_matters_and_the_referee_that_the_fight_is_won() {
    let server = Server::with_cast();
    server.script("fight start --dice 10,1").ok();
    let ending = "class=\"primary\" data-line=\"fight end\"";
    assert!(!get(&server, ADMIN, "").contains(ending));
    // 30 kills a thug, who has 20, and leaves Ironclad 22.
    server.script("damage Thug1 Ironclad --htk 30").ok();
    let page = server.tab(ADMIN).get("/t/test").ok();
    assert_has(&page.texts("#latest .felled").concat(), &["Thug1", "dead"]);
    server.script("damage Thug2 Ironclad --htk 60").ok();
    assert_has(&get(&server, ADMIN, ""), &[ending]);
}

#[test]
fn a_form_follows_its_character_to_another_scene() {
    let server = Server::with_cast();
    server
        .script("scene new Lair --private\nsend Ironclad --to Lair")
        .ok();
    let fields = [
        ("verb", "set"),
        ("p.character", "Ironclad"),
        ("p.field", "side"),
        ("p.value", "heroes"),
    ];
    server
        .tab(ADMIN)
        .post("/t/test/form?scene=main", &fields)
        .ok();
    server
        .script("expect Ironclad side heroes\nexpect Ironclad scene Lair")
        .ok();
}
