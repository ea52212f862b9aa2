//! Rosters in the layouts that people have, and what their words come to.

use std::fs;

use longbox_proto::v1::{RosterOptions, RosterSynonym};
use longbox_rules::Reason;

use crate::TestTable;

const MOTH: &str = "Name: Copper Moth\nF: Gd\nA: Ex\nS: Ty\nE: Rm\nR: Ty\nI: Gd\nP: Gd\n";
const RANKS: &str = "Good | Excellent | Typical | Remarkable | Typical | Good | Good";
const HEADER: &str = "Name,F,A,S,E,R,I,P";

/// What Copper Moth has after her abilities, with these lines below them, and what was said.
fn kit(lines: &str) -> (String, String) {
    let (table, said) = TestTable::importing(&format!("{MOTH}{lines}"));
    let row = table.exported().concat();
    let kit = row.strip_prefix(&format!("Copper Moth | {RANKS}")).unwrap();
    (kit.trim_start_matches([' ', '|']).to_owned(), said)
}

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

/// FA-R39
#[test]
fn armour_and_a_field_among_the_powers_soak_blows() {
    let (mut table, _) = TestTable::importing(&format!(
        "{MOTH}Powers:\nBody Armor: Good\nForce Field: Excellent"
    ));
    // A Yellow hit does all of Amazing's 50. The field takes off 20 and the armour 10, from 66.
    table.script(
        "add Brute --strength amazing
         attack Brute Copper --respond take --dice 90
         expect Copper health 46",
    );
}

/// FA-R39
#[test]
fn protection_covers_what_its_words_say() {
    for (lines, expected) in [
        (
            "Powers: Body Armor: Rm protection vs. Physical and Energy",
            "natural:remarkable",
        ),
        (
            "Equipment:\nVest: Rm material, Gd protection vs. Edge and Shooting, Ty vs. Blunt. Ex vs. Fire if wet",
            "worn:typical:blunt, worn:good:edged,shooting",
        ),
        (
            "Powers:\nBody Armor: Am protection vs. Physical, Gd protection vs. Force",
            "natural:good:force, natural:amazing:blunt,edged,shooting",
        ),
        (
            "Powers:\nResistance to Fire and Cold: In",
            "natural:incredible:fire,cold",
        ),
        (
            "Powers:\nPsi-Screen: Mn protection vs. mental attacks",
            "natural:monstrous:mental",
        ),
        ("Resistances: Acid (Ex)", "natural:excellent:corrosive"),
        ("Armor: Good", "worn:good"),
        ("Armor: None\nForce Field: 50", "field:amazing"),
        ("Body Armor: {'Physical': 'Sh0', 'Energy': 'Sh0'}", ""),
        (
            "Body Armor: {'Physical': 'Gd', 'Energy': 'Sh0'}",
            "natural:good:blunt,edged,shooting,force",
        ),
        ("Body Armor: Rm\nEquipment:\nBody Armour: Gd", "worn:good"),
    ] {
        assert_eq!(kit(lines).0, expected, "{lines}");
    }
}

/// FA-R38
#[test]
fn a_rank_is_never_guessed_from_prose() {
    for prose in [
        "In the dark she drifts between rooftops",
        "Calms anyone who has good hearing",
        "Her Strength drops to Fb while she is small",
        "Good at finding things",
        "10 areas",
        "Rm/Am",
        "Rm material",
        "Ex-pilots know her",
    ] {
        let (kit, said) = kit(&format!("Powers:\nKnack: {prose}"));
        assert_eq!(kit, "", "{prose}");
        assert!(
            said.contains("no rank is given, so only in the notes: `Knack`"),
            "{said}"
        );
    }
    assert_eq!(
        kit("Powers:\nKnack: In ability to hum").0,
        "knack:incredible"
    );
}

/// FA-R38
#[test]
fn a_number_between_ranks_counts_as_the_rank_that_it_is_in_and_is_pointed_out() {
    let (table, said) = TestTable::importing(&format!("{HEADER}\nMoth,15,16,25,26,36,Rm(31),1"));
    let ranks = "Good | Excellent | Excellent | Remarkable | Incredible | Remarkable | Feeble";
    assert_eq!(table.exported(), [format!("Moth | {ranks}")]);
    assert_eq!(said.matches("counts as").count(), 7, "{said}");
}

#[test]
fn weapons_and_attacks_do_their_damage_and_names_keep_their_spelling() {
    let (found, said) = kit(
        "Powers:\n- Spider-Sense: In\n- Fire Bolt (Am)\n- Resistance to Rust,Damp: Gd\n\
         Equipment:\n- Whip-Cane: In material, Am Blunt or Edge\n- Rope\nWeapons: Sap (Ty)\n\
         Talents:\n- Martial Arts B\n- Weapons Specialist",
    );
    let powers = "spider-sense:incredible, fire-bolt:amazing:fire, resistance-to-rust-damp:good";
    let start = format!(
        "{powers} | whip-cane:amazing:blunt, sap:typical:blunt | martial-arts-b, weapons-specialist"
    );
    assert!(found.starts_with(&start), "{found}");
    for part in [
        "Spider-Sense Incredible",
        "Martial Arts B",
        "does no damage and soaks none: `Spider-Sense` and `Resistance to Rust,Damp`",
        "only in the notes: `Rope`",
        "so blunt: `Sap`",
    ] {
        assert!(said.contains(part), "{part}\n{said}");
    }
}

#[test]
fn a_label_among_the_powers_or_in_prose_starts_no_character() {
    let (found, said) = kit(
        "Powers:\nFighting: +1CS with swords\nHealing: 30\n\nBackground: A Good child.\nStrength: Am\nI am 6",
    );
    assert_eq!(found, "healing:remarkable");
    assert!(
        said.contains("`Strength: Am` in row 14 is a second figure"),
        "{said}"
    );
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

/// Each of the seven, as `write` gives it from its key and its number.
fn abilities(reason: &str, write: fn(&str, u32) -> String) -> String {
    let keys = [
        "fighting",
        "agility",
        "strength",
        "endurance",
        reason,
        "intuition",
        "psyche",
    ];
    Vec::from_iter(
        keys.iter()
            .zip([10, 20, 6, 30, 6, 10, 10])
            .map(|(key, it)| write(key, it)),
    )
    .join(",")
}

#[test]
fn an_actor_of_msh_faserip_is_read() {
    let actor = format!(
        r#"{{"name":"Wren","type":"hero","prototypeToken":{{"name":"Token"}},
          "system":{{"abilities":{{{}}},"identity":"Ada","attributes":{{"health":{{"value":60,"max":66}}}}}},
          "items":[
            {{"name":"Scales","type":"power","system":{{"rank":"Good","isBodyArmor":true,"bodyArmorType":"both"}}}},
            {{"name":"Bubble","type":"power","system":{{"rank":"Shift-X","isForceField":true,"defenseType":"bodyArmor"}}}},
            {{"name":"Fur","type":"power","system":{{"rank":"Poor","isResistance":true,"resistanceType":"cold"}}}},
            {{"name":"Zap","type":"power","system":{{"rank":"Amazing","damageType":"E","description":"Feeble"}}}},
            {{"name":"Axe","type":"equipment","system":{{"category":"weapon","damage":"10","damageType":"EA","rank":"Typical"}}}},
            {{"name":"Vest","type":"equipment","system":{{"category":"armor","protection":6}}}},
            {{"name":"Rope","type":"equipment","system":{{"category":"gear","rank":"Typical"}}}},
            {{"name":"Pilot","type":"talent","system":{{"bonus":"+1CS"}}}}]}}"#,
        abilities("reason", |key, it| format!(
            r#""{key}":{{"value":{it},"initialRank":"Feeble"}}"#
        ))
    );
    let armour = "natural:good, field:shift-x, natural:poor:cold, worn:typical";
    for text in [actor.clone(), actor.replace("\"system\"", "\"data\"")] {
        let (table, _) = TestTable::importing(&text);
        assert_eq!(
            table.exported(),
            [format!(
                "Wren | {RANKS} | zap:amazing:energy | axe:good:edged | {armour} | pilot"
            )]
        );
    }
}

#[test]
fn an_actor_of_foundry_faserip_is_read_in_its_current_form_or_the_one_asked_for() {
    let form = |id: &str, write| {
        format!(
            r#"{{"id":"{id}","name":"Form {id}","attributes":{{{}}}}}"#,
            abilities("reasoning", write)
        )
    };
    let actor = format!(
        r#"{{"name":"Wren","type":"pc","items":[{{"name":"Vest","type":"armor","system":{{"rank":"good","equipped":true}}}}],
          "system":{{"currentFormId":"b","gmNotes":"A traitor","forms":[{},{}],"powers":[
            {{"name":"Flight","rank":"class_1000","value":6,"formIds":["b"]}},{{"name":"Hum","rank":"poor","formIds":["a"]}}]}}}}"#,
        form("a", |key, _| format!(
            r#""{key}":{{"rank":"shift_0","value":0}}"#
        )),
        form("b", |key, it| format!(r#""{key}":{{"value":{it}}}"#)),
    );
    let (table, said) = TestTable::importing(&actor);
    assert_eq!(
        table.exported(),
        [format!("Wren | {RANKS} | flight:class-1000 | worn:good")]
    );
    assert!(
        said.contains("--form takes `Form a`") && !said.contains("traitor"),
        "{said}"
    );
    let mut table = TestTable::after("");
    table
        .try_import(
            &actor,
            RosterOptions {
                form: "form A".to_owned(),
                ..RosterOptions::default()
            },
        )
        .unwrap();
    table.script("expect Wren powers hum:poor\nexpect Wren reason \"Shift 0\"");
}

#[test]
fn a_character_of_charman_is_called_by_their_callname() {
    let text = format!(
        r#"[{{"name":"Ada Pell","callname":"Wren","forms":[{{"name":"Armoured",{}}}],"talents":[{{"name":"Pilot","bonus":1}}],
          "powers":[{{"name":"Flight","rank":{{"Armoured":"30","Human":"0"}}}},{{"name":"Hum","rank":{{"Armoured":"0","Human":"6"}}}}]}}]"#,
        abilities("reasoning", |key, it| format!(r#""{key}":"{it}""#))
    );
    let (mut table, _) = TestTable::importing(&text);
    assert_eq!(
        table.exported(),
        [format!("Wren | {RANKS} | flight:remarkable | pilot")]
    );
    table.script("expect Wren notes \"Real name: Ada Pell\"");
}

#[test]
fn a_character_of_roll20_is_read_with_or_without_its_wrapper() {
    let character = format!(
        r#""name":"Wren","abilities":[{{"name":"Strength","action":"/roll"}}],"attribs":[{},
          {{"name":"VFighting","current":"Good"}},{{"name":"VAgility","current":"_"}},{{"name":"Health","current":"@{{Fighting}}"}},
          {{"name":"repeating_Powers_-a1_Power_Name","current":"Flight"}},{{"name":"repeating_Powers_-a1_fighting_value","current":"CL1000"}},
          {{"name":"repeating_Talent_-b2_Talent","current":"Pilot"}}]"#,
        abilities("reason", |key, it| format!(
            r#"{{"name":"{}","current":{it}}}"#,
            key.to_uppercase()
        ))
    );
    for text in [
        format!(r#"{{"schema_version":3,"type":"character","character":{{{character}}}}}"#),
        format!("{{{character}}}"),
    ] {
        assert_eq!(
            TestTable::importing(&text).0.exported(),
            [format!("Wren | {RANKS} | flight:class-1000 | pilot")]
        );
    }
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

#[test]
fn nothing_that_is_written_is_lost_or_changed_in_silence() {
    for (lines, told) in [
        (
            "Powers\nFlight: Gd\nWeaknesses\nFire - Amazing damage",
            "Weaknesses: Fire - Amazing damage",
        ),
        (
            "Powers:\nBody Armor: Rm (not vs. fire)",
            "whatever exceptions its notes make: `Body Armor`",
        ),
        (
            "Talents: Martial Arts A, B and E, Pilot",
            "Martial Arts A, Martial Arts B, Martial Arts E, Pilot",
        ),
        (
            "Extras: {'list': [{'name': 'Fire Control', 'roll': 46}]}",
            "Fire Control",
        ),
    ] {
        let said = kit(lines).1;
        assert!(said.contains(told), "{said}");
    }
    let note = format!(
        "---\ntype: pc\n{}---\n# Moth (Ivy Tarn)\nTall",
        MOTH.replace("Name: Copper Moth\n", "")
    );
    let (table, said) = TestTable::importing(&note);
    assert_eq!(table.exported(), [format!("Moth (Ivy Tarn) | {RANKS}")]);
    assert!(said.contains("everyone sees the whole name"), "{said}");
    assert_eq!(
        TestTable::importing(&MOTH.replace("Moth", "Moth (x3)"))
            .0
            .exported()
            .len(),
        3
    );
}
