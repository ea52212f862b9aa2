//! Every scenario script, through the real CLI and server.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use longbox_proto::v1::{Command, SubmitRequest};

use crate::harness::*;

/// The script that introduces Golden Heroes in the table language.
const FIRST_FIGHT: &str = "\
add Stalker --side heroes --ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 50 --htk 48
add Ironclad --side villains --ego 9 --strength 30 --dexterity 10 --vigour 15 --htc 55 --htk 52 --power armour:1
add Thug --side villains --template thug --count 2
fight start --dice 8,3                              # heroes' d10, then villains'
attack Stalker Thug1 --with fist --dice 14,6,5,2    # strike, HTC dice, HTK dice
expect Thug1 htc 7
attack Stalker Ironclad --with fist --dice 12       # hits; Ironclad may dodge, parry or take it
take Ironclad --dice 6,6,6
expect Ironclad htc 51
";

/// The script that follows it.
const BETWEEN_FIGHTS: &str = "\
fight end
scenario start \"The bank job\"
scenario end --value 6 --succeeded Stalker --dups-used 1     # or --failed NAME
expect Stalker practice 3.5
allocate Stalker 2 --to patrolling
expect Stalker dups 4
rate Stalker heroism 4 --reason \"went back for the guard\"
";

#[test]
fn the_campaign_goes_on_after_the_first_fight() {
    let server = Server::with_campaign();
    server.script(FIRST_FIGHT).ok();
    server.script(BETWEEN_FIGHTS).ok();
    let player = server.invite(&["Sam", "--plays", "Stalker"]);
    let why = ["why", "Stalker", "heroism"];
    assert!(
        server
            .longbox(&why)
            .ok()
            .contains("went back for the guard")
    );
    let told = server.longbox_as(&player, &why).ok();
    assert!(told.contains("3 → 4") && !told.contains("guard"), "{told}");
    assert!(server.longbox(&["review"]).ok().contains("2 on patrolling"));
}

/// Plays a script of `tests/scenarios` in a new campaign, and audits it on the server and as a file.
fn play_and_audit(game: &str, script: &str) -> Server {
    let server = Server::start();
    server
        .longbox(&["campaign", "new", "Audited", "--game", game])
        .ok();
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("scenarios")
        .join(game)
        .join(script);
    server
        .longbox(&["run", path.to_str().unwrap(), "--quiet"])
        .ok();
    server.longbox(&["dice", "reveal"]).ok();
    server.longbox(&["audit"]).ok();
    server.save("audited.jsonl", server.longbox(&["export"]).ok());
    server.longbox(&["audit", "audited.jsonl"]).ok();
    server
}

#[test]
fn an_adventure_and_a_brawl_audit_clean() {
    let server = play_and_audit("forgotten-futures", "adventure.lb");
    let why = server.longbox(&["why", "Janet", "wounds"]).ok();
    assert!(why.contains("F → F, I") && why.contains("heals"), "{why}");
    play_and_audit("faserip", "armour-damage.lb");
}

#[test]
fn undo_and_a_restart_keep_every_game_whole() {
    for (game, blow, field) in [
        (
            "forgotten-futures",
            "attack A B --with huge-rifle --surprise --dice 1,1,1,1",
            "conditions",
        ),
        (
            "faserip",
            "attack A B --rank un --respond take --dice 90",
            "health",
        ),
    ] {
        let mut server = Server::start();
        server
            .longbox(&["campaign", "new", "Undone", "--game", game])
            .ok();
        server.script("add A\nadd B\nfight start").ok();
        let state = |server: &Server| {
            [&["get", "B", field][..], &["get", "turn"]].map(|get| server.longbox(get).ok())
        };
        let before = state(&server);
        server.script(&format!("{blow} --force")).ok();
        assert_ne!(state(&server), before);
        server.longbox(&["undo"]).ok();
        server.restart();
        assert_eq!(state(&server), before);
        server.longbox(&["audit"]).ok();
    }
}

#[tokio::test]
async fn a_command_from_another_game_is_refused_with_the_cause() {
    let server = Server::with_campaign();
    let foreign = longbox_proto::forgotten_futures::v1::EndAdventure {};
    let request = SubmitRequest {
        campaign: server.api().campaign,
        command: Some(Command {
            action: Some(foreign.into()),
            ..Command::default()
        }),
        ..SubmitRequest::default()
    };
    let refused = server.api().table().submit(request).await.unwrap_err();
    assert_eq!(reason(&refused), "WRONG_GAME");
    let typed = server.longbox(&["feat", "Brick", "endurance"]).fails(1);
    assert!(
        typed.contains("FASERIP") && typed.contains("Golden Heroes"),
        "{typed}"
    );
}

#[test]
fn a_season_audits_clean_and_why_explains_it() {
    let server = play_and_audit("golden-heroes", "season.lb");
    let practice = server.longbox(&["why", "Stalker", "practice"]).ok();
    for step in ["1 → 1.5", "3.5 → 3", "7 → 8", "Made to look fools"] {
        assert!(practice.contains(step), "{step} in {practice}");
    }
    let dups = server.longbox(&["why", "Stalker", "dups"]).ok();
    for cause in [
        "3 spare rolls",
        "used in the scenario",
        "12 DUPs on Boxing",
        "left over",
    ] {
        assert!(dups.contains(cause), "{cause} in {dups}");
    }
}

#[test]
fn the_first_fight_runs_while_another_terminal_watches() {
    let server = Server::with_campaign();
    let mut watch = server
        .command(&["watch", "--after", "0"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut watched = BufReader::new(watch.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(watched.next().unwrap().starts_with("#1 "));

    let played = server.script(FIRST_FIGHT).ok();
    assert!(
        played.contains("#6 Stalker punches Thug1 (frame 1 of 3)"),
        "{played}"
    );
    assert!(
        played.contains("14 + WC 2 + DC 12 + Dexterity 3 = 31, needs 18: hit"),
        "{played}"
    );
    let numbers = watched.filter_map(|line| {
        line.strip_prefix('#')?
            .split(' ')
            .next()?
            .parse::<u64>()
            .ok()
    });
    assert_eq!(numbers.take(7).collect::<Vec<_>>(), [2, 3, 4, 5, 6, 7, 8]);
    watch.kill().unwrap();
    watch.wait().unwrap();
}

/// The scripts of each game are in a folder named for it.
#[test]
fn every_scenario_script_passes() {
    let server = Server::start();
    let mut played = 0;
    for game in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap() {
        let game = game.unwrap();
        for script in fs::read_dir(game.path()).unwrap() {
            let script = script.unwrap().path();
            played += 1;
            let name = format!("scenario {played}");
            server
                .longbox(&[
                    "campaign",
                    "new",
                    &name,
                    "--game",
                    game.file_name().to_str().unwrap(),
                ])
                .ok();
            let ran = server.longbox(&["run", script.to_str().unwrap(), "--quiet"]);
            assert_eq!(ran.code, 0, "{}: {}", script.display(), ran.stderr);
        }
    }
    assert!(played > 0);
}

/// Each of these files starts its own campaigns.
#[test]
fn every_file_of_clauses_passes() {
    let games = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("clauses")).unwrap();
    let files = Vec::from_iter(games.flat_map(|game| fs::read_dir(game.unwrap().path()).unwrap()));
    assert!(!files.is_empty());
    for file in files {
        let file = file.unwrap().path();
        let ran = Server::start().longbox(&["run", file.to_str().unwrap(), "--quiet"]);
        assert_eq!(ran.code, 0, "{}: {}", file.display(), ran.stderr);
    }
}
