//! `help`, and the views that should fit a screen.
//!
//! Each game's `manual.md` is a copy of its pages in `docs`. After changing those:
//! `LONGBOX_REWRITE=1 cargo test --test e2e reference`

use std::fs;
use std::path::{Path, PathBuf};

use longbox_rules::Ruleset;
use serde_json::Value;

use crate::harness::*;
use crate::rule_ids::ids_in;

const SCREEN: usize = 24;

const HERO: &str = "add Sibyl --side heroes --ego 12 --strength 17 --dexterity 18 --vigour 14 \
    --htc 50 --htk 48 --power growth:strength=5:vigour=6:htc=20:htk=23 --power magic --power psi";

fn top() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn game(id: &str) -> Ruleset {
    let mut games = longbox_server::games().into_iter();
    games.find(|game| game.id == id).unwrap()
}

/// All that the rule reference gives for a word, as one text.
fn explained(game: &Ruleset, word: &str) -> String {
    let passages = game.language.help(word).unwrap_or_default().passages;
    Vec::from_iter(passages.into_iter().flat_map(|passage| passage.lines)).join("\n")
}

/// The words that one of a verb's parameters takes.
fn choices(game: &Ruleset, verb: &str, parameter: &str) -> Vec<String> {
    let verb = game.language.help(verb).unwrap().verbs.remove(0);
    let mut parameters = verb.parameters.into_iter();
    parameters.find(|it| it.name == parameter).unwrap().choices
}

fn typed(server: &Server, line: &str) -> String {
    server.longbox(&Vec::from_iter(line.split(' '))).ok()
}

#[test]
fn each_games_copy_of_its_rule_reference_is_current() {
    for game in longbox_server::games() {
        let folder = top().join("docs").join(game.id).read_dir().unwrap();
        let mut pages = Vec::from_iter(folder.map(|page| page.unwrap().path()));
        pages.sort();
        let pages = pages.iter().map(|page| fs::read_to_string(page).unwrap());
        let manual = Vec::from_iter(pages).join("\n");
        let copy = top().join("server/games").join(game.id).join("manual.md");
        if std::env::var_os("LONGBOX_REWRITE").is_some() {
            fs::write(&copy, &manual).unwrap();
        }
        assert!(
            fs::read_to_string(&copy).unwrap() == manual,
            "{copy:?} is stale; run this test with LONGBOX_REWRITE=1"
        );
    }
}

#[test]
fn every_rule_id_has_help() {
    let ids = ids_in(&["docs"], &["md"]);
    for (id, prefix) in [
        ("golden-heroes", "GH-"),
        ("forgotten-futures", "FF-"),
        ("faserip", "FA-"),
    ] {
        let game = game(id);
        let mut own = Vec::from_iter(ids.iter().filter(|id| id.starts_with(prefix)));
        assert!(own.len() > 50);
        own.retain(|id| explained(&game, id).is_empty());
        assert_eq!(own, [""; 0]);
    }
    assert_has(
        &explained(&game("forgotten-futures"), "ff-fight-22"),
        &["`weapon add`"],
    );
}

#[test]
fn every_power_spell_and_skill_has_help() {
    let heroes = game("golden-heroes");
    let powers = choices(&heroes, "effect start", "disable");
    assert!(powers.len() > 50);
    for power in powers {
        assert!(
            explained(&heroes, &power)
                .lines()
                .nth(1)
                .is_some_and(|line| line.contains("Grade")),
            "{power}"
        );
    }

    let server = Server::with_game("golden-heroes");
    server.script(HERO).ok();
    let sheet = typed(&server, "sheet Sibyl --json");
    let uses = sheet.split('"').filter_map(|key| key.strip_prefix("use-"));
    let mut words = Vec::from_iter(uses);
    assert!(words.contains(&"mystic-wall") && words.contains(&"psi-blast"));
    words.extend([
        "energy-strike",
        "gymnastics",
        "locksmith",
        "pugilism",
        "spells",
    ]);
    words.retain(|word| explained(&heroes, word).is_empty());
    assert_eq!(words, [""; 0]);

    let futures = game("forgotten-futures");
    let skills = choices(&futures, "learn", "skill");
    assert_eq!(skills.len(), 25);
    for skill in skills {
        assert!(explained(&futures, &skill).contains("Base: "), "{skill}");
    }
}

#[test]
fn bare_help_is_one_screen_whose_topics_cover_every_verb() {
    for game in longbox_server::games() {
        let all = game.language.help("").unwrap();
        let topics = all.topics.iter();
        let listed = topics.flat_map(|topic| game.language.help(&topic.name).unwrap().verbs);
        let listed = Vec::from_iter(listed.map(|verb| verb.name));
        for verb in game.language.verbs() {
            assert!(listed.iter().any(|name| name == verb.name), "{}", verb.name);
        }

        let server = Server::with_game(game.id);
        let screen = typed(&server, "help");
        assert!(screen.lines().count() < SCREEN, "{screen}");
        assert_has(&screen, &["attack ", "roll DICE", "combat", "help all"]);
        assert_has(&typed(&server, "help injury"), &["heal NAME"]);
        assert_has(&typed(&server, "help program"), &["run FILE"]);
        assert_has(&typed(&server, "skills"), &["Skills"]);
        let json: Value = serde_json::from_str(&typed(&server, "help --json")).unwrap();
        assert!(json["help"]["verbs"].as_array().unwrap().len() > all.verbs.len());
        let slip = server.longbox(&["help", "injuyr"]).fails(1);
        assert_has(&slip, &["Did you mean `injury`?"]);
    }
}

#[test]
fn a_heros_sheet_fits_a_screen_and_keeps_its_values() {
    let server = Server::with_game("golden-heroes");
    server.script(HERO).ok();
    let sheet = typed(&server, "sheet Sibyl");
    assert!(sheet.lines().count() < SCREEN, "{sheet}");
    assert_has(
        &sheet,
        &["Growth ", "Grade 1; strength 5, vigour 6", "Ego 12"],
    );
    assert!(!sheet.contains("growth:1"), "{sheet}");
    for line in [
        "sheet Sibyl --full",
        "sheet Sibyl --json",
        "get Sibyl powers",
    ] {
        assert_has(&typed(&server, line), &["growth:1:strength=5:vigour=6"]);
    }

    let player = server.invite(&["Rival", "--side", "villains"]);
    let from_outside = server.longbox_as(&player, &["sheet", "Sibyl"]).ok();
    assert!(!from_outside.contains("Grade"), "{from_outside}");
}

#[test]
fn each_choice_in_making_a_hero_has_its_own_list() {
    let server = Server::with_game("golden-heroes");
    // 13 is Energy Attack, and 32 Health.
    let making = "hero new Ann\nhero roll Ann --dice 13\nhero roll Ann --dice 32";
    server.script(making).ok();
    let options = typed(&server, "options Ann");
    let row = |power: &str| {
        let start = format!("hero choose Ann {power} CHOICE");
        let found = options.lines().find(|line| line.contains(&start));
        found.unwrap_or_else(|| panic!("{options}"))
    };
    assert!(row("health").contains("regeneration"));
    assert!(!row("energy-attack").contains("regeneration"));
    assert!(!options.contains("TARGET"), "{options}");
}
