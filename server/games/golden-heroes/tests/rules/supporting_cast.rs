//! What scripts cannot show of the supporting cast: who plays them, and what is said of them.

use longbox_rules::{AnyTable, Reason, Viewer};

use crate::TestTable;

const HEROES: &str = "
add Echo --ego 10 --strength 12 --dexterity 12 --vigour 12 --htc 40 --htk 40 --power replication --power sidekick
add Blaze --ego 10 --strength 12 --dexterity 12 --vigour 12 --htc 40 --htk 40
add Kid --template sidekick --master Echo
";

#[test]
fn a_player_plays_their_own_followers_and_nobody_elses() {
    let mut table = TestTable::after(HEROES);
    let player = table.player("Echo");
    table.try_as(&player, "use Echo replicate").unwrap();
    let (own, other) = (table.player("Echo"), table.player("Blaze"));
    for line in ["act Echo1 waves", "act Kid waves"] {
        table.try_as(&own, line).unwrap();
        let refusal = table.try_as(&other, line).err().unwrap();
        assert_eq!(refusal.reason, Reason::NotAllowed);
    }
    let refusal = table.refusal_as(&table.player("Kid"), "act Echo waves");
    assert_eq!(refusal.reason, Reason::NotAllowed);
}

#[test]
fn the_limbs_of_a_hidden_robot_are_hidden() {
    let mut table = TestTable::after(HEROES);
    let played = table.run("add Sentry --template robot --htk 20 --limb arm:5 --hidden");
    assert_eq!(played.text_for(&table.player("Blaze")), "");
}

/// GH-X15
#[test]
fn a_childs_age_is_the_sum_of_their_attributes() {
    let text = TestTable::seeded(0)
        .run("add Girl --template child --dice 3,2,3,1")
        .text();
    assert!(text.contains("about 9 years old"), "{text}");
}

/// GH-NPC-04
#[test]
fn a_crowd_is_twenty_and_does_not_hold_up_the_round() {
    let mut table = TestTable::after("add Shopper --template crowd");
    assert_eq!(table.state.view(&Viewer::admin()).figures.len(), 20);
    let text = table.run("fight start --dice 9,1").text();
    assert!(text.contains("Round 1 is over"), "{text}");
}
