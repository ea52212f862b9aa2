//! However many take part, there is a way on that fits in a commit.

use crate::TestTable;

const MAX_COMMIT: usize = 1024 * 1024;

#[test]
fn a_fight_ends_though_more_are_resting_than_a_commit_can_tell_of() {
    let mut table = TestTable::seeded(0);
    let (name, figures) = (
        "𝔙".repeat(70),
        "--ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 90 --htk 90",
    );
    for _ in 0..9 {
        table.run(&format!(
            "add {name} {figures} --power health:kind=regeneration --count 100"
        ));
    }
    for id in 1..=900 {
        table.unchecked(&format!("damage @{id} --htc 20 --htk 20"));
    }
    table.run("fight start");
    table.unchecked("fight end");
    table.run("fight start");
    let ended = table.run("fight end");
    assert!(ended.bytes() < MAX_COMMIT);
    assert!(ended.text().contains("gain nothing in this Round"));
}
