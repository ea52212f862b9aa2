//! Hero Points that are spent unasked, and what a player may do and see (GH-CAMP-13).

use longbox_rules::{AnyTable, Reason, Viewer};

use crate::TestTable;

const FIGURES: &str = "--ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 40 --htk 40";

fn duel(hero: &str, then: &str) -> TestTable {
    TestTable::after(&format!(
        "add Hero {FIGURES} {hero}\nadd Foe --side villains {FIGURES}\n{then}"
    ))
}

/// GH-R90
#[test]
fn points_on_damage_that_is_done_come_to_the_same_as_a_lower_roll() {
    for hero in [
        "",
        "--dc 3",
        "--power armour:1",
        "--power stretch:2",
        "--power growth:on",
    ] {
        for (htc, points) in [(40, 1), (40, 4), (12, 5), (4, 3)] {
            let opening = format!(
                "set Hero htc {htc}\nset Hero push-back-threshold 9\norders Hero keep,take\n\
                 fight start --dice 1,10\nact Foe waits --frames 3"
            );
            // The footing die is given only if the rules call for it.
            let punch = |table: &mut TestTable, face: i32| {
                let line = format!("attack Foe Hero --dice 19,6,{face},1");
                if table
                    .try_as(&Viewer::admin(), &format!("{line},20"))
                    .is_err()
                {
                    table.run(&line);
                }
            };
            let (mut spent, mut rolled) = (duel(hero, &opening), duel(hero, &opening));
            spent.run(&format!("set Hero hero-points {points}"));
            punch(&mut spent, 6);
            let line = format!("spend Hero {points}");
            if spent
                .try_as(&Viewer::admin(), &format!("{line} --dice 20"))
                .is_err()
            {
                spent.run(&line);
            }
            punch(&mut rolled, 6 - points);

            let seen = |table: &TestTable| {
                let view = table.state.view(&Viewer::admin());
                (view.phase, view.figures)
            };
            assert_eq!(seen(&spent), seen(&rolled), "{hero}: {points} at {htc} HTC");
        }
    }
}

#[test]
fn a_player_spends_only_their_own_and_sees_no_figure_of_the_foes() {
    let mut table = duel(
        "",
        &format!("add Pal {FIGURES}\nset Hero hero-points 4\nset Foe htc 37"),
    );
    let (player, other) = (table.player("Hero"), table.player("Pal"));
    table.run("attack Hero Foe --respond take --dice 15,3,3,1");
    assert_eq!(
        table.refusal_as(&other, "spend Hero").reason,
        Reason::NotAllowed
    );
    assert_eq!(
        table.refusal_as(&other, "spend").reason,
        Reason::NoSuchPrompt
    );
    let spent = table.try_as(&player, "spend Hero 2").unwrap();
    assert!(spent.text().contains("31 → 37"), "{}", spent.text());
    let seen = format!("{:?}", spent.events_for(&player));
    assert!(
        seen.contains("taken back") && !seen.contains("37"),
        "{seen}"
    );
}

#[test]
fn a_roll_that_waits_is_dropped_or_settled_when_a_party_leaves() {
    for leaver in ["Hero", "Foe"] {
        let mut table = duel("", "set Hero hero-points 4\nset Foe push-back-threshold 10");
        table.run("attack Hero Foe --respond take --dice 15,6,6,1,8");
        assert_eq!(table.state.view(&Viewer::admin()).prompts.len(), 1);
        table.run(&format!("remove {leaver}"));
        assert_eq!(table.state.view(&Viewer::admin()).prompts, []);
    }
}
