//! Bringing characters in, and writing them out.

use longbox_proto::v1::{Command, ImportRoster, SubmitRequest};

use crate::harness::*;

const HEROES: &str = include_str!("../rosters/golden-heroes.csv");

fn import(server: &Server, contents: impl AsRef<[u8]>) -> Ran {
    server.save("roster", contents);
    server.longbox(&["roster", "import", "roster"])
}

fn export(server: &Server) -> String {
    server.longbox(&["roster", "export"]).ok()
}

fn start_another(server: &Server, name: &str, game: &str) {
    server
        .longbox(&["campaign", "new", name, "--game", game])
        .ok();
}

#[test]
fn golden_heroes_stat_blocks_are_read_and_odd_totals_pointed_out() {
    let server = Server::with_campaign();
    let said = import(&server, include_str!("../rosters/golden-heroes.txt")).ok();
    // (30 + 10 + 15) / 6 rounds to 9; Night Heron's (14 + 16 + 12) / 6 is the 7 given.
    assert!(
        said.contains("move is given as `12`, and the rules make it 9"),
        "{said}"
    );
    assert!(said.contains("htc-divider is given as `9`"), "{said}");
    assert_eq!(said.matches("is given as").count(), 2, "{said}");
    server
        .script(
            r#"
        expect "NIGHT HERON" dexterity 16
        expect Night htk 41
        expect Night dc 5
        expect Night powers "flight:1, martial-arts:2"
        expect Night notes "Tuesday's heroes; Secret identity: Ada Pell"
        expect Rampart strength 30
        expect Rampart move 12
        expect Rampart dups 3
        expect Rampart heroism 4
        expect Rampart notes "She has the strength of 10 men, and says so."
        undo
        refuse --reason UNKNOWN_CHARACTER sheet Night
    "#,
        )
        .ok();
}

#[test]
fn forgotten_futures_stat_blocks_are_read() {
    let server = Server::with_game("forgotten-futures");
    import(&server, include_str!("../rosters/forgotten-futures.txt")).ok();
    server
        .script(
            r#"
        expect "Miss Edith Crale" soul 2
        expect Miss bonus 1
        expect Miss pilot 6
        expect Miss artist 5
        expect Miss wounds ""
        expect Miss notes "Profession: Aeronaut, Age 29; Artist (sketching)"
        expect Sergeant first-aid 5
        expect Sergeant weapons big-rifle
        expect Sergeant wounds F
        expect Sergeant notes "Juggling [4]"
    "#,
        )
        .ok();
}

#[test]
fn faserip_forum_posts_and_spreadsheets_are_read() {
    let server = Server::with_game("faserip");
    let said = import(&server, include_str!("../rosters/faserip.txt")).ok();
    // 20 + 30 + 6 + 20
    assert!(
        said.contains("given as `77`, and the rules make it 76"),
        "{said}"
    );
    server
        .script(
            r#"
        expect "Tin Wren" agility Remarkable
        expect Tin psyche Feeble
        expect Tin health 76
        expect Tin powers "flight:remarkable, sonic-scream:amazing"
        expect Tin notes "Flight: Rm airspeed; A loner who was born in Leeds."
        expect Colossal agility "Shift 0"
        expect Colossal health 1300
        undo
    "#,
        )
        .ok();
    let said = import(&server, include_str!("../rosters/faserip.csv")).ok();
    assert!(
        said.contains("Knack") && !said.contains("is given as"),
        "{said}"
    );
    server
        .script("expect Tin powers flight:remarkable\nexpect Tin intuition Good")
        .ok();
    assert!(export(&server).contains("“Lucky” O’Neil,Good"));
    assert!(export(&server).contains("Identity: Ada Pell"));

    let added = "Name: X\nF: Fantastic\nA: Gd\nS: Gd\nE: Gd\nR: Gd\nI: Gd\nP: Gd\n\nName: Y\nF: Gd";
    let refusal = import(&server, added).fails(1);
    assert!(
        refusal.contains("Row 2, column `F`: There is no rank `Fantastic`"),
        "{refusal}"
    );
    assert!(
        refusal.contains("Row 10, column `agility`: There is no value for agility"),
        "{refusal}"
    );
}

#[test]
fn a_spreadsheet_reads_the_same_however_it_was_saved() {
    let server = Server::with_campaign();
    import(&server, HEROES).ok();
    server
        .script(
            "expect Zoë side villains\nexpect Zoë notes \"Home town: Århus\"\nexpect =Max htk 34",
        )
        .ok();
    let expected = export(&server);
    let with = |separator: &str| {
        HEROES
            .replace(", M", "¦")
            .replace(',', separator)
            .replace('¦', ", M")
    };
    let utf16 = format!("\u{FEFF}{}", with("\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved: [Vec<u8>; 8] = [
        format!("\u{FEFF}{}", HEROES.replace('\n', "\r\n")).into(),
        HEROES.replace('\n', "\r").into(),
        format!("sep=;\n{};;;\n", with(";")).into(),
        format!(
            "Our heroes, 1984\n\n{}",
            HEROES.replace("Name,Side,Ego", " NAME , side ,EGO")
        )
        .into(),
        format!("```csv\n{}```", HEROES.replace(",44,41,", ",44.0,4.1E+01,")).into(),
        HEROES.chars().map(|c| c as u8).collect(),
        utf16,
        include_bytes!("../rosters/golden-heroes.xlsx").into(),
    ];
    for (number, contents) in saved.iter().enumerate() {
        server.longbox(&["undo"]).ok();
        import(&server, contents).ok();
        assert_eq!(export(&server), expected, "variant {number}");
    }
}

#[tokio::test]
async fn a_byte_order_mark_sent_over_the_api_is_passed_over() {
    let server = Server::with_campaign();
    let api = server.api();
    let text = format!("\u{FEFF}{HEROES}");
    let request = SubmitRequest {
        campaign: api.campaign.clone(),
        command: Some(Command {
            action: Some(
                ImportRoster {
                    text,
                    options: None,
                }
                .into(),
            ),
            ..Command::default()
        }),
        ..SubmitRequest::default()
    };
    api.table().submit(request).await.unwrap();
    let answer = api.try_line("\u{FEFF}get Zoë strength", "").await.unwrap();
    assert_eq!(answer.outcome, "30");
}

#[test]
fn faults_are_named_by_row_and_column_and_nobody_is_added() {
    let server = Server::with_campaign();
    for (from, to, message) in [
        (",30,", ",lots,", "Row 3, column `Str`"),
        (",30,", ",-4,", "Row 3, column `Str`"),
        (",30,", ",,", "Row 3, column `strength`: There is no value"),
        ("Armour 1", "Armour 1; baking:2", "Row 3, column `Powers`"),
        (
            "\n=Max",
            "\n\n@Max",
            "Row 5, column `Name`: A character's name",
        ),
        (
            "Home town",
            "Strength",
            "Row 2, column `Strength`: It means the same as the column `Str`",
        ),
        ("Århus", "\"Århus", "Row 3: A quotation"),
        ("=Max", "Total", "Row 4: `Total` looks like a row of totals"),
        ("Leeds", "Leeds,UK", "Row 2: `UK` is past"),
        (
            HEROES,
            &format!("Name: Bob\n{}", "Notes: a\n".repeat(5000)),
            "values for one character",
        ),
        (
            HEROES,
            &format!("name,side,x\n{}", ",,1\n".repeat(10_000)),
            "at most 5000 characters",
        ),
        (
            HEROES,
            &format!(
                "[{}{{}}]",
                String::from_iter((0..6000).map(|n| format!("{{\"k{n}\":1}},")))
            ),
            "No character was found",
        ),
        (HEROES, "Dear all", "No character was found"),
        (HEROES, "{\"characters\": 3}", "No character was found"),
        (HEROES, "{\"name\": ", "Its JSON is not sound"),
        (HEROES, "PK\u{3}\u{4}", "damaged"),
    ] {
        let refusal = import(&server, HEROES.replace(from, to)).fails(1);
        assert!(refusal.contains(message), "{refusal}");
    }
    server.script("expect revision 1").ok();
}

#[test]
fn a_preview_adds_nobody_and_is_the_referees_alone() {
    let server = Server::with_cast();
    let player = server.invite(&["Ann", "--plays", "Stalker"]);
    server.save("roster", HEROES);
    let preview = ["roster", "import", "roster", "--preview"];
    assert!(
        server
            .longbox(&preview)
            .ok()
            .contains("Zoë Rampart joins the villains")
    );
    server.longbox_as(&player, &preview).fails(1);
    server.longbox_as(&player, &preview[..3]).fails(1);
    server.script("expect revision 5").ok();
    let own = server.longbox_as(&player, &["roster", "export"]).ok();
    assert!(
        own.contains("Stalker") && !own.contains("Ironclad"),
        "{own}"
    );
}

#[test]
fn an_export_comes_back_whole_in_every_game_and_format() {
    let server = Server::start_with(&["--demo"]);
    server.longbox(&["campaign", "use", "demo"]).ok();
    let more = "fight end\nadd =Max --template normal --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 9 --htk 9\nset =Max notes \"+1, \\\"quoted\\\"\"\nrate Kestrel heroism 5\n";
    server
        .script(
            &(more.to_owned()
                + &String::from_iter((1..=15).map(|n| format!("hero random H{n}x\n")))),
        )
        .ok();
    assert!(export(&server).contains("\n'=Max,"));
    for (demo, game) in [
        ("demo", "golden-heroes"),
        ("demo-futures", "forgotten-futures"),
        ("demo-faserip", "faserip"),
    ] {
        for format in ["csv", "tsv", "json"] {
            server.longbox(&["campaign", "use", demo]).ok();
            let (expected, file) = (
                export(&server),
                server
                    .longbox(&["roster", "export", "--format", format])
                    .ok(),
            );
            start_another(&server, &format!("{game}-{format}"), game);
            import(&server, file).ok();
            assert_eq!(export(&server), expected);
        }
        server.longbox(&["audit"]).ok();
    }
}

/// A roster of over 256 KiB. Every tenth has an unknown rank.
fn crowd() -> String {
    let row = |number: usize| {
        let rank = if number.is_multiple_of(10) {
            "Huge"
        } else {
            "Gd"
        };
        format!(
            "\nExtra {number},Gd,Gd,{rank},Gd,Gd,Gd,Gd,{}",
            "word ".repeat(800)
        )
    };
    format!(
        "Who,F,A,S,E,R,I,P,Story{}",
        String::from_iter((1..=100).map(row))
    )
}

#[test]
fn a_large_file_is_previewed_picked_from_and_taken_in_parts_with_the_rest_saved() {
    let server = Server::with_game("faserip");
    server.save("crowd.csv", crowd());
    let import = |more: &[&str]| {
        server.longbox(
            &[
                &["roster", "import", "crowd.csv", "--column", "Who=name"],
                more,
            ]
            .concat(),
        )
    };
    let listing = import(&["--preview"]).ok();
    assert_has(
        &listing,
        &["Extra 99  would be added", "Row 101, column `S`"],
    );
    let refusal = import(&[]).fails(1);
    assert_eq!(refusal.matches("There is no rank `Huge`").count(), 10);
    assert_has(
        &import(&["--skip-faulty"]).fails(1),
        &["too many for one commit"],
    );
    server.script("expect revision 1").ok();

    import(&["--only", "extra 7", "--name", "Star", "--benched"]).ok();
    server
        .script("expect revision 2\nexpect Star scene bench")
        .ok();

    import(&["--in-parts", "--faulty-to", "rest.csv"]).ok();
    assert_eq!(export(&server).matches("\nExtra ").count(), 90);
    assert_has(
        &import(&["--in-parts", "--replace", "--faulty-to", "rest.csv"]).fails(1),
        &["a new file"],
    );
    server
        .longbox(&["roster", "import", "rest.csv", "--word", "Huge=Un"])
        .ok();
    server
        .script("expect \"Extra 100\" strength Unearthly")
        .ok();
    assert_eq!(export(&server).matches("\nExtra ").count(), 100);
    server.longbox(&["audit"]).ok();
}

#[test]
fn a_retry_of_an_import_gets_the_first_answer() {
    let server = Server::with_campaign();
    server.save("roster", HEROES);
    let import = || {
        server
            .longbox(&["roster", "import", "roster", "--request-id", "once"])
            .ok()
    };
    assert_eq!(import(), import());
    server.script("expect revision 2").ok();
}
