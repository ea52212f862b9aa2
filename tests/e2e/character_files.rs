//! One whole character, out of a campaign and into another.
//!
//! `tests/character-files` has a script for each game that makes Blaze, and the file that version 1
//! of the format wrote of them. Those files are never edited: every later release must read them.

use std::path::Path;

use longbox_proto::v1::{Command, ImportCharacter, SubmitRequest};
use serde_json::{Value, json};

use crate::harness::*;

pub const GAMES: [&str; 3] = ["golden-heroes", "forgotten-futures", "faserip"];

fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("character-files");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// The campaign `test`, with Blaze in it.
pub fn with_blaze(game: &str) -> Server {
    let server = Server::with_game(game);
    server.script(&sample(&format!("{game}.lb"))).ok();
    server
}

/// Every track, condition and field, less the character's id and the revision.
pub fn sheet(server: &Server, name: &str) -> Value {
    let printed = server.longbox(&["sheet", name, "--json"]).ok();
    let mut reply: Value = serde_json::from_str(&printed).unwrap();
    let mut sheet = reply.get_mut("sheet").map(Value::take).unwrap_or(reply);
    sheet["revision"].take();
    assert!(sheet["figure"]["id"].take().is_number(), "{printed}");
    sheet
}

fn export(server: &Server, name: &str) -> String {
    server.longbox(&["roster", "export", "--whole", name]).ok()
}

fn import(server: &Server, file: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    server.save("character.json", file);
    server.longbox(&[&["roster", "import", "character.json"], flags].concat())
}

#[test]
fn a_character_goes_to_another_campaign_and_comes_home_with_everything() {
    for game in GAMES {
        let (mut home, away) = (with_blaze(game), Server::with_game(game));
        let at_first = sheet(&home, "Blaze");
        let ann = home.invite(&["Ann", "--plays", "Blaze"]);
        import(&away, export(&home, "Blaze"), &[]).ok();
        assert_eq!(sheet(&away, "Blaze"), at_first, "{game}");

        // The effect had four rounds left, though the clocks are two days apart.
        away.script("wait 3 rounds").ok();
        assert_has(&away.longbox(&["sheet", "Blaze"]).ok(), &["dazzled"]);
        away.script("wait 1 round\nset Blaze notes Home again\naudit")
            .ok();
        assert!(!away.longbox(&["sheet", "Blaze"]).ok().contains("dazzled"));

        let (file, changed) = (export(&away, "Blaze"), sheet(&away, "Blaze"));
        assert_has(
            &import(&home, &file, &[]).fails(1),
            &["already has", "--replace"],
        );
        import(&home, &file, &["--replace"]).ok();
        assert_eq!(sheet(&home, "Blaze"), changed, "{game}");
        let notes = home.longbox_as(&ann, &["why", "Blaze", "notes"]).ok();
        assert_has(&notes, &["Owes the café", "Home again"]);

        home.script("undo").ok();
        assert_eq!(sheet(&home, "Blaze"), at_first, "{game}");
        home.script("redo\naudit").ok();
        home.restart();
        assert_eq!(sheet(&home, "Blaze"), changed, "{game}");
    }
}

#[test]
fn a_file_of_version_1_still_opens() {
    // What each script leaves: 20 DUPs less 12, and a pool of 15 less three dice.
    let figures = [
        "htc 31\nhtk 33\ndups 8\nheroism 5\nenergy 12\nabout-real-name \"Ada Pell\"\nprojects Boxing",
        "bonus 7\nmarksman 6\nweapons electric-rifle\nabout-real-name \"Ada Pell\"",
        "health 41\ninjured yes\ntalents boxing",
    ];
    for (game, figures) in GAMES.into_iter().zip(figures) {
        let server = Server::with_game(game);
        import(&server, sample(&format!("{game}.v1.json")), &[]).ok();
        let expectations = figures.lines().map(|it| format!("expect Blaze {it}\n"));
        server.script(&String::from_iter(expectations)).ok();
        assert_eq!(sheet(&server, "Blaze"), sheet(&with_blaze(game), "Blaze"));
    }
}

#[test]
fn a_file_is_read_however_an_editor_saved_it() {
    let server = Server::with_game("faserip");
    let text = sample("faserip.v1.json");
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes) in [("Marked", windows.into_bytes()), ("Wide", utf16)] {
        import(&server, bytes, &["--name", name]).ok();
        assert_has(&server.longbox(&["get", name, "notes"]).ok(), &["café €3"]);
    }
}

#[test]
fn a_file_that_cannot_be_used_says_why_and_logs_nothing() {
    let server = Server::with_campaign();
    let (good, before) = (sample("golden-heroes.v1.json"), server.revision("test"));
    let edited = |old: &str, new: &str| {
        assert!(good.contains(old), "{old}");
        good.replacen(old, new, 1)
    };
    for (file, cause) in [
        (sample("faserip.v1.json"), "from the game `faserip`"),
        (
            edited("Character\": 1", "Character\": 2, \"wings\": 2"),
            "of version 2",
        ),
        (good[..good.len() / 2].to_owned(), "cut off"),
        (edited("\"ego\"", "\"egg\""), "egg"),
        (edited("\"ego\": 10", "\"ego\": 0"), "Ego cannot be 0"),
        (edited("\"htc\": 31", "\"htc\": 51"), "their maximum is 50"),
        (edited("\"htk\": 33", "\"htk\": -3"), "on their feet"),
        (edited("\"flight\"", "\"wishing\""), "no power `wishing`"),
        (edited("\"heroes\"", "\"pirates\""), "no side `pirates`"),
        (edited("\"value\": 5.0", "\"value\": \"NaN\""), "NaN"),
        (edited("night porter", "\\u001b[2J"), "U+001B"),
        (edited("\"Blaze\"", "\"@1\""), "cannot start with"),
    ] {
        assert_has(&import(&server, file, &[]).fails(1), &[cause]);
    }
    let sided = import(&server, edited("Blaze", "Blaze"), &["--side", "heroes"]);
    assert_has(&sided.fails(2), &["is one whole character"]);
    assert_eq!(server.revision("test"), before);
}

/// A pointer to every value in a document, however deep.
fn places(value: &Value, at: &str) -> Vec<String> {
    let inside: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => (0..).map(|n| n.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    let deeper = inside
        .iter()
        .flat_map(|(key, it)| places(it, &format!("{at}/{key}")));
    deeper.chain([at.to_owned()]).collect()
}

#[tokio::test]
async fn no_edit_of_a_file_breaks_the_table() {
    for game in GAMES {
        let server = Server::with_game(game);
        let (api, good) = (server.api(), sample(&format!("{game}.v1.json")));
        let (good, mut accepted): (Value, u32) = (serde_json::from_str(&good).unwrap(), 0);
        for place in places(&good["character"], "/character") {
            let edits = match good.pointer(&place).unwrap() {
                Value::Number(_) => vec![json!(null), json!(-1), json!(9999), json!(u32::MAX)],
                Value::String(_) => vec![json!(null), json!("x"), json!(u64::MAX.to_string())],
                _ => vec![json!(null)],
            };
            for edit in edits {
                let mut file = good.clone();
                *file.pointer_mut(&place).unwrap() = edit.clone();
                let order = ImportCharacter {
                    text: file.to_string(),
                    name: "Edited".to_owned(),
                    ..ImportCharacter::default()
                };
                let request = SubmitRequest {
                    campaign: "test".to_owned(),
                    command: Some(Command {
                        action: Some(order.into()),
                        ..Command::default()
                    }),
                    ..SubmitRequest::default()
                };
                if let Err(refused) = api.table().submit(request).await {
                    assert_ne!(reason(&refused), "INTERNAL", "{place} as {edit}");
                    continue;
                }
                accepted += 1;
                for line in [
                    "sheet Edited",
                    "options Edited",
                    "wait 1 hour",
                    "remove Edited",
                ] {
                    if let Err(refused) = api.try_line(line, "").await {
                        assert_eq!(line, "options Edited", "{place} as {edit}: {refused}");
                        assert_ne!(reason(&refused), "INTERNAL", "{place} as {edit}");
                    }
                }
            }
        }
        assert!(accepted > 20, "{game} accepted only {accepted}");
    }
}

#[test]
fn a_player_exports_their_own_character_without_the_referees_secrets() {
    let server = with_blaze("golden-heroes");
    let whole = sheet(&server, "Blaze");
    server.script("add Lurker --template thug --benched").ok();
    let ann = server.invite(&["Ann", "--plays", "Blaze"]);
    let as_ann = |name| server.longbox_as(&ann, &["roster", "export", "--whole", name]);
    assert_has(&as_ann("Tank").fails(1), &["Only Tank's player"]);
    assert_has(&as_ann("Lurker").fails(1), &["There is no character"]);

    let file = as_ann("Blaze").ok();
    assert_has(&file, &["Ada Pell", "Boxing"]);
    assert_has(&export(&server, "Blaze"), &["\"cost\": 17", "rewards"]);
    assert!(
        !file.contains("\"cost\": 17") && !file.contains("rewards"),
        "{file}"
    );
    server.save("mine.json", &file);
    let refused = server.longbox_as(&ann, &["roster", "import", "mine.json", "--replace"]);
    assert_has(&refused.fails(1), &["Only a referee"]);

    // Coming home in a player's file loses none of them.
    import(&server, file, &["--replace"]).ok();
    assert_eq!(sheet(&server, "Blaze"), whole);
}

#[test]
fn an_import_tells_a_team_mate_no_secret() {
    for game in GAMES {
        let server = Server::with_game(game);
        let side = if game == "forgotten-futures" {
            "adventurers"
        } else {
            "heroes"
        };
        let mate = server.invite(&["Bob", "--spectator", "--side", side]);
        import(&server, sample(&format!("{game}.v1.json")), &[]).ok();
        let seen = [&["log", "--json"][..], &["sheet", "Blaze"]];
        let seen = seen
            .map(|words| server.longbox_as(&mate, words).ok())
            .concat();
        assert_has(&seen, &["Blaze joins", "café"]);
        assert!(
            !seen.contains("Ada Pell") && !seen.contains("damage:+5"),
            "{seen}"
        );
    }
}

#[test]
fn a_robot_travels_with_its_limbs_and_nobody_is_replaced_in_a_fight() {
    let server = Server::with_cast();
    let robot =
        "add Sentry --template robot --ego 5 --strength 20 --dexterity 8 --vigour 10 --htk 60";
    server
        .script(&format!(
            "{robot} --limb arm:10:laser\nset Sentry-arm htk 4"
        ))
        .ok();
    let file = export(&server, "Sentry");
    import(&server, &file, &["--name", "Guard", "--scene", "bench"]).ok();
    server
        .script("expect Guard-arm htk 4\nexpect Guard-arm scene bench")
        .ok();

    server
        .script("set Sentry-arm htk 9\nfight start --dice 8,3")
        .ok();
    assert_has(
        &import(&server, &file, &["--replace"]).fails(1),
        &["in a fight"],
    );
    server.script("fight end").ok();
    import(&server, &file, &["--replace"]).ok();
    server.script("expect Sentry-arm htk 4\naudit").ok();
}

#[test]
fn a_campaign_keeps_its_own_weapon_of_the_same_name() {
    let server = Server::with_game("forgotten-futures");
    server
        .script("weapon add electric rifle --like big-rifle --effect 2")
        .ok();
    let told = import(&server, sample("forgotten-futures.v1.json"), &[]).ok();
    assert_has(&told, &["electric-rifle has other figures"]);
    let weapons = server.longbox(&["weapons"]).ok();
    let rifle = weapons.lines().find(|line| line.contains("electric-rifle"));
    assert_has(rifle.unwrap(), &["Effect 2,"]);
}

#[test]
fn a_roster_covers_every_scene_that_its_reader_may_see() {
    let server = Server::with_cast();
    let script = "scene new Docks\nscene new Lair --private\nsend Stalker --to Docks\nbench Thug
        add Mole --side heroes --template thug --scene Lair";
    server.script(script).ok();
    let names = |csv: String| {
        let rows = csv.lines().skip(1);
        Vec::from_iter(rows.map(|row| row.split(',').next().unwrap().to_owned())).join(" ")
    };
    let all = server.longbox(&["roster", "export"]).ok();
    assert_eq!(names(all), "Stalker Ironclad Thug1 Thug2 Mole");
    let benched = server
        .longbox(&["roster", "export", "--scene", "bench"])
        .ok();
    assert_eq!(names(benched), "Thug1 Thug2");
    let bob = server.invite(&["Bob", "--spectator", "--side", "heroes"]);
    assert_eq!(
        names(server.longbox_as(&bob, &["roster", "export"]).ok()),
        "Stalker"
    );
}
