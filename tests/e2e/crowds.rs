//! A table of any size has a way on that fits in a commit.

use crate::harness::*;

#[tokio::test]
async fn a_hundred_gunners_attacks_on_twenty_foes_are_all_rolled() {
    let server = Server::with_game("forgotten-futures");
    let mut script = "add Gunner --side army --skill marksman:9,military-arms:9 --count 100
        add Foe --side horde --count 20
        fight start\n"
        .to_owned();
    script
        .extend((1..=100).map(|number| format!("attack Gunner{number} Foe --with machine-gun\n")));
    server.script(&script).ok();

    let (api, mut commits) = (server.api(), Vec::new());
    while api.get("round").await == "1" {
        commits.push(api.run("next").await);
    }
    let events = commits.iter().flat_map(|commit| &commit.events);
    let hit_rolls = events.filter(|event| event.kind == "checked" && event.label == "to hit");
    assert_eq!(hit_rolls.count(), 100 * 20);
    assert!(commits.len() > 1);
    server.script("fight end").ok();
    server.longbox(&["audit"]).ok();
}
