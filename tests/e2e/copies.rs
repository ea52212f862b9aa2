//! `copy` and `rename`.

use crate::character_files::{GAMES, sheet, with_blaze};
use crate::harness::*;

#[test]
fn a_copy_is_the_whole_character_in_any_scene() {
    for game in GAMES {
        let mut server = with_blaze(game);
        let script = "bench Blaze\ncopy Blaze Twin --scene main\ncopy Blaze Spare\nscene new Docks
            copy Blaze Mook --count 2 --scene Docks
            expect Twin scene main\nexpect Spare scene bench\nexpect Mook2 scene Docks
            refuse --reason NAME_TAKEN copy Blaze twin\naudit";
        server.script(script).ok();
        server.restart();
        let original = sheet(&server, "Blaze");
        for name in ["Twin", "Spare", "Mook1", "Mook2"] {
            let mut copy = sheet(&server, name);
            copy["figure"]["name"] = "Blaze".into();
            assert_eq!(copy, original, "{name} in {game}");
        }
        let script = "effect end dazzled --on Twin\nundo --scene Docks
            refuse --reason UNKNOWN_CHARACTER sheet Mook1";
        server.script(script).ok();
        assert_eq!(sheet(&server, "Blaze"), original, "{game}");
    }
}

#[test]
fn a_copy_is_nobodys_to_play_and_is_as_hidden_as_its_original() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    server
        .script("copy Stalker Twin\nhide Ironclad\ncopy Ironclad Steelclad")
        .ok();
    let as_ann = |words: &[&str]| server.longbox_as(&ann, words);
    assert_has(
        &as_ann(&["orders", "Twin", "take"]).fails(1),
        &["You do not play"],
    );
    assert_has(
        &as_ann(&["copy", "Stalker", "Mine"]).fails(1),
        &["Only a referee"],
    );
    assert!(!as_ann(&["log", "--json"]).ok().contains("Steelclad"));
}

#[test]
fn a_rename_keeps_the_player_and_the_history() {
    for game in GAMES {
        let server = with_blaze(game);
        let ann = server.invite(&["Ann", "--plays", "Blaze"]);
        let script = "bench Blaze\nrename Blaze Night Heron\nenter Night\ncopy Night Blaze
            refuse --reason NAME_TAKEN rename Blaze night heron
            refuse --reason NOTHING_TO_CHANGE rename Blaze Blaze\naudit";
        server.script(script).ok();
        let why = server
            .longbox_as(&ann, &["why", "Night Heron", "notes"])
            .ok();
        assert_has(&why, &["Owes the café"]);
        assert_has(&server.longbox(&["seats"]).ok(), &["player of Night Heron"]);
        server
            .script("undo 2\nundo --scene bench\nexpect Blaze scene bench")
            .ok();
    }
}

#[test]
fn a_name_given_out_of_sight_is_a_secret_until_they_appear() {
    let server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    server.invite(&["Bob", "--plays", "Ironclad"]);
    server
        .script("bench Ironclad\nrename Ironclad Doctor Dread")
        .ok();
    let as_ann = |words: &[&str]| {
        let ran = server.longbox_as(&ann, words);
        ran.stdout + &ran.stderr
    };
    assert_has(&as_ann(&["characters"]), &["Ironclad"]);
    assert_has(
        &as_ann(&["sheet", "Ironclad"]),
        &["Ironclad is out of sight"],
    );
    for words in [
        &["sheet", "Doctor Dread"][..],
        &["get", "Doctor Dread", "scene"],
    ] {
        assert_has(&as_ann(words), &["There is no character"]);
    }
    for words in [
        &["characters"][..],
        &["seats"],
        &["sheet", "@2"],
        &["log", "--json"],
        &["log", "--character", "Nobody"],
    ] {
        assert!(!as_ann(words).contains("Dread"), "{words:?}");
    }
    server.script("enter Doctor").ok();
    assert_has(&as_ann(&["characters"]), &["Doctor Dread"]);
}

#[test]
fn a_robots_limbs_are_copied_and_renamed_with_it() {
    let server = Server::with_campaign();
    let script = "add Sentry --template robot --ego 5 --strength 20 --dexterity 8 --vigour 10 --htk 60 --limb arm:10
        rename Sentry Guard\ncopy Guard Sentry
        expect Guard-arm htk 10\nexpect Sentry-arm htk 10
        refuse --reason BAD_VALUE copy Guard-arm Spare";
    server.script(script).ok();
}
