//! Bystanders and hidden things, as players and autoplay meet them.

use longbox_rules::{AnyTable, Reason, ScratchDice, Viewer};
use longbox_testing::Plot;

use crate::TestTable;

const CAST: &str = "add Clerk --side heroes
    add Hero --side heroes
    add Boss --side villains";

#[test]
fn autoplay_leaves_a_bystander_alone() {
    let mut table = TestTable::after(&format!(
        "{CAST}\nbystander Clerk\nfight start\nwound Clerk I"
    ));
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
            "{CAST}\n{{|effect start curse --on Hero --modifier -1 --hidden}}
{{|effect start charm --on Boss --modifier 1 --hidden}}"
        ),
        player: "Hero",
        lines: &["move Hero --sprint", "attack Hero Boss"],
        moves: &["next", "fight start"],
    };
    plot.gives_nothing_away::<longbox_forgotten_futures::ForgottenFutures>(2);
}

#[test]
fn a_hidden_effect_is_named_to_the_players_only_once_it_is_revealed() {
    let mut table = TestTable::after(CAST);
    let player = table.player("Hero");
    let started = table.run("effect start curse --on Hero --modifier -2 --hidden");
    assert_eq!(started.events_for(&player), []);
    let roll = "test Hero body --against 4";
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
fn every_scene_is_on_the_same_day() {
    let table = TestTable::after("wait 3 days\nscene new Docks\nwait 5 days --scene Docks");
    for scene in ["main", "Docks"] {
        let scene = table.state.scene_meant(scene, &Viewer::admin()).unwrap();
        let phase = table.state.in_scene(scene).view(&Viewer::admin()).phase;
        assert_eq!(phase, "day 4");
    }
}
