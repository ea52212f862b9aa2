//! Playing for someone, and playing a fight out.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use longbox_campaign::{Caller, Library, Options};
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{SimulateRequest, Simulation};
use tokio_stream::StreamExt;

use crate::harness::*;

#[test]
fn a_side_is_played_until_a_player_must_choose() {
    let server = Server::with_cast();
    let player = server.invite(&["Ann", "--plays", "Stalker"]);
    server.script("refuse --reason NO_FIGHT auto Stalker\nadd Lurker --template thug --hidden\nset Stalker max-htc 900\nset Stalker htc 900\nfight start --dice 1,10\nrefuse --reason NOT_YOUR_TURN auto Stalker\nrefuse --reason UNKNOWN_CHOICE auto --side nobody").ok();
    server
        .longbox_as(&player, &["auto", "--side", "villains"])
        .fails(1);
    server.longbox_as(&player, &["auto", "Thug1"]).fails(1);
    let mut story = String::new();
    while !server
        .longbox(&["status"])
        .ok()
        .contains("the end of the Round")
    {
        let (villains, hero) = (
            server.longbox(&["auto", "--side", "villains"]),
            server.longbox_as(&player, &["auto", "Stalker"]),
        );
        assert!(villains.code == 0 || hero.code == 0, "{}", villains.stderr);
        assert!(
            !villains.stdout.contains("Stalker dodges")
                && !villains.stdout.contains("Stalker parries"),
            "{}",
            villains.stdout
        );
        story += &(villains.stdout + &hero.stdout);
    }
    assert!(
        story.contains("Ironclad punches Stalker") || story.contains("Ironclad kicks Stalker"),
        "{story}"
    );
    assert!(!server.longbox_as(&player, &["log"]).ok().contains("Lurker"));
    server.longbox(&["audit"]).ok();
}

#[test]
fn each_demo_is_played_by_auto_and_simulated_off_the_log() {
    let server = Server::start_with(&["--demo"]);
    for (demo, side, recruit) in [
        ("demo", "heroes", "add Extra --template thug --count 2"),
        (
            "demo-futures",
            "expedition",
            "add Extra --side raiders --count 2",
        ),
        (
            "demo-faserip",
            "heroes",
            "add Extra --side villains --ranks am,am,am,am,am,am,am --count 2",
        ),
    ] {
        server.longbox(&["campaign", "use", demo]).ok();
        let before = server.longbox(&["export"]).ok();
        let report = server
            .longbox(&["simulate", "--fights", "10", "--try", recruit])
            .ok();
        for part in [
            "Who wins",
            side,
            "Rounds",
            "hospitalised",
            "Extra2",
            "Everyone else starts from their place on the map",
        ] {
            assert!(report.contains(part), "{report}");
        }
        let with_no_map = server.longbox(&["simulate", "--fights", "1", "--try", "map clear"]);
        assert_has(&with_no_map.ok(), &["Everyone is within reach"]);
        assert_eq!(server.longbox(&["export"]).ok(), before);
        server.longbox(&["auto", "--side", side]).ok();
        server.longbox(&["audit"]).ok();
    }
    assert!(
        server
            .longbox(&["simulate", "--fights", "100001"])
            .fails(1)
            .contains("at most 100000 fights")
    );
    let crowd = ["simulate", "--try", "add Extra --count 100"];
    assert_has(
        &server.longbox(&crowd).fails(1),
        &["at most 100 characters"],
    );
    assert!(
        server
            .longbox(&["simulate", "--try", "remove Nobody"])
            .fails(1)
            .contains("no character")
    );
    assert!(
        server
            .longbox(&["simulate", "--try", "remove Brick"])
            .fails(1)
            .contains("fewer than two sides")
    );
}

/// No wall may leave two sides standing with no way to each other.
#[tokio::test]
async fn auto_plays_each_demo_to_its_end_on_its_map() {
    let demos = Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/app/src/demo");
    for (game, sides, ambush) in [
        (
            "golden-heroes",
            ["heroes", "villains"],
            Some("reveal Siren"),
        ),
        (
            "forgotten-futures",
            ["expedition", "raiders"],
            Some("reveal Sand-cat"),
        ),
        ("faserip", ["heroes", "villains"], None),
    ] {
        let shelf = Shelf::new(1);
        let library = shelf.library(256);
        let campaign = create_of(&library, "test", game).await;
        let script = fs::read_to_string(demos.join(game).with_extension("lb")).unwrap();
        let lines = (script.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'));
        for line in lines.chain(ambush) {
            run(&campaign, line).await;
        }
        let Some(Reply::Map(map)) = run(&campaign, "map").await.reply else {
            panic!("{game} has no map")
        };
        let Some(Reply::Table(table)) = run(&campaign, "status").await.reply else {
            panic!("{game} has no table")
        };
        assert_eq!(map.pieces.len(), table.figures.len(), "{game}");

        let attempt = async |line: &str| run_as(&campaign, &Caller::Admin, line).await;
        for step in 0.. {
            assert!(step < 300, "{game} goes on for ever");
            let mut has_played = false;
            for side in sides {
                has_played |= attempt(&format!("auto --side {side}")).await.is_ok();
            }
            if has_played && step % 10 != 0 {
                continue;
            }
            if let Err(over) = attempt("simulate --fights 1").await {
                assert_has(&over.message, &["fewer than two sides"]);
                break;
            }
            if !has_played {
                run(&campaign, "next").await;
            }
        }
    }
}

async fn simulate(library: &Library, flags: &str) -> Simulation {
    let campaign = library.open(&Caller::Admin, "test").await.unwrap();
    match run(&campaign, &format!("simulate {flags}")).await.reply {
        Some(Reply::Simulation(result)) => result,
        other => panic!("{other:?}"),
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn twins_are_even_and_a_seed_gives_the_same_figures_on_any_number_of_cores() {
    let shelf = Shelf::new(1);
    let on = |cores| {
        Library::new(
            shelf.log.clone(),
            longbox_server::games(),
            Options {
                cores: NonZeroUsize::new(cores).unwrap(),
                ..Options::default()
            },
        )
    };
    let library = on(1);
    let campaign = create_of(&library, "test", "forgotten-futures").await;
    run(
        &campaign,
        "add Twin --skill marksman:7 --weapon big-rifle --count 2",
    )
    .await;

    // One that is abandoned leaves nothing behind for the next.
    let endless = SimulateRequest {
        fights: 100_000,
        ..SimulateRequest::default()
    };
    let mut progress = Box::pin(campaign.simulate(&Caller::Admin, endless).await.unwrap());
    while progress.next().await.unwrap().unwrap().fights_played == 0 {}
    drop(progress);

    let even = simulate(&library, "--fights 600 --seed 7").await;
    assert_eq!(even, simulate(&on(3), "--fights 600 --seed 7").await);
    assert_ne!(
        even.wins,
        simulate(&on(3), "--fights 600 --seed 8").await.wins
    );
    let [first, second] = [0, 1].map(|place| even.wins[place].estimate.clone().unwrap());
    assert!(
        first.low < second.high && second.low < first.high && first.low > 0.2,
        "{even:?}"
    );
    // Their wounds land together, so both may fall.
    let draws = even.draws.unwrap().value;
    assert!(draws > 0.0 && (first.value + second.value + draws - 1.0).abs() < 1e-9);
    assert!(
        (even.casualties[0].knocked_out.clone().unwrap().value - second.value - draws).abs() < 1e-9
    );
    assert_eq!(even.rounds.iter().sum::<u32>(), 600);

    let uneven = simulate(
        &library,
        "--fights 600 --seed 7 --try \"set Twin2 marksman 2\"",
    )
    .await;
    assert!(uneven.wins[0].estimate.clone().unwrap().low > first.high);
}

#[test]
fn a_roll_that_fells_the_last_foe_wins_and_a_fight_of_the_hidden_is_refused() {
    let server = Server::with_campaign();
    let cast = "add Ann --template thug --side heroes\nadd Bob --template thug";
    server.script(cast).ok();
    let simulate =
        |change| server.longbox(&["simulate", "--fights", "5", "--json", "--try", change]);
    let won: serde_json::Value =
        serde_json::from_str(&simulate("damage Bob --htc 1d6+90").ok()).unwrap();
    let heroes = &won["simulation"]["wins"][0];
    assert_eq!(
        (&heroes["name"], &heroes["estimate"]["value"]),
        (&"heroes".into(), &1.0.into()),
        "{won}"
    );
    assert_has(&simulate("remove Bob").fails(1), &["fewer than two sides"]);
    assert_has(&simulate("hide Ann Bob").fails(1), &["everyone is hidden"]);
}
