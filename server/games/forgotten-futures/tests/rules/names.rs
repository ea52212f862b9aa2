//! What the referee names stays apart from the rules' own states, and completes as what it is.

use longbox_forgotten_futures::ForgottenFutures;
use longbox_rules::{AnyTable, Ruleset, Viewer};

use crate::{TestTable, each_tells};

const CAST: &str = "
setting ammunition on
add Ann --side heroes --skill marksman:6 --weapon big-rifle
add Bob --side foes
weapon add zapper --like big-rifle
effect start dazzled --on Ann
effect start drunk --on Bob
research Bob Paint --with mind --difficulty 3 --final 6 --every day
attack Ann Bob --dice 6,6
";

fn completions(table: &TestTable, viewer: &Viewer, line: &str) -> Vec<String> {
    let language = Ruleset::of::<ForgottenFutures>().language;
    let found = table.state.complete(viewer, &language, line).completions;
    found.into_iter().map(|found| found.text).collect()
}

#[test]
fn an_effect_named_like_a_state_of_the_rules_is_only_a_modifier() {
    for name in [
        "dead",
        "unconscious",
        "being made",
        "dodging",
        "reeling",
        "drowning",
    ] {
        let script = format!(
            "add Ann --skill marksman:6
             add Bob
             fight start
             effect start {name} --on Ann --modifier 1
             effect start {name} --on Bob"
        );
        // Marksman 6 + 1 against the usual 6 needs 7 + 7 - 6.
        let told = format!("Marksman 6 + {name} 1 = 7 v 6, needs 8");
        each_tells(
            &script,
            &[("attack Ann Bob --with big-rifle", &[12], &told)],
        );
        let mut table = TestTable::after(&script);
        assert_eq!(table.run("get Ann dead").outcome, "no");
        assert_eq!(
            table.refusal("rescue Ann").message,
            "Nobody named is in a hazard that goes on."
        );
    }
}

#[test]
fn effects_weapons_and_projects_complete_to_themselves() {
    let table = TestTable::after(CAST);
    for (line, expected) in [
        ("effect end ", &["dazzled", "drunk"][..]),
        ("effect end dazzled --on ", &["Ann", "Bob"]),
        ("reload Ann ", &["big-rifle"]),
        ("project drop Bob ", &["Paint"]),
        ("attack Ann Bob --with z", &["zapper"]),
        ("blast Bob --with b", &["black-smoke"]),
        ("hazard Bob b", &["bonfire"]),
        ("improve Ann b", &["babbage-engine", "brawling", "business"]),
    ] {
        assert_eq!(
            completions(&table, &Viewer::admin(), line),
            expected,
            "{line}"
        );
    }
    for line in ["effect start A", "weapon add A"] {
        assert_eq!(
            completions(&table, &Viewer::admin(), line),
            [""; 0],
            "{line}"
        );
    }
}

#[test]
fn a_player_is_offered_nothing_from_a_sheet_that_they_may_not_see() {
    let table = TestTable::after(CAST);
    let player = table.player("Ann");
    assert_eq!(completions(&table, &player, "effect end d"), ["dazzled"]);
    assert_eq!(completions(&table, &player, "project drop Bob P"), [""; 0]);
}
