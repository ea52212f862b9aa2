//! Campaign commands, hidden things and simulation across scenes, through the real programs.

use crate::harness::*;

#[test]
fn no_undo_passes_over_a_campaign_command() {
    let mut server = Server::with_cast();
    let script = "scene new Docks\nsend Stalker --to Docks\nweek\nallocate Stalker 2 --to rest
        refuse --reason COMMIT_IN_THE_WAY undo
        undo --scene Docks\nexpect Stalker dups 7\nundo --scene Docks\nexpect Stalker dups 0\nredo --scene Docks";
    server.script(script).ok();
    server.restart();
    server.script("expect Stalker dups 7\naudit").ok();
}

#[test]
fn players_learn_of_hidden_things_when_they_are_revealed() {
    let mut server = Server::with_cast();
    let player = server.invite(&["Sam", "--plays", "Stalker"]);
    let script =
        "object add trapdoor --like door --hidden\neffect start fumes --modifier strike:-1 --hidden
        effect start curse --on Stalker --modifier dodge:-1 --hidden\nsetting open-table on";
    server.script(script).ok();
    let known = |server: &Server| {
        let lines: [&[&str]; 6] = [
            &["status", "--json"],
            &["sheet", "Stalker"],
            &["options", "Stalker"],
            &["why", "Stalker", "conditions"],
            &["odds", "attack", "Stalker", "Thug1"],
            &["log", "--verbose"],
        ];
        let all = lines
            .map(|line| server.longbox_as(&player, line).ok())
            .concat();
        ["trapdoor", "fumes", "curse"].map(|name| all.contains(name))
    };
    assert_eq!(known(&server), [false; 3]);
    assert_has(
        &server.longbox(&["status"]).ok(),
        &["trapdoor", "fumes", "curse"],
    );

    server
        .script("reveal trap\nreveal curse\nsmash Stalker trapdoor\nundo\naudit")
        .ok();
    server.restart();
    assert_eq!(known(&server), [true, false, true]);
}

#[test]
fn a_reveal_does_not_outlast_the_undoing_of_its_object() {
    let server = Server::with_cast();
    let script = "object add trapdoor --like door --hidden\nreveal trapdoor\nundo
        refuse --reason UNKNOWN_CHOICE smash Stalker trapdoor
        object add safe --like door --hidden\nrefuse --reason BAD_VALUE smash Stalker safe";
    server.script(script).ok();
}

#[test]
fn a_prepared_scene_is_simulated_with_heroes_who_stay_where_they_are() {
    for (game, kind) in [
        ("golden-heroes", "--template thug"),
        ("forgotten-futures", "--body 4"),
        ("faserip", "--strength good"),
    ] {
        let server = Server::with_game(game);
        let script = format!(
            "add Stalker --side heroes {kind}\nadd Blaze --side heroes {kind} --benched
            add Ironclad --side villains {kind}\nscene new Docks --private
            add Smuggler --side villains {kind} --hidden --scene Docks
            add Clerk --side villains {kind} --scene Docks\nbystander Clerk"
        );
        server.script(&script).ok();
        let revision = server.longbox(&["get", "revision"]).ok();
        let simulate = |with: &[&str]| {
            let line = [
                "simulate", "--fights", "40", "--seed", "1", "--scene", "Docks",
            ];
            server.longbox(&[&line, with].concat())
        };

        let report = simulate(&["--with", "Stalker", "--with", "Blaze"]).ok();
        assert_has(&report, &["Stalker", "Blaze", "Smuggler"]);
        assert!(
            !report.contains("Ironclad") && !report.contains("Clerk"),
            "{report}"
        );
        assert_eq!(simulate(&["--with", "heroes"]).ok(), report);
        assert_has(&simulate(&[]).fails(1), &["fewer than two sides"]);
        assert_has(
            &simulate(&["--with", "Nobody"]).fails(1),
            &["There is no character"],
        );
        assert_eq!(server.longbox(&["get", "revision"]).ok(), revision);
    }
}
