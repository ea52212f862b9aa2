//! Each state that disables a character, against each deed and each response (GH-R47, GH-R48,
//! GH-R50).

use longbox_rules::Viewer;

use crate::TestTable;

const CAST: &str = "
add Sub --side heroes --ego 10 --strength 12 --dexterity 10 --vigour 10 --htc 90 --htk 90 --weapon blaster --power solidify --power intangibility:1 --power magic:1 --power psi:1 --power energy-attack:1:type=fire --power stunner --power teleport --power growth --power flight --power intuition --power strength:1 --power martial-arts:1:judo=1 --power energy-reflection:type=light --power speed:1:ipp-vibrate=3
add Foe --side villains --ego 30 --strength 12 --dexterity 10 --vigour 10 --htc 90 --htk 90 --weapon laser --power mass-other --power magic:1 --power psi:1
add Dazed --side villains --template thug
damage Dazed --htc 17
add Dying --side heroes --template thug
damage Dying --htc 20
";

/// The columns of the tables below. The first shows that each line is sound.
const STATES: [(&str, &str); 8] = [
    ("free", ""),
    ("unconscious", "damage Sub --htc 90"),
    ("solid", "switch Sub solidify on"),
    ("intangible", "switch Sub intangibility on"),
    (
        "pinned",
        "use Foe mass-other Sub --dice 20,1\nuse Foe mass-other Sub --dice 1",
    ),
    ("astral", "cast Sub astral"),
    ("restrained", "cast Foe restraint Sub strength=10"),
    (
        "entranced",
        "fight start --dice 1,10\ncast Foe hypnosis Sub --dice 20,1,2",
    ),
];

/// A `y` for each state that allows it; what comes before the state; and the deed.
#[rustfmt::skip]
const DEEDS: &[(&str, &str, &str)] = &[
    ("y.......", "", "attack Sub Foe --with fist"),
    ("y.......", "", "attack Sub Foe --with blaster"),
    ("y.......", "", "attack Sub Foe --with stunner"),
    ("y.......", "", "attack Sub Foe --with control"),
    ("y.yy..y.", "", "attack Sub Foe --with energy"),
    ("y.yy.yy.", "", "attack Sub Foe --with energy-strike --htc-dice 1 --htk-dice 0"),
    ("y.......", "", "grab Sub Foe"),
    ("y.......", "", "grapple Sub Foe"),
    ("y.......", "", "hoist Sub Dying"),
    ("y.......", "", "fling Sub Dying"),
    ("y.......", "grapple Sub Foe --unresisting --dice 1", "hold Sub"),
    ("y.......", "grab Sub Foe --unresisting", "let-go Sub"),
    ("y.......", "bind Sub", "struggle Sub"),
    ("y.......", "bind Sub", "struggle Sub --resist"),
    ("y.......", "", "coup Sub Dazed"),
    ("y.......", "", "lift Sub chair"),
    ("y.......", "", "push Sub chair"),
    ("y.......", "", "smash Sub chair --with fist"),
    ("y.......", "object add cab --like car --vehicle 12/30", "drive Sub cab"),
    ("y.......", "attack Sub Foe --with blaster --dice 1,8", "ready Sub"),
    ("y.......", "", "stimulant Dying --by Sub"),
    ("y.......", "costume Sub off", "costume Sub on"),
    ("y..y.y..", "", "move Sub"),
    ("y..y.y..", "", "move Sub --by flight"),
    ("y..y....", "", "use Sub teleport"),
    ("y..y....", "", "switch Sub growth on"),
    ("y.yy..y.", "", "use Sub hunch"),
    ("y.yy..y.", "", "use Sub telepathy Foe"),
    ("y.yy.yy.", "", "cast Sub restraint Foe strength=3"),
    ("y.yy.yy.", "", "act Sub shouts"),
    ("y..y....", "", "allow Sub --now"),
];

const LASER: &str = "attack Foe Sub --with laser --dice 15";
const GRABBED: &str = "grab Foe Sub --unresisting";

/// A `y` for each state that allows it; what the foe does; and the answer.
#[rustfmt::skip]
const RESPONSES: &[(&str, &[&str], &str)] = &[
    ("y..y....", &[LASER], "dodge Sub"),
    ("y.......", &[LASER], "parry Sub blaster"),
    ("y..y....", &[LASER], "parry Sub energy"),
    ("y.......", &[LASER], "autoparry Sub chair"),
    ("y..y....", &[LASER], "stand-firm Sub"),
    ("y..y....", &[LASER], "reflect Sub"),
    ("y..y....", &["allow Sub", LASER], "refined Sub"),
    ("y.......", &["attack Foe Sub --with chair --dice 15"], "catch Sub"),
    ("y.......", &["attack Foe Sub --with fist"], "judo Sub"),
    ("y.......", &["orders Sub no-judo", "grapple Foe Sub --dice 15,15"], "resist Sub"),
    ("y.......", &[GRABBED, "fling Foe Sub"], "grab-on Sub"),
    ("y.......", &[GRABBED, "fling Foe Sub"], "strike-back Sub"),
    ("y.yy.yy.", &["mental-attack Sub --ego 10"], "resist Sub"),
];

/// The row that a table has for `line`, after `prepare` has set each state's table.
fn row(line: &str, prepare: impl Fn(&mut TestTable, &str)) -> String {
    let cast = TestTable::after(CAST);
    let cell = |(_, state): &(&str, &str)| {
        let mut table = cast.fork();
        prepare(&mut table, state);
        table.would_accept(line).map_or('.', |()| 'y')
    };
    STATES.iter().map(cell).collect()
}

#[test]
fn each_state_allows_just_its_own_deeds() {
    for (expected, before, deed) in DEEDS {
        let found = row(deed, |table, state| {
            table.script(&format!("{before}\n{state}"));
        });
        assert_eq!(found, *expected, "{deed}");
    }
}

#[test]
fn each_state_allows_just_its_own_responses() {
    for (expected, provocation, answer) in RESPONSES {
        let found = row(answer, |table, state| {
            table.script(state);
            for line in *provocation {
                // An entranced foe acts only by force, and some states leave nothing to throw.
                let _ = table.try_as(&Viewer::admin(), &format!("{line} --force"));
            }
        });
        assert_eq!(found, *expected, "{answer}");
    }
}

#[test]
fn only_those_who_can_stir_get_up() {
    let found = row("stand Sub", |table, state| {
        table.script(state);
        if !state.starts_with("damage") {
            table.run("set Sub conditions prone");
        }
    });
    assert_eq!(found, "y..y....");
}

#[test]
fn each_state_is_offered_only_what_it_allows() {
    let cast = TestTable::after(&format!("{CAST}object add chair"));
    for (name, state) in STATES {
        let mut table = cast.fork();
        table.script(state);
        for line in table.offered("Sub") {
            assert_eq!(table.would_accept(&line), Ok(()), "{name}: {line}");
        }
    }
}
