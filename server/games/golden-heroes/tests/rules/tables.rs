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

/// GH-STRIKE-11 to GH-STRIKE-13
#[test]
fn the_size_table_gives_weight_hits_and_strength() {
    // From Size 1: the greatest weight in kg, the HTK, and the Strength that throws it.
    #[rustfmt::skip]
    let rows = [
        (4, 2, 4), (25, 4, 6), (80, 6, 11), (195, 8, 16), (445, 10, 21), (1000, 12, 26),
        (2150, 14, 31), (4650, 16, 36), (10_000, 18, 41), (21_500, 20, 46), (46_500, 22, 51),
        (100_000, 25, 56), (215_000, 28, 61), (465_000, 31, 66), (1_000_000, 34, 71),
        (2_150_000, 37, 76), (4_650_000, 40, 81), (10_000_000, 45, 86), (21_500_000, 50, 91),
        (46_500_000, 55, 96), (100_000_000, 60, 101), (200_000_000, 70, 106),
    ];
    let mut table = TestTable::after(OPENING);
    for (size, (kg, htk, strength)) in (1..).zip(rows) {
        let mut add = |name: &str, kg: i32| {
            let line = format!("object add {name}{size} --like {kg}kg");
            table.run(&line).text()
        };
        let (heaviest, over) = (add("heaviest", kg), add("over", kg + 1));
        let figures = [format!("Size {size}"), format!("{htk} HTK")];
        assert!(figures.iter().all(|it| heaviest.contains(it)), "{heaviest}");
        assert!(over.contains(&format!("Size {}", size + 1)), "{over}");
        // What throws one Size lifts the next, and pushes the one after.
        for (strength, most) in [(strength - 1, size - 1), (strength, size)] {
            table.script(&format!(
                "set Stalker strength {strength}\nexpect Stalker throws {most}\nexpect Stalker lifts {}\nexpect Stalker pushes {}",
                most + 1,
                most + 2
            ));
        }
    }
}
