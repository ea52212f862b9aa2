//! Each state that keeps things from affecting a character, against each way of being affected
//! (GH-R47 to GH-R49).

use longbox_rules::Viewer;

use crate::TestTable;

const CAST: &str = "
add Sub --side heroes --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 90 --htk 90
add Foe --side villains --ego 30 --strength 30 --dexterity 10 --vigour 10 --htc 90 --htk 90 --weapon whip --power energy-attack:1:type=fire --power stunner:contact=tentacle --power psi:1 --power field-manipulation:field=temperature
add Thug --side villains --template thug
orders Sub take
";

/// The columns of the table below. The first shows that each line has its effect.
const STATES: [&str; 5] = [
    "",
    "set Sub powers solidify\nswitch Sub solidify on",
    "set Sub powers intangibility:1:on",
    "set Sub powers intangibility:2:on",
    "set Sub powers energy-immunity:type=fire",
];

/// For each state, a `y` if the field changes, a `.` if it does not, and an `r` if the last line is
/// refused; the field; and what befalls them.
#[rustfmt::skip]
const WAYS: &[(&str, &str, &str)] = &[
    ("y...y", "htc",        "attack Foe Sub --with fist --dice 15"),
    ("y.y..", "htc",        "attack Foe Sub --with energy --htc-dice 2 --htk-dice 0 --dice 15,6,6"),
    ("y.y..", "htc",        "use Foe scorch Sub"),
    ("y.y.y", "htc",        "use Foe psi-blast Sub --dice 20,1"),
    ("y...y", "htc",        "fall Sub 20"),
    ("y...y", "htc",        "object drop safe 20 Sub"),
    ("y...y", "htk",        "collide heavy-lorry Sub --speed 10"),
    ("y...y", "htc",        "fling Foe Thug --unresisting --at Sub --dice 15"),
    // The critical table: a leg hit, and a torn costume.
    ("y...y", "move",       "attack Foe Sub --with fist --dice 20,4"),
    ("y.y..", "move",       "attack Foe Sub --with energy --htc-dice 1 --htk-dice 0 --dice 20,4"),
    ("y...y", "conditions", "attack Foe Sub --with fist --hold-back 15 --dice 20,1"),
    // Push-back, which at Dexterity 1 always ends in a fall.
    ("y...y", "conditions", "set Sub dexterity 1\nattack Foe Sub --with fist --dice 15,6,6"),
    ("y.y..", "conditions", "set Sub dexterity 1\nattack Foe Sub --with energy --htc-dice 4 --htk-dice 2 --dice 15,6,6,6,6"),
    ("yy..y", "conditions", "grab Foe Sub --unresisting"),
    ("yy..y", "strike",     "grapple Foe Sub --unresisting"),
    ("y...y", "htc",        "grapple Foe Sub --real --unresisting"),
    ("yy..y", "strike",     "grapple Foe Sub --with whip --dice 15,15"),
    ("yy..y", "conditions", "attack Foe Sub --with stunner --dice 15"),
    ("yy..y", "conditions", "attack Foe Sub --with control --dice 15"),
    ("yyrry", "conditions", "hoist Foe Sub --unresisting"),
    ("y.rry", "htc",        "fling Foe Sub --unresisting"),
    ("yyrry", "strike",     "bind Sub"),
    ("yrrry", "htc",        "set Sub htc 5\ncoup Foe Sub"),
];

#[test]
fn each_state_is_affected_in_just_its_own_ways() {
    let cast = TestTable::after(CAST);
    for (expected, field, lines) in WAYS {
        let (before, last) = lines.rsplit_once('\n').unwrap_or(("", lines));
        let cell = |state: &&str| {
            let mut table = cast.fork();
            table.script(&format!("{state}\n{before}"));
            let read = |table: &mut TestTable| table.run(&format!("get Sub {field}")).outcome;
            let was = read(&mut table);
            match table.try_as(&Viewer::admin(), last) {
                Err(_) => 'r',
                Ok(_) if read(&mut table) == was => '.',
                Ok(_) => 'y',
            }
        };
        let found: String = STATES.iter().map(cell).collect();
        assert_eq!(found, *expected, "{field} after {last}");
    }
}
