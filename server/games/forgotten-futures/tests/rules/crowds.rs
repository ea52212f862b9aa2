//! However many take part, there is a way on that fits in a commit.

use longbox_rules::{AnyTable, Viewer};

use crate::TestTable;

const MAX_COMMIT: usize = 1024 * 1024;

#[test]
fn wounds_too_many_for_one_commit_land_in_several_and_each_only_once() {
    let mut table = TestTable::seeded(0);
    let victim = "𝔙".repeat(70);
    table.script(&format!("add {victim} --count 20\nfight start"));
    for _ in 0..70 {
        table.run(&format!("blast {victim} --with dynamite --result KO"));
    }
    let (mut knockouts, mut commits) = (0, 0);
    while table.state.view(&Viewer::admin()).round > 0 {
        let played = table.run("fight end");
        assert!(played.bytes() < MAX_COMMIT);
        knockouts += played.text().matches("knocked out for").count();
        commits += 1;
    }
    assert_eq!((knockouts, commits), (70 * 20, 2));
}
