//! A roster as a whole: its layout, its faults, its options and its limits.

use std::fs;

use longbox_proto::v1::{RosterOptions, RosterSynonym};
use longbox_rules::Reason;

use super::{HEADER, MOTH, RANKS};
use crate::TestTable;

fn faults(text: &str) -> Vec<String> {
    let reading = TestTable::after("").reading(text, RosterOptions::default());
    let faults = reading.characters.into_iter().flat_map(|it| it.faults);
    faults.map(|it| it.message).collect()
}

fn synonym(written: &str, meaning: &str) -> Vec<RosterSynonym> {
    let (written, meaning) = (written.to_owned(), meaning.to_owned());
    vec![RosterSynonym { written, meaning }]
}

#[test]
fn every_layout_gives_the_same_two_characters_however_its_lines_end() {
    let expected = [
        format!("Copper Moth | {RANKS} | glide:excellent | natural:good | pilot"),
        "Slate Badger | Remarkable | Poor | Incredible | Amazing | Typical | Typical | Feeble | claws:remarkable:edged".to_owned(),
    ];
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../tests/rosters/layouts"
    );
    let files = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    assert!(files.len() >= 12);
    for path in files {
        let text = fs::read_to_string(&path).unwrap();
        let saved = [
            text.clone(),
            format!("\u{FEFF}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            format!("\n\n```\n{text}```\n\n"),
        ];
        for text in saved {
            let rows = TestTable::importing(&text)
                .0
                .exported()
                .join("\n")
                .to_lowercase();
            assert_eq!(rows, expected.join("\n").to_lowercase(), "{path:?}");
        }
    }
}

#[test]
fn every_fault_is_listed_with_its_place() {
    let text = format!(
        "{HEADER},Agility,Hidden\nA,Fantastic,Gd,Gd,,Gd,Gd,Huge,,\n#REF!,Gd,Gd,Gd,Gd,Gd,Gd,Gd,,#UNCALCULATED!\n\
         C,Gd,Gd,Gd,Gd,Gd,Gd,Gd,Ex,\nD,Gd,Gd,Gd,Gd,Gd,Gd,Gd,10,\nD,Gd,Gd,Gd,Gd,Gd,Gd,Gd,10,"
    );
    assert_eq!(
        faults(&text),
        [
            "Row 2, column `endurance`: There is no value for endurance.",
            "Row 2, column `F`: There is no rank `Fantastic`.",
            "Row 2, column `P`: There is no rank `Huge`.",
            "Row 3, column `Name`: Its formula gives the error `#REF!`.",
            "Row 3, column `Hidden`: It is a formula, and the file does not hold its result.",
            "Row 4, column `Agility`: It means the same as the column `A`, and has `Ex` where that has `Gd`.",
            "Row 6: `D` is here twice, and the same as in row 5.",
        ]
    );
    assert_eq!(
        faults(&MOTH.replace("S: Ty", "S: Ty / Am")),
        ["Row 4, column `S`: There is no rank `Ty / Am`."]
    );
}

#[test]
fn the_referee_can_say_what_is_meant_or_take_the_good_rows_and_mend_the_rest() {
    let text = "Known as,F,A,S,E,R,I,P,Home\nMoth,Gd,Ex,Ty,Rm,Ty,Gd,Gd,\nTitan,Gd,Ex,Huge,Rm,Ty,Gd,Gd,=Mars";
    let mut table = TestTable::after("");
    let unknown = table
        .reading(text, RosterOptions::default())
        .unknown_columns;
    assert_eq!(unknown, ["Known as", "Home"]);
    let named = RosterOptions {
        columns: synonym("known AS", "name"),
        ..RosterOptions::default()
    };
    assert_eq!(
        table.try_import(text, named.clone()).err().unwrap().reason,
        Reason::UnknownChoice
    );

    let reading = table.reading(text, named.clone());
    assert_eq!(
        reading.faulty().next().unwrap().faults[0].unknown_word,
        "Huge"
    );
    let good = RosterOptions {
        skip_faulty: true,
        side: "heroes".to_owned(),
        ..named
    };
    assert!(
        table
            .try_import(text, good)
            .unwrap()
            .text()
            .contains("Left out. Row 3")
    );
    assert!(reading.faulty_file().contains(",'=Mars"));
    let mended = RosterOptions {
        words: synonym("huge", "Monstrous"),
        ..RosterOptions::default()
    };
    table.try_import(&reading.faulty_file(), mended).unwrap();
    table.script("expect Moth side heroes\nexpect Titan strength Monstrous\nexpect Titan notes \"Home: =Mars\"");
}

#[test]
fn namesakes_are_numbered_and_picked_by_identities_that_stay_secret() {
    let text = "Name,Identity,F,A,S,E,R,I,P\nMoth,Ivy Tarn,6,6,6,6,6,6,6\nMoth,Rex Dole,6,6,6,6,6,6,6\nOx,,6,6,6,6,6,6,6";
    let picked = |only: &str| {
        let options = RosterOptions {
            only: vec![only.to_owned()],
            side: "heroes".to_owned(),
            ..RosterOptions::default()
        };
        let mut table = TestTable::after("add Pal --side heroes");
        let played = table.try_import(text, options).map_err(|it| it.reason)?;
        let told = played.text_for(&table.player("Pal"));
        assert!(!told.contains("Ivy") && !told.contains("Rex"), "{told}");
        Ok(Vec::from_iter(table.state.cast.iter().skip(1).map(|it| it.name.clone())).join(", "))
    };
    assert_eq!(picked("moth (rex dole)").as_deref(), Ok("Moth (2)"));
    assert_eq!(picked("Mo*").as_deref(), Ok("Moth, Moth (2)"));
    assert_eq!(picked("Mo"), Err(Reason::UnknownCharacter));
}

#[test]
fn an_update_changes_what_the_file_speaks_of_and_keeps_the_rest() {
    let (mut table, _) = TestTable::importing(&format!("{MOTH}Talents: Pilot\nPowers: Glide Ex"));
    table.script("damage Copper 5\nbench Copper");
    let text = format!(
        "{}Powers: Glide Rm; Body Armor Gd",
        MOTH.replace("F: Gd", "F: Ex")
    );
    assert_eq!(
        table
            .try_import(&text, RosterOptions::default())
            .err()
            .unwrap()
            .reason,
        Reason::NameTaken
    );
    let replace = RosterOptions {
        replace: true,
        ..RosterOptions::default()
    };
    let said = table.try_import(&text, replace).unwrap().text();
    assert!(
        said.contains("kept, since the file gives none: `talents`"),
        "{said}"
    );
    // 20 + 20 + 6 + 30, less the 5.
    table.script(
        "expect Copper health 71
         expect Copper powers glide:remarkable
         expect Copper armour natural:good
         expect Copper talents pilot
         expect Copper scene bench",
    );
}

#[test]
fn a_roster_too_large_for_a_commit_comes_in_parts_with_everyone_once() {
    let rows = (0..120).map(|number| format!("\nN{number},6,6,6,6,6,6,6,{}", "word ".repeat(900)));
    let text = format!("{HEADER},Notes{}", String::from_iter(rows));
    let mut table = TestTable::after("");
    assert_eq!(
        table
            .try_import(&text, RosterOptions::default())
            .err()
            .unwrap()
            .reason,
        Reason::LimitExceeded
    );
    for part in table.reading(&text, RosterOptions::default()).parts {
        assert!(
            table
                .try_import(&part.text, RosterOptions::default())
                .unwrap()
                .bytes()
                + part.text.len()
                < 1 << 20
        );
    }
    let names = Vec::from_iter(table.state.cast.iter().map(|it| it.name.clone()));
    assert_eq!(
        names,
        Vec::from_iter((0..120).map(|number| format!("N{number}")))
    );
}

#[test]
fn what_would_take_too_much_is_refused() {
    let laughs = (1..30).map(|it| format!("a{it}: &a{it} [*a{0}, *a{0}, *a{0}]\n", it - 1));
    for (text, reason) in [
        (
            format!("a0: &a0 [ha]\n{}", String::from_iter(laughs)),
            Reason::BadValue,
        ),
        (format!("{}{{", "[".repeat(100_000)), Reason::BadValue),
        (
            format!("{HEADER}{}", "\nx,1".repeat(5001)),
            Reason::LimitExceeded,
        ),
        (
            format!("{MOTH}{}", "x".repeat(20_001)),
            Reason::LimitExceeded,
        ),
    ] {
        let refusal = TestTable::after("").try_import(&text, RosterOptions::default());
        assert_eq!(refusal.err().unwrap().reason, reason, "{}", &text[..50]);
    }
}
