//! The book's tables, at the edges of their rows.

use crate::{OPENING, TestTable};

/// Sets one of Stalker's fields to each value in turn, and checks the figures that follow from it.
#[track_caller]
fn check<const N: usize>(field: &str, figures: [&str; N], rows: &[(i32, [i32; N])]) {
    let mut table = TestTable::after(OPENING);
    for (value, expected) in rows {
        table.run(&format!("set Stalker {field} {value}"));
        let found = figures.map(|figure| table.run(&format!("get Stalker {figure}")).outcome);
        assert_eq!(
            found,
            expected.map(|number| number.to_string()),
            "{field} {value}"
        );
    }
}

/// GH-DMG-03, GH-R17
#[test]
fn strength_gives_damage_and_dividers() {
    #[rustfmt::skip]
    check("strength", ["damage", "htk-divider", "htc-divider"], &[
        (1, [-3, 0, 0]), (3, [-3, 0, 0]), (5, [-1, 0, 0]), (6, [0, 0, 0]), (15, [0, 0, 0]),
        (18, [3, 0, 0]), (19, [4, 1, 1]), (39, [24, 1, 1]), (40, [25, 1, 2]), (60, [45, 1, 3]),
    ]);
}

/// GH-R17
#[test]
fn dexterity_gives_the_strike_modifier() {
    #[rustfmt::skip]
    check("dexterity", ["strike"], &[
        (2, [-3]), (4, [-2]), (5, [-1]), (6, [0]), (15, [0]), (16, [1]), (17, [2]), (25, [3]),
    ]);
    TestTable::after(OPENING)
        .script("setting high-dexterity on\nset Stalker dexterity 20\nexpect Stalker strike 5");
}

/// GH-DMG-03
#[test]
fn defence_class_gives_dividers_and_dodge() {
    #[rustfmt::skip]
    check("dc", ["htk-divider", "htc-divider", "dodge"], &[
        (1, [6, 5, 0]), (2, [4, 4, 0]), (3, [4, 3, 0]), (4, [3, 2, 0]), (5, [2, 0, 0]),
        (6, [0, 0, 1]), (10, [0, 0, 1]), (11, [0, 0, 0]),
    ]);
}

/// GH-TIME-02
#[test]
fn the_margin_of_initiative_gives_the_lead() {
    let mut table = TestTable::seeded(0);
    for (margin, lead) in (1..).zip([1, 1, 2, 2, 3, 3, 4, 4, 4]) {
        let text = table
            .run(&format!("fight start --dice 1,{}", 1 + margin))
            .text();
        assert!(
            text.contains(&format!("the villains lead by {lead} frame")),
            "{text}"
        );
        table.run("fight end");
    }
}

/// GH-RESP-05
#[test]
fn the_parry_table_is_read_by_parry_and_then_attack() {
    let attacks = ["fist", "stone", "pistol", "laser"];
    for (with, row) in [
        ("fist", [Some(9), Some(13), Some(14), None]),
        ("stone", [None, Some(9), Some(10), None]),
        ("pistol", [None, Some(9), Some(10), None]),
        ("laser", [None, Some(6), Some(7), Some(6)]),
    ] {
        for (attack, needed) in attacks.into_iter().zip(row) {
            let mut table = TestTable::after(OPENING);
            table.run(&format!("set Ironclad weapons {with}"));
            table.run(&format!(
                "attack Stalker Ironclad --with {attack} --dice 15"
            ));
            let parry = format!("parry Ironclad {with}");
            match needed {
                Some(needed) => {
                    let text = table.run(&parry).text();
                    assert!(text.contains(&format!("needs {needed}:")), "{text}");
                }
                None => table.script(&format!("refuse --rule GH-RESP-05 {parry}")),
            }
        }
    }
}
