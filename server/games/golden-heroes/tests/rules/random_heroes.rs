//! Heroes made by the dice, and by players who pick at random from what they are offered.

use longbox_rules::{AnyTable, Reason, Viewer};

use crate::TestTable;

const TABLES: u64 = 1000;

fn field(table: &mut TestTable, name: &str, key: &str) -> String {
    table.run(&format!("get {name} {key}")).outcome
}

/// Holds a finished hero to the book, going by their sheet alone.
fn assert_legal(table: &TestTable, name: &str, rolls: u32) {
    let sheet = table.state.sheet(&Viewer::admin(), name).unwrap();
    let get = |key| longbox_rules::field_value(&sheet, key).unwrap_or_default();
    let (powers, backgrounds) = (get("powers"), get("backgrounds"));
    let held: Vec<Vec<&str>> = powers
        .split(", ")
        .filter(|it| !it.is_empty())
        .map(|it| it.split(':').collect())
        .collect();
    let grade = |key| {
        held.iter()
            .find(|it| it[0] == key)
            .map_or(0, |it| it[1].parse().unwrap())
    };
    let count = |key, detail: &str| {
        let parts = held.iter().filter(|it| it[0] == key).flatten();
        parts.filter(|part| part.starts_with(detail)).count() as u32
    };

    // Every Grade and background took at least one roll, but for those that a device brings.
    let grades: u32 = held.iter().map(|it| grade(it[0])).sum();
    let brought = count("cybernetics", "device=")
        + count("cyber-simulator", "power=")
        + count("cyber-booster", "power=");
    let picked = backgrounds.split(", ").filter(|it| !it.is_empty()).count() as u32;
    assert!(
        grades + picked <= rolls + brought,
        "{powers} and {backgrounds}"
    );

    assert!(
        grade("tough-skin") < 2 || (grade("agility") == 0 && !powers.contains("gymnastics")),
        "{powers}"
    );
    assert_eq!(
        count("cybernetics", "device="),
        grade("cybernetics"),
        "{powers}"
    );
    assert_eq!(
        count("skills", "skill="),
        grade("skills").min(10),
        "{powers}"
    );
    assert_eq!(
        count("magic", "spell="),
        [0, 3, 4, 4][grade("magic") as usize],
        "{powers}"
    );
    assert_eq!(
        count("energy-attack", "extra-dice="),
        u32::from(grade("energy-attack") > 1),
        "{powers}"
    );
    assert_eq!(
        count("energy-attack", "gimmick="),
        u32::from(grade("energy-attack") > 2),
        "{powers}"
    );
    let ego: u32 = get("ego").parse().unwrap();
    assert!((3..=18 + 2 * picked).contains(&ego));
    assert_eq!(get("htc"), get("max-htc"));
    assert_eq!(get("conditions"), "");
    // The sheet would pass as a finished one.
    assert_eq!(
        table.would_accept(&format!("set {name} powers \"{powers}\"")),
        Ok(())
    );
}

/// GH-GEN-04, GH-GEN-05, GH-GEN-06, GH-R36
#[test]
fn thousands_of_random_heroes_are_legal_and_can_take_a_turn() {
    for seed in 0..TABLES {
        println!("seed {seed}");
        let mut table = TestTable::seeded(seed);
        let rolls = 1 + seed as u32 % 14;
        table.run("hero random Ace");
        table.run(&format!("hero random Foe --side villains --rolls {rolls}"));
        assert_legal(&table, "Ace", 8);
        assert_legal(&table, "Foe", rolls);
        let before_the_fight = table.state.clone();
        for (name, initiative) in [("Ace", "10,1"), ("Foe", "1,10")] {
            table.state = before_the_fight.clone();
            table.run(&format!("fight start --dice {initiative}"));
            let mut offered = table.offered(name);
            offered.retain(|line| !line.starts_with("pass"));
            assert!(!offered.is_empty(), "{name} can do nothing");
            table.run(&offered[seed as usize % offered.len()]);
        }
    }
}

/// GH-GEN-09
#[test]
fn every_step_on_offer_is_accepted_and_leads_to_approval() {
    for seed in 0..60 {
        println!("seed {seed}");
        let mut table = TestTable::seeded(seed);
        table.run("hero new Ace");
        let player = table.player("Ace");
        for step in 0.. {
            let offered = table.offered("Ace");
            if offered.is_empty() {
                break;
            }
            for line in offered.iter().step_by(3) {
                assert_eq!(table.would_accept(line), Ok(()), "{line}");
            }
            let pick = table.pick(offered.len());
            let roll = offered.iter().find(|line| line.starts_with("hero roll"));
            table
                .try_as(
                    &player,
                    roll.filter(|_| step % 2 == 1).unwrap_or(&offered[pick]),
                )
                .unwrap();
            if step == 6 {
                // The referee strikes off the first power, which no other can have brought.
                let powers = field(&mut table, "Ace", "powers");
                if let Some((first, _)) = powers.split_once(':') {
                    table.run(&format!("hero strike Ace {first}"));
                }
            }
        }
        assert_eq!(
            table.refusal_as(&player, "hero approve Ace").reason,
            Reason::NotAllowed
        );
        table.run("hero approve Ace");
        assert_legal(&table, "Ace", 8);
    }
}
