//! However many take part, there is a way on that fits in a commit.

use crate::TestTable;

const MAX_COMMIT: usize = 1024 * 1024;

#[test]
fn those_who_have_no_room_to_stir_do_so_when_the_clock_next_moves() {
    let mut table = TestTable::seeded(0);
    let name = "𝔙".repeat(70);
    for _ in 0..7 {
        table.run(&format!("add {name} --count 100"));
    }
    for id in 1..=700 {
        table.unchecked(&format!("damage @{id} 999 --dice 1"));
    }
    let first = table.run("wait 1");
    assert!(first.bytes() < MAX_COMMIT);
    assert!(first.text().contains("the rest roll when it next moves"));
    let stirred = |text: String| text.contains(&format!("{name}700 stirs"));
    assert!(!stirred(first.text()) && stirred(table.run("wait 1").text()));
}

#[test]
fn a_field_covers_those_last_named_until_its_owner_leaves() {
    TestTable::after(
        "add Aegis --armour field:am
         add Pal --count 2
         raise Aegis Pal1
         expect Pal1 conditions \"in a field\"
         raise Aegis Pal2
         expect Pal1 conditions \"\"
         expect Pal2 conditions \"in a field\"
         remove Aegis
         expect Pal2 conditions \"\"",
    );
}
