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
    let full = recap(&["--full"]);
    assert_has(&full, &["**Stalker punches Thug1", "- strike: "]);
    assert!(!fight.contains("strike: "), "{fight}");
    for left_out in ["punches Thug2", "bank job", "afterwards", "HTC 20"] {
        assert!(
            !fight.contains(left_out) && !full.contains(left_out),
            "{fight}{full}"
        );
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

#[test]
fn a_recap_is_the_story_of_a_fight_and_its_rewards() {
    let server = Server::with_cast();
    server.invite(&["Ann", "--plays", "Stalker"]);
    server
        .script(
            r#"
        bench Ironclad
        fight start --dice 8,3
        setting player-dice on
        say --by Thug1 Get him!
        whisper Ann duck
        attack Stalker Thug2 --with fist --dice 14,6,6,2 --say "vaults the crate"
        amend attack Stalker Thug1 --with fist --say "vaults the rail"
        damage Thug2 --htc 20
        attack Stalker Thug1 --with fist --dice 14,6,6,2
        fight end
        award Stalker 3
    "#,
        )
        .ok();
    let recap = server.longbox(&["recap"]).ok();
    assert_has(
        &recap,
        &[
            "The heroes (Stalker) against the villains (Thug1 and Thug2).",
            "Thug1 says: Get him!",
            "vaults the rail",
            "**Thug2 is knocked out**",
            "Victory for the heroes in round 1.",
            "Stalker felled Thug1.",
            "**Stalker**: 3 DUPs",
        ],
    );
    assert_lacks(
        &recap,
        &["player-dice", "duck", "crate", "punches Thug2", "amend"],
    );
    assert_lacks(
        &server.longbox(&["recap", "--as", "spectator"]).ok(),
        &["DUP"],
    );
}

#[test]
fn a_fall_at_the_end_of_a_round_goes_to_the_attack_that_caused_it() {
    let server = Server::with_game("forgotten-futures");
    server
        .script(
            r#"
        add Fred --side crew --body 4 --skill marksman:7 --weapon big-rifle
        add Nigel --side raiders --body 3
        fight start
        attack Fred Nigel --say "takes aim"
        pass Nigel
        next --dice 1,2,1,1
        fight end
        award Fred 2
    "#,
        )
        .ok();
    let recap = server.longbox(&["recap"]).ok();
    assert_has(
        &recap,
        &[
            "takes aim",
            "Fred felled Nigel.",
            "**Fred**: 2 bonus points",
        ],
    );
    assert_lacks(&recap, &["will attack", "no attack"]);
}

#[test]
fn each_scene_has_its_own_fight_even_once_it_is_closed() {
    let server = Server::with_game("faserip");
    server
        .script(
            r#"
        add Wren --side heroes --ranks am,am,am,am,gd,gd,gd
        add Mook --side villains --ranks pr,pr,pr,pr,pr,pr,pr
        add Halo --side heroes --ranks gd,gd,gd,gd,gd,gd,gd
        scene new Docks
        send Wren Mook --to Docks
        init Wren 20
        init Mook 1
        init Halo 5
        attack Wren Mook
        say meanwhile
        take Mook --dice 99
        scene close Docks
    "#,
        )
        .ok();
    let docks = server.longbox(&["recap", "--scene", "docks"]).ok();
    assert_has(
        &docks,
        &[
            "**Wren attacks Mook**: Mook is knocked out",
            "Wren felled Mook.",
        ],
    );
    assert_lacks(&docks, &["Halo", "meanwhile"]);
    let latest = server.longbox(&["recap"]).ok();
    assert_has(&latest, &["Halo", "meanwhile", "The fight goes on"]);
    assert_lacks(&latest, &["Mook"]);
}

#[test]
fn an_attack_on_several_is_one_line_and_a_heal_says_whether_it_worked() {
    let server = Server::with_game("faserip");
    server
        .script(
            r#"
        add Wren --side heroes --ranks am,am,gd,am,gd,gd,gd --power mend:am:healing
        add Mook --count 2 --side villains --ranks pr,pr,pr,mn,pr,pr,pr
        setting several-targets on
        init Wren 20
        init Mook1 2
        init Mook2 1
        attack Wren Mook1 --also Mook2 --say Boom
        take Mook1 --dice 60
        take Mook2 --dice 60
        use Wren mend --on Mook1 --force --dice 95
        use Wren mend --on Mook2 --force --dice 1
    "#,
        )
        .ok();
    assert_has(
        &server.longbox(&["recap"]).ok(),
        &[
            "- Wren attacks Mook1 and Mook2: Mook1 is hurt, Mook2 is hurt — Boom\n",
            "- Wren uses mend on Mook1: healed\n",
            "- Wren uses mend on Mook2: a botch\n",
        ],
    );
}
