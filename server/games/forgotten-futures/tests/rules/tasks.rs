//! Tasks and contests.

use crate::{TestTable, each_tells, told};

const CAST: &str = "
add Janet --body 3 --mind 4 --soul 4 --skill athlete:4 --bonus 2
add Fred --body 4 --skill detective:5
add Nigel --body 2
add Door --body 6
add Chief --soul 5 --skill actor:6 --bonus 1
add Tom --body 5 --suit 30:0
";

/// FF-TASK-01, FF-TASK-03, FF-TASK-05, FF-X03, FF-X05, FF-X06, FF-X07, FF-X08
#[test]
fn a_task_is_one_value_against_another() {
    each_tells(
        CAST,
        &[
            (
                "test Fred body --against Door",
                &[7],
                "BODY 4 v BODY 6, needs 5: [4 3] = 7, failure",
            ),
            (
                "test Fred body --against Door",
                &[2],
                "needs 5: [1 1] = 2, success",
            ),
            ("test Fred body --against Door", &[5], "success; only just"),
            (
                "test Fred body --against Door",
                &[6],
                "failure; by a whisker",
            ),
            ("test Fred body --against Door", &[10], "failure; by a mile"),
            ("test Fred body --against 2", &[4], "success; with ease"),
            ("test Janet idea --against 6", &[3], "MIND 4 v 6"),
            (
                "test Janet soul --against Chief:soul",
                &[2],
                "SOUL 4 v SOUL 5, needs 6: [1 1] = 2, success",
            ),
            (
                "test Janet body --against 10",
                &[3],
                "needs 2: [2 1] = 3, failure",
            ),
            (
                "test Janet mind --against Chief:acting",
                &[3],
                "MIND 4 v Actor 6, needs 5: [2 1] = 3, success",
            ),
            (
                "test Janet notice --against 6",
                &[3],
                "MIND 4 v 6, needs 5: [2 1] = 3, success",
            ),
            ("test Fred notice --against 6", &[3], "Detective 5 v 6"),
            (
                "test Janet mind --against 8",
                &[6],
                "needs 3: [3 3] = 6, failure",
            ),
            (
                "test Janet body+mind --against 1",
                &[12],
                "BODY&MIND 4 v 1, needs 10",
            ),
            (
                "test Janet 10 --against 1",
                &[12],
                "needs 11: [6 6] = 12, failure",
            ),
            (
                "test Janet luck --against 12",
                &[2],
                "SOUL 4 v 12, no chance: [1 1] = 2, failure",
            ),
        ],
    );
}

/// FF-TASK-02
#[test]
fn a_two_can_be_made_to_succeed() {
    let text = told(
        &format!("{CAST}setting two-succeeds on"),
        "test Janet luck --against 20",
        &[2],
    );
    assert!(text.contains("success"), "{text}");
}

/// FF-TASK-07, FF-X09
#[test]
fn big_numbers_are_scaled_down() {
    each_tells(
        CAST,
        &[
            (
                "test Tom lift --against 20",
                &[3],
                "30 v 20, as 10 v 7, needs 10: [2 1] = 3, success",
            ),
            ("test Tom 10 --against Tom", &[3], "10 v BODY 5, needs 11"),
        ],
    );
}

/// FF-TASK-08, FF-X10
#[test]
fn bonus_points_are_paid_first() {
    each_tells(
        CAST,
        &[
            (
                "test Janet athlete --against 5",
                &[8],
                "needs 6: [4 4] = 8, failure",
            ),
            (
                "test Janet athlete --against 5 --bonus 2",
                &[8],
                "bonus points 2 → 0 (on the roll)\ntask: Athlete 4 + bonus 2 = 6 v 5, needs 8",
            ),
            (
                "test Janet soul --against Chief:soul --defence-bonus 1",
                &[6],
                "v SOUL 5 + bonus 1 = 6, needs 5",
            ),
        ],
    );
    TestTable::after(CAST).script("refuse --reason CANNOT_AFFORD test Janet athlete --against 5 --bonus 3\nrefuse --reason BAD_VALUE test Janet athlete --against 5 --bonus -1");
}

/// FF-TASK-09, FF-R05, FF-X12
#[test]
fn an_untrained_attempt_doubles_the_difficulty() {
    let line = "test Janet pilot --against 4";
    each_tells(
        CAST,
        &[(
            &format!("{line} --untrained"),
            &[2],
            "Pilot 2 v 4 + untrained 4 = 8, needs 2: [1 1] = 2, success",
        )],
    );
    let mut table = TestTable::after(CAST);
    assert_eq!(table.refusal(line).message, "Janet has no Pilot skill.");
    table.script(&format!(
        "refuse --rule FF-TASK-09 {line} --untrained --bonus 1"
    ));
    table.script("refuse --rule FF-TASK-09 test Janet athlete --against 4 --untrained");
    assert!(
        table
            .refusal("test Janet atlete --against 4")
            .hint
            .contains("athlete")
    );
}

/// FF-R17
#[test]
fn wounds_lower_a_task_but_not_below_one() {
    each_tells(
        &format!("{CAST}wound Nigel I,I\nwound Janet F,I"),
        &[
            (
                "test Janet athlete --against 5",
                &[2],
                "Athlete 4 - wounds 1 = 3 v 5",
            ),
            ("test Nigel body --against 5", &[2], "= 1 v 5, needs 3"),
            ("test Fred body --against Janet", &[2], "v BODY 3, needs 8"),
        ],
    );
}

/// FF-TASK-06, FF-X04
#[test]
fn a_contest_goes_on_until_just_one_succeeds() {
    let text = told(CAST, "contest Fred Nigel", &[10, 10, 3, 3, 10, 2]);
    assert_eq!(
        (
            text.matches("needs 9").count(),
            text.matches("needs 5").count()
        ),
        (3, 3)
    );
    assert!(text.ends_with("Nigel wins in round 3."), "{text}");
}

/// FF-GEN-03, FF-R07
#[test]
fn every_skill_has_its_base() {
    // BODY 2, MIND 5 and SOUL 7 give a different base for nearly every formula.
    let bases = [
        (2, "athlete brawling pilot thief"),
        (1, "stealth"),
        (
            5,
            "babbage-engine business first-aid linguist marksman mechanic military-arms morse-code scholar scientist riding",
        ),
        (3, "doctor martial-arts"),
        (4, "medium driving melee-weapon"),
        (6, "actor artist detective psychology"),
    ];
    let mut table = TestTable::after(
        "setting points 100\ncharacter new Ada\ncharacter buy Ada body:2 mind:5 soul:7",
    );
    let all = bases
        .iter()
        .flat_map(|(base, skills)| skills.split(' ').map(move |skill| (skill, base + 1)));
    for (skill, rating) in all.clone() {
        table.script(&format!(
            "character buy Ada {skill}:1\nexpect Ada {skill} {rating}"
        ));
    }
    assert_eq!(all.count(), 25);
}
