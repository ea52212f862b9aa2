//! Bystanders and hidden things, as players and autoplay meet them.

use longbox_rules::{AnyTable, Reason, ScratchDice, Viewer};
use longbox_testing::Plot;

use crate::TestTable;

const CAST: &str =
    "add Clerk --side heroes --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 60 --htk 60
    add Hero --side heroes --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 60 --htk 60
    add Boss --side villains --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 60 --htk 60";

#[test]
fn autoplay_leaves_a_bystander_alone() {
    let mut table = TestTable::after(&format!("{CAST}\nbystander Clerk\nfight start --dice 1,10"));
    let told = table.run("auto Boss").text();
    assert!(told.contains("Hero") && !told.contains("Clerk"), "{told}");
}

#[test]
fn a_bystander_does_not_keep_a_side_standing() {
    let mut table = TestTable::after(&format!("{CAST}\nremove Hero"));
    let simulate = |table: &TestTable| {
        let ending = (table.state).simulate(&[], &mut ScratchDice::default(), &|| Ok(()));
        ending.err().map(|refusal| refusal.reason)
    };
    assert_eq!(simulate(&table), None);
    table.run("bystander Clerk");
    assert_eq!(simulate(&table), Some(Reason::BadValue));
}

#[test]
fn a_player_cannot_tell_that_something_is_hidden() {
    let plot = Plot {
        script: &format!(
            "{CAST}\n{{|object add trapdoor --like door --hidden}}
{{|effect start gas --modifier strike:-1 --hidden}}
{{|effect start curse --on Hero --modifier dodge:-1 --hidden}}"
        ),
        player: "Hero",
        lines: &[
            "smash Hero trapdoor",
            "lift Hero trapdoor",
            "release Hero curse",
        ],
        moves: &["next", "fight start"],
    };
    plot.gives_nothing_away::<longbox_golden_heroes::GoldenHeroes>(2);
}

#[test]
fn a_hidden_effect_is_named_to_the_players_only_once_it_is_revealed() {
    let mut table = TestTable::after(CAST);
    let player = table.player("Hero");
    let started = table.run("effect start curse --on Hero --modifier strike:-2 --hidden");
    assert_eq!(started.events_for(&player), []);
    let roll = "attack Hero Clerk --respond take --dice 15";
    let working = table.fork().run(roll).text_for(&player);
    assert!(
        working.contains("- circumstances 2") && !working.contains("curse"),
        "{working}"
    );
    assert_eq!(
        table
            .fork()
            .run("effect end curse --on Hero")
            .events_for(&player),
        []
    );

    for told in AnyTable::reveal_things(&table.state, &Viewer::admin(), "curse", "").unwrap() {
        table.state.evolve(&told.event);
    }
    assert_eq!(
        table
            .try_as(&player, "get Hero conditions")
            .unwrap()
            .outcome,
        "curse"
    );
    let working = table.run(roll).text_for(&player);
    assert!(working.contains("- curse 2"), "{working}");
}

#[test]
fn every_scene_is_in_the_same_week() {
    let table = TestTable::after(
        "scene new Docks\nweek 2\nscene close main\nscene new Lodge\nwait 1 week --scene Docks",
    );
    for scene in ["main", "Docks", "Lodge"] {
        let scene = table.state.scene_meant(scene, &Viewer::admin()).unwrap();
        let phase = table.state.in_scene(scene).view(&Viewer::admin()).phase;
        assert_eq!(phase, "week 3, between scenarios");
    }
}

#[test]
fn the_review_covers_the_bench() {
    let table = TestTable::after(&format!("{CAST}\nbench Hero\nweek"));
    let review = table.report(&Viewer::admin(), "review", "").unwrap();
    assert_eq!(review.matches("DUPs: 7 unallocated").count(), 2, "{review}");
}

#[test]
fn leaving_says_why_a_hold_ends() {
    let mut table = TestTable::after(&format!("{CAST}\ngrab Hero Boss --respond take --dice 18"));
    let told = table.run("bench Hero").text();
    assert!(
        told.contains("no hold outlasts a change of scene"),
        "{told}"
    );
    table.script("expect Boss conditions \"\"");
}
