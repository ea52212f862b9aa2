//! What the words of one character come to.

use super::{HEADER, MOTH, RANKS};
use crate::TestTable;

/// What Copper Moth has after her abilities, with these lines below them, and what was said.
fn kit(lines: &str) -> (String, String) {
    let (table, said) = TestTable::importing(&format!("{MOTH}{lines}"));
    let row = table.exported().concat();
    let kit = row.strip_prefix(&format!("Copper Moth | {RANKS}")).unwrap();
    (kit.trim_start_matches([' ', '|']).to_owned(), said)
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
