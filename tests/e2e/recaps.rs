//! Writing a fight or a scenario up.

use crate::harness::*;

#[test]
fn a_recap_tells_what_stands_as_a_seat_saw_it_and_keeps_text_as_text() {
    let server = Server::with_cast();
    assert!(server.longbox(&["recap"]).fails(1).contains("no fight"));
    server
        .script(
            r#"
        note before it all --public
        scenario start "The bank job"
        add Lurker --template thug --hidden
        fight start --dice 8,3
        note "<b>[url]*x*" --public
        attack Stalker Thug2 --with fist --dice 14,6,5,2
        undo
        attack Stalker Thug1 --with fist --dice 14,6,5,2
        fight end
        note afterwards --public
    "#,
        )
        .ok();
    let recap = |flags: &[&str]| server.longbox(&[&["recap"], flags].concat()).ok();
    let fight = recap(&[]);
    assert!(
        fight.contains("**Stalker punches Thug1") && fight.contains(r"\<b\>\[url\]\*x\*"),
        "{fight}"
    );
    for left_out in ["punches Thug2", "bank job", "afterwards", "HTC 20"] {
        assert!(!fight.contains(left_out), "{fight}");
    }
    let scenario = recap(&["--scenario"]);
    assert!(
        scenario.contains("bank job") && scenario.contains("afterwards"),
        "{scenario}"
    );
    assert!(
        !scenario.contains("before it all") && !scenario.contains("Lurker"),
        "{scenario}"
    );
    assert!(recap(&["--scenario", "--as", "admin"]).contains("Lurker"));
    assert!(recap(&["--format", "html"]).contains("&lt;b&gt;[url]"));
    assert!(recap(&["--format", "bbcode"]).contains("<b>[\u{200B}url]"));
}

#[test]
fn an_adventure_runs_from_one_ending_to_the_next() {
    let server = Server::with_game("forgotten-futures");
    server
        .script("note first --public\nadventure end\nnote second --public\nadventure end")
        .ok();
    let recap = server.longbox(&["recap", "--scenario"]).ok();
    assert!(
        recap.contains("second") && !recap.contains("first"),
        "{recap}"
    );
}
