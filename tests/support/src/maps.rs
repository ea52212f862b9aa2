//! What holds of a map in every game. [`map_tests`](crate::map_tests) makes a test of each.
//!
//! Each function takes the flags that give someone a sheet, and panics if what it is named for is not so.
#![allow(missing_docs, clippy::missing_panics_doc, clippy::unwrap_used)]

use longbox_proto::map::v1::{Picture, SetMapPicture};
use longbox_proto::v1::Command;
use longbox_rules::{AnyTable, Game, Reason, Ruleset, Viewer};

use crate::TestTable;

/// Makes a test of each function in [`maps`](crate::maps), for a game and the flags of an `add`.
#[macro_export]
macro_rules! map_tests {
    ($game:ty, $sheet:expr) => {
        $crate::map_tests!(
            $game,
            $sheet,
            players_are_told_of_a_secret_door_as_of_a_plain_wall,
            a_point_means_only_a_wall_that_is_near_it,
            what_hides_most_is_blamed_for_blocked_sight,
            what_cannot_be_passed_is_blamed_for_a_blocked_way,
            a_simulation_names_the_unplaced_and_explains_a_stalemate,
            simulated_fighters_open_a_door_unless_it_is_locked,
            only_the_referee_is_told_who_has_no_place,
            a_map_is_copied_without_its_places,
            only_a_locked_door_is_unlocked,
            a_move_goes_toward_a_door_a_wall_or_a_point,
            a_bare_point_gets_a_hint
        );
    };
    ($game:ty, $sheet:expr, $($name:ident),+) => {
        $(#[test]
        fn $name() {
            $crate::maps::$name::<$game>($sheet);
        })+
    };
}

/// A wall right across the map, with a gate in it.
const GATED: &str = "wall 16,0 16,10\nwall 16,10 16,12 --kind door --name gate\nwall 16,12 16,30";

/// Ann and Bob, who are foes, on a map of 40 by 30.
fn pair<G: Game>(sheet: &str, then: &str) -> TestTable<G> {
    TestTable::after(&format!(
        "add Ann --side heroes {sheet}\nadd Bob --side villains {sheet}\nmap new 40x30
         place Ann 10,11\nplace Bob 26,11\n{then}"
    ))
}

pub fn players_are_told_of_a_secret_door_as_of_a_plain_wall<G: Game>(sheet: &str) {
    let [plain, secret] = ["", "--kind secret-door --name hatch"].map(|flags| {
        let mut table = pair::<G>(sheet, "scene new Copy");
        let lines = [
            &format!("wall 2,2 2,4 {flags}"),
            &format!("wall 30,2 30,4 34,4 {flags}"),
            "map copy main --scene Copy",
            "wall remove 1",
            "wall remove 2 3",
        ];
        lines.map(|line| table.run(line))
    });
    let player = Viewer::spectator();
    for (plain, secret) in plain.iter().zip(&secret) {
        assert_eq!(plain.events_for(&player), secret.events_for(&player));
    }
    assert_eq!(secret[0].text_for(&player), "Built wall 1, from 2,2 to 2,4");
    assert_eq!(
        secret[0].text(),
        "Built secret door 1, from 2,2 to 2,4: hatch"
    );
    assert_eq!(
        secret[3].text_for(&player),
        "Removed wall 1, from 2,2 to 2,4"
    );
    assert_eq!(
        secret[3].text(),
        "Removed secret door 1, from 2,2 to 2,4: hatch"
    );
}

pub fn a_point_means_only_a_wall_that_is_near_it<G: Game>(sheet: &str) {
    let walls = "wall 8,2 8,4 --kind door\nfloor 20,14 38,28 --height 3\nwall 22,20 22,22";
    let mut table = pair::<G>(sheet, walls);
    let square = G::MEASURES.square.rounded();
    for verb in ["wall remove", "door open", "door lock"] {
        let refusal = table.refusal(&format!("{verb} {}.01,3", 8 + square));
        assert_eq!(refusal.reason, Reason::UnknownChoice);
    }
    assert_eq!(
        table.run(&format!("door open {},3", 8 + square)).text(),
        "Opened door 1"
    );
    // The first is 1 from the wall and 3 from the floor's edge. The second is 7 from any edge.
    assert_eq!(
        table.run("wall remove 23,21 30,21").text(),
        "Removed 2 walls: floor 2, from 20,14 to 38,28; wall 3, from 22,20 to 22,22"
    );
}

pub fn what_hides_most_is_blamed_for_blocked_sight<G: Game>(sheet: &str) {
    let walls =
        "wall 16,10 16,12 --kind door --name gate\nwall 24,8 24,14 --height 1.2 --name crates";
    let mut table = pair::<G>(sheet, &format!("{walls}\nplace Ann 15,11"));
    let sight = |table: &TestTable<G>, ends| {
        let measured = table.state.distance(&Viewer::admin(), ends).unwrap();
        let sight = measured
            .report
            .unwrap()
            .sections
            .remove(0)
            .fields
            .remove(1)
            .value;
        assert_eq!(measured.cover_tenths == 10, sight.starts_with("blocked"));
        sight
    };
    assert_eq!(sight(&table, ["15,11", "26,11"]), "blocked by the gate");
    assert_eq!(sight(&table, ["Bob", "Ann"]), "blocked by the gate");
    table.run("wall 20,8 20,14 --name screen");
    assert_eq!(sight(&table, ["Ann", "Bob"]), "blocked by the gate");
    assert_eq!(sight(&table, ["Bob", "Ann"]), "blocked by the screen");
}

pub fn what_cannot_be_passed_is_blamed_for_a_blocked_way<G: Game>(sheet: &str) {
    let walls =
        "wall 24,8 24,14 --height 1.2 --name crates\nfloor 30,20 34,24 --height -9 --name pit";
    let mut table = pair::<G>(sheet, &format!("{GATED}\n{walls}"));
    for (to, why, is_for_a_door) in [
        ("10,11", " past the gate", true),
        ("26,2", "", false),
        ("10,2", " past a wall", true),
        ("28,11,5", ": it is off the ground", false),
        ("32,22,-9", " past the pit", false),
    ] {
        let line = format!("move Bob --to {to}");
        let Err(refusal) = table.would_accept(&line) else {
            assert_eq!(why, "", "{line}");
            continue;
        };
        assert_eq!(refusal.message, format!("Bob cannot get to {to}{why}."));
        assert_eq!(refusal.hint.contains("door"), is_for_a_door, "{line}");
    }
    table.script("wall remove gate\nwall 16,10 16,12 --kind secret-door");
    assert!(!table.refusal("move Bob --to 10,11").hint.contains("door"));
}

pub fn a_simulation_names_the_unplaced_and_explains_a_stalemate<G: Game>(sheet: &str) {
    let mut table = pair::<G>(sheet, "wall 16,0 16,30");
    let said = table.simulated().tactics;
    assert!(
        said.starts_with("20 of 20 fights ended in a stalemate: the sides may have no way"),
        "{said}"
    );
    table.run(&format!("add Hop --side heroes {sheet}"));
    let said = table.simulated().tactics;
    for part in [
        "Hop is not on the map",
        "--try \"place Hop 4,4\"",
        "Everyone else starts",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

pub fn simulated_fighters_open_a_door_unless_it_is_locked<G: Game>(sheet: &str) {
    let mut table = pair::<G>(sheet, &format!("{GATED}\nplace Ann 4,2\nplace Bob 36,28"));
    let draws = |table: &TestTable<G>| table.simulated().draws.unwrap().value;
    assert!(draws(&table) < 0.5);
    table.run("door lock gate");
    assert!(draws(&table) > 0.99);
}

pub fn only_the_referee_is_told_who_has_no_place<G: Game>(sheet: &str) {
    let others =
        format!("add Hop {sheet}\nadd Mum {sheet}\nbystander Mum\nadd Late {sheet} --benched");
    let mut table = pair::<G>(sheet, &others);
    for (line, name) in [("fight start", "Hop"), ("enter Late", "Late")] {
        let played = table.run(line);
        let warning = format!("\n{name} is not on the map, and will fight as if there were none");
        assert!(played.text().contains(&warning), "{}", played.text());
        assert!(!played.text_for(&table.player(name)).contains("map"));
    }
    assert!(
        !pair::<G>(sheet, "")
            .run("fight start")
            .text()
            .contains("map")
    );
}

pub fn a_map_is_copied_without_its_places<G: Game>(sheet: &str) {
    let scenes = "door lock gate\nscene new Docks\nscene new Lair\nscene new Attic --private";
    let mut table = pair::<G>(sheet, &format!("{GATED}\n{scenes}"));
    let picture = Some(Picture {
        hash: "ab".repeat(32),
        ..Picture::default()
    });
    let command = Command {
        action: Some(SetMapPicture { picture }.into()),
        ..Command::default()
    };
    table.submit(&Viewer::admin(), &command).unwrap();
    let scene = |name| table.state.scenes.resolve(name, &Viewer::admin()).unwrap();
    let (docks, lair) = (scene("Docks"), scene("Lair"));
    let original = AnyTable::map(&table.state, &Viewer::admin()).unwrap();

    assert_eq!(
        table.refusal("map copy Lair --scene Docks").reason,
        Reason::NoMap
    );
    table.run("map copy main --scene Docks");
    assert_eq!(
        table.refusal("map copy main --scene Docks").reason,
        Reason::BadValue
    );
    let mut shown = table.state.clone();
    shown.show(docks);
    let copy = AnyTable::map(&shown, &Viewer::admin()).unwrap();
    assert_eq!((copy.width, copy.depth, copy.pieces.len()), (4000, 3000, 0));
    assert_eq!(
        (copy.walls, copy.picture),
        (original.walls, original.picture)
    );

    let referee_of = |scenes| Viewer {
        seat: 9,
        scenes,
        ..Viewer::default()
    };
    for (scenes, from, reason) in [
        (vec![lair], "Docks", Reason::NotAllowed),
        (vec![docks], "Docks", Reason::NotAllowed),
        (vec![lair], "Attic", Reason::UnknownScene),
    ] {
        let line = format!("map copy {from} --scene Lair");
        assert_eq!(table.refusal_as(&referee_of(scenes), &line).reason, reason);
    }
    (table.try_as(
        &referee_of(vec![docks, lair]),
        "map copy Docks --scene Lair",
    ))
    .unwrap();
}

pub fn only_a_locked_door_is_unlocked<G: Game>(sheet: &str) {
    let mut table = pair::<G>(sheet, &format!("{GATED}\nplace Ann 15,11\ndoor lock gate"));
    let ann = table.player("Ann");
    assert_eq!(
        table.refusal_as(&ann, "door unlock gate").reason,
        Reason::NoWayThrough
    );
    assert_eq!(table.run("door unlock gate").text(), "Unlocked the gate");
    assert_eq!(
        table.refusal("door close gate").reason,
        Reason::NothingToChange
    );
    table.try_as(&ann, "door open gate").unwrap();
    assert_eq!(
        table.refusal("door unlock gate").message,
        "That door is already unlocked."
    );
}

pub fn a_move_goes_toward_a_door_a_wall_or_a_point<G: Game>(sheet: &str) {
    let walls = "wall 2,2 8,2 --name shelf\nwall 2,20 4,20 --kind secret-door --name hatch";
    let mut table = pair::<G>(sheet, &format!("{GATED}\n{walls}\nadd Gatekeeper {sheet}"));
    // A quarter of a square from the gate's middle, and then from the nearest end of the shelf.
    let (by_the_gate, by_the_shelf) = match G::MEASURES.unit {
        "m" => ("15.5,11", "8,2.5"),
        _ => ("14.75,11", "8,3.25"),
    };
    table.script(&format!(
        "move Ann --toward shelf\nexpect Ann position {by_the_shelf}
         move Ann --toward gate\nexpect Ann position {by_the_gate}"
    ));
    let ann = table.player("Ann");
    table.try_as(&ann, "door open gate").unwrap();
    table.script("move Ann --toward 30,20\nexpect Ann position 30,20");
    assert_eq!(
        table.refusal_as(&ann, "move Ann --toward hatch").reason,
        Reason::UnknownCharacter
    );
}

pub fn a_bare_point_gets_a_hint<G: Game>(sheet: &str) {
    let hint = pair::<G>(sheet, "").refusal("move Ann 12,12").hint;
    assert!(hint.contains("`move Ann --to 12,12`"), "{hint}");
}

/// Whether the schema says that `attack` must have a target.
pub fn attack_needs_a_target<G: Game>() -> bool {
    let help = Ruleset::of::<G>().language.help("attack").unwrap();
    let mut parameters = help.verbs[0].parameters.iter();
    parameters.any(|it| it.name == "target" && it.required)
}
