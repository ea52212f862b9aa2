//! Characters that other tools have exported.

use longbox_proto::v1::RosterOptions;

use super::RANKS;
use crate::TestTable;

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
