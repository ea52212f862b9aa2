//! The referee's own effects.

use crate::TestTable;

/// Each condition that the rules show, and the word for being at a task.
const STATES: [&str; 7] = [
    "dead",
    "unconscious",
    "seriously injured",
    "held",
    "in a field",
    "armour damaged",
    "busy",
];

#[test]
fn an_effect_named_for_one_of_the_rules_own_states_does_not_act_as_it() {
    for name in STATES {
        println!("{name}");
        // A Yellow blow does all 6 of a Typical Strength, from the 24 Health of four Typical ranks.
        TestTable::after(&format!(
            "add Wren --armour worn:gd:fire
             add Brick
             init Wren 2
             init Brick 1
             effect start {name} --on Wren
             refuse --rule FA-FEAT-08 escape Wren
             refuse --rule FA-ACT-06 abandon Wren
             refuse --rule FA-ARM-08 repair Wren
             refuse --rule FA-ARM-10 lower Wren
             expect Wren injured no
             move Wren
             next
             attack Brick Wren --respond fighting --dice 90,10
             expect Wren health 18"
        ));
    }
}
