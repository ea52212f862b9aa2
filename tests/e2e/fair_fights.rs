//! Searching for a fair fight.

use std::num::NonZeroUsize;

use longbox_campaign::{Caller, Campaign, Library, Options};
use longbox_proto::v1::fair_fight::{Trend, Verdict};
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::simulate_request::Search;
use longbox_proto::v1::{FairFight, SimulateRequest, Simulation};
use longbox_rules::Reason;
use tokio_stream::StreamExt;

use crate::harness::*;

const GOLDEN_HEROES: &str = "--ego 9 --strength 14 --dexterity 12 --vigour 12 --htc 20 --htk 40";
const FORGOTTEN_FUTURES: &str = "--skill marksman:7 --weapon big-rifle";
const FASERIP: &str = "--ranks gd,gd,gd,gd,gd,gd,gd";

/// So many heroes, and one villain who is just like them.
async fn lookalikes(library: &Library, game: &str, sheet: &str, heroes: u32) -> Campaign {
    let campaign = create_of(library, "test", game).await;
    // The villain is first, so that the heroes are not aimed for just by coming first.
    run(&campaign, &format!("add Foe --side villains {sheet}")).await;
    let line = format!("add Hero --side heroes {sheet} --count {heroes}");
    run(&campaign, &line).await;
    campaign
}

async fn simulate(campaign: &Campaign, flags: &str) -> Simulation {
    let line = format!("simulate --seed 1 {flags}");
    match run(campaign, &line).await.reply {
        Some(Reply::Simulation(result)) => result,
        other => panic!("{other:?}"),
    }
}

async fn search(campaign: &Campaign, flags: &str) -> FairFight {
    simulate(campaign, flags).await.fair_fight.unwrap()
}

fn tried(found: &FairFight) -> Vec<i32> {
    found.trials.iter().map(|trial| trial.value).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn equal_numbers_of_lookalikes_are_the_fairest_in_every_game_and_nothing_changes() {
    for (game, sheet) in [
        ("golden-heroes", GOLDEN_HEROES),
        ("forgotten-futures", FORGOTTEN_FUTURES),
        ("faserip", FASERIP),
    ] {
        let shelf = Shelf::new(1);
        let library = shelf.library(256);
        let campaign = lookalikes(&library, game, sheet, 3).await;
        let revision = run(&campaign, "get revision").await.outcome;
        let result = simulate(&campaign, "--fights 100 --vary Foe --from 0 --to 5").await;
        let found = result.fair_fight.clone().unwrap();
        assert_eq!(
            (found.nearest, found.trend(), found.side.as_str()),
            (3, Trend::Falls, "heroes"),
            "{found:?}"
        );
        assert_eq!(found.lines, ["copy Foe Foe --count 2"]);
        assert_has(&found.left_out, &["0 was left out", "fewer than two sides"]);
        assert_eq!(run(&campaign, "get revision").await.outcome, revision);

        // Its lines, given in earnest, make the very fight that it reports.
        run(&campaign, &found.lines[0]).await;
        let plain = simulate(&campaign, "--fights 100").await;
        assert_eq!(
            plain,
            Simulation {
                fair_fight: None,
                ..result
            }
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn hits_are_varied_with_their_maximum_on_any_number_of_cores() {
    let shelf = Shelf::new(1);
    let on = |cores| {
        let cores = NonZeroUsize::new(cores).unwrap();
        let options = Options {
            cores,
            ..Options::default()
        };
        Library::new(shelf.log.clone(), longbox_server::games(), options)
    };
    let flags = "--fights 200 --vary Foe --field htc --from 4 --to 68 --side villains";
    let found = search(
        &lookalikes(&on(1), "golden-heroes", GOLDEN_HEROES, 1).await,
        flags,
    )
    .await;
    // Twins are even at 20 each.
    assert_eq!(
        (found.verdict(), found.trend()),
        (Verdict::Found, Trend::Rises)
    );
    assert!((16..=24).contains(&found.nearest), "{found:?}");
    let set = |field| format!("set Foe {field} {}", found.nearest);
    assert_eq!(found.lines, [set("max-htc"), set("htc")]);

    let again = on(3).open(&Caller::Admin, "test").await.unwrap();
    assert_eq!(search(&again, flags).await, found);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_power_keeps_its_details_and_takes_only_the_levels_that_the_game_has() {
    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let sheet = format!("{FASERIP} --power flare:remarkable:energy");
    let campaign = lookalikes(&library, "faserip", &sheet, 1).await;
    let found = search(
        &campaign,
        "--fights 200 --vary Foe --power Flare --from 10 --to 50",
    )
    .await;
    // Good, Excellent, Remarkable, Incredible and Amazing; the hero's is Remarkable.
    assert_eq!(
        (tried(&found), found.nearest),
        (vec![10, 20, 30, 40, 50], 30)
    );
    assert_eq!(found.lines, ["set Foe powers +flare:30:energy"]);
    assert_has(&found.left_out, &["36 values were left out, such as 11"]);

    // FASERIP works the most Health out, at 40 here, and `set` cannot raise it.
    let found = search(
        &campaign,
        "--fights 5 --vary Foe --field health --from 39 --to 42",
    )
    .await;
    assert_eq!(tried(&found), [39, 40]);

    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let sheet = format!("{GOLDEN_HEROES} --power tough-skin:1");
    let campaign = lookalikes(&library, "golden-heroes", &sheet, 1).await;
    let flags = "--fights 100 --vary Foe --power tough-skin --from 1 --to 2";
    let found = search(&campaign, flags).await;
    assert_eq!(found.lines, ["set Foe powers +tough-skin:1"]);
    assert_eq!(found.trend(), Trend::Falls, "{found:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn it_says_when_no_value_will_do() {
    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let campaign = lookalikes(&library, "faserip", FASERIP, 1).await;
    let outnumbered = "--fights 100 --vary Foe --from 3 --to 5";
    let found = search(&campaign, outnumbered).await;
    assert_eq!(found.verdict(), Verdict::AlwaysBelow);
    assert_has(
        &found.headline(),
        &["No value from 3 to 5 brings", "lower at every value"],
    );
    let reply = run(
        &campaign,
        &format!("simulate {outnumbered} --side villains"),
    )
    .await;
    assert_eq!(reply.outcome, "");

    // One against one is even, and one against two is all but lost.
    let found = search(
        &campaign,
        "--fights 200 --vary Foe --from 1 --to 2 --chance 25",
    )
    .await;
    assert_eq!(found.verdict(), Verdict::StepsOver);
    assert_has(
        &found.headline(),
        &["close to 25%: it jumps from", "at 1 to"],
    );

    let found = search(
        &campaign,
        "--fights 50 --vary Foe --field reason --from 2 --to 6",
    )
    .await;
    assert_eq!(found.trend(), Trend::Flat);
    assert_has(found.caveats()[0], &["no more than luck"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn it_distrusts_a_chance_that_turns_back() {
    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let campaign = create_of(&library, "test", "faserip").await;
    // The value picks who sits out: a hero, a villain or a hero.
    for (name, side) in [
        ("A1", "heroes"),
        ("A2", "villains"),
        ("A3", "heroes"),
        ("B", "villains"),
    ] {
        run(&campaign, &format!("add {name} --side {side} {FASERIP}")).await;
    }
    let found = search(
        &campaign,
        "--fights 50 --try \"remove A{}\" --from 1 --to 3",
    )
    .await;
    assert_eq!(found.trend(), Trend::Erratic);
    assert_has(
        found.caveats()[0],
        &["both rises and falls", "do not trust"],
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_group_loses_its_last_members_and_its_copies_share_its_places() {
    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let campaign = lookalikes(&library, "forgotten-futures", FORGOTTEN_FUTURES, 2).await;
    for line in [
        "map new 90x50",
        "place Foe 9,9",
        "place Hero1 30,9",
        "place Hero2 30,20",
    ] {
        run(&campaign, line).await;
    }
    let fewer = search(&campaign, "--fights 1 --vary Hero --from 1 --to 1").await;
    assert_eq!(fewer.lines, ["remove Hero2"]);
    let more = simulate(&campaign, "--fights 1 --vary Hero --from 5 --to 5").await;
    assert_lacks(&more.tactics, &["not on the map"]);
    assert_eq!(
        more.fair_fight.unwrap().lines,
        [
            "copy Hero2 Hero --count 3",
            "place Hero3 30,20",
            "place Hero4 30,9",
            "place Hero5 30,20"
        ]
    );
    let skilled = "--fights 1 --vary Hero --field marksman,body --from 4 --to 4";
    assert_eq!(
        search(&campaign, skilled).await.lines,
        [
            "set Hero1 marksman 4",
            "set Hero1 body 4",
            "set Hero2 marksman 4",
            "set Hero2 body 4"
        ]
    );
}

#[tokio::test]
async fn a_search_that_makes_no_sense_is_refused() {
    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let campaign = lookalikes(&library, "golden-heroes", GOLDEN_HEROES, 1).await;
    run(&campaign, "add Spare --template thug --benched").await;
    #[rustfmt::skip]
    let refusals = [
        ("--from 1 --to 2", Reason::BadUsage, "nothing to vary"),
        ("--vary Foe --from 1", Reason::BadUsage, "needs a range"),
        ("--field htc --from 1 --to 2", Reason::BadUsage, "whose field"),
        ("--vary Foe --field htc --power flight --from 1 --to 2", Reason::BadUsage, "not both"),
        ("--vary Foe --from 2 --to 1", Reason::BadValue, "no values from 2 up to 1"),
        ("--vary Foe --from 1 --to 1002", Reason::LimitExceeded, "at most 1000 apart"),
        ("--vary Foe --from -2147483648 --to 2147483647", Reason::LimitExceeded, "1000 apart"),
        ("--vary Foe --from 1 --to 2 --fights 10001", Reason::LimitExceeded, "at most 10000 fights"),
        ("--vary Foe --from 100 --to 100", Reason::LimitExceeded, "at most 100 characters"),
        ("--vary Foe --field a,b,c,d,e,f --from 1 --to 2", Reason::LimitExceeded, "at most 5 fields"),
        ("--vary Foe --from -2 --to -1", Reason::BadValue, "number cannot be -2"),
        ("--vary Foe --from 1 --to 2 --chance 100", Reason::BadValue, "chance cannot be 100"),
        ("--vary Foe --from 1 --to 2 --side cats", Reason::UnknownChoice, "no side in this fight"),
        ("--vary Foe --field height --from 1 --to 2", Reason::UnknownChoice, "no field"),
        ("--vary Foe --power flight --from 1 --to 2", Reason::BadValue, "Foe has no powers"),
        ("--vary Spare --from 1 --to 2", Reason::OtherScene, "not in this fight"),
        ("--try \"get Foe {}\" --from 1 --to 2", Reason::BadUsage, "must be a command"),
    ];
    for (flags, reason, words) in refusals {
        let refusal = run_as(&campaign, &Caller::Admin, &format!("simulate {flags}")).await;
        let refusal = refusal.expect_err(flags);
        assert_eq!(refusal.reason, reason, "{flags}: {refusal}");
        assert_has(&refusal.message, &[words]);
    }
    let player = seat_for(&library, &campaign, "Ann", &["Hero1"]).await;
    let refusal = run_as(&campaign, &player, "simulate --vary Foe --from 1 --to 2").await;
    assert_eq!(refusal.unwrap_err().reason, Reason::NotAllowed);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_typed_search_reports_its_progress_and_may_be_abandoned() {
    let shelf = Shelf::new(1);
    let library = shelf.library(256);
    let campaign = lookalikes(&library, "faserip", FASERIP, 1).await;
    let start = async |fights| {
        let search = Some(Search {
            vary: "Foe".to_owned(),
            from: Some(2),
            to: Some(10),
            ..Search::default()
        });
        let request = SimulateRequest {
            fights,
            search,
            ..SimulateRequest::default()
        };
        Box::pin(campaign.simulate(&Caller::Admin, request).await.unwrap())
    };
    let mut endless = start(10_000).await;
    while endless.next().await.unwrap().unwrap().fights_played == 0 {}
    drop(endless);

    // Five of the nine values are surveyed. One halving could follow, but all five are lost causes.
    let pieces: Vec<_> = start(30).await.map(Result::unwrap).collect().await;
    let [first, last] = [&pieces[0], &pieces[pieces.len() - 1]];
    assert_eq!((first.fights_played, first.fights), (0, 6 * 30));
    assert_eq!((last.fights_played, last.fights), (5 * 30, 5 * 30));
}

#[test]
fn the_command_line_and_the_page_both_search() {
    let server = Server::with_game("faserip");
    let cast = format!("add Hero --side heroes {FASERIP}\nadd Foe --side villains {FASERIP}");
    server.script(&cast).ok();
    let line = "simulate --fights 400 --seed 1 --vary Foe --field strength --from 4 --to 30";
    let words = Vec::from_iter(line.split(' '));
    let said = [
        "With Foe's strength at 10",
        "near the 50%",
        "set Foe strength 10",
        "Who wins at 10",
    ];
    assert_has(&server.longbox(&words).ok(), &said);
    assert_eq!(
        server.longbox(&[&words[..], &["--quiet"]].concat()).ok(),
        "10\n"
    );

    let tab = server.tab(ADMIN);
    let cast = tab.get("/t/test/cast").ok();
    let asked = ["vary", "field", "power", "from", "to", "chance", "side"];
    for name in asked {
        let control = format!("#fair-fight [name='p.{name}']");
        assert!(!cast.attributes(&control, "name").is_empty(), "{name}");
    }
    let answers = [
        ("verb", "simulate"),
        ("p.vary", "Foe"),
        ("p.field", "strength"),
        ("p.from", "4"),
        ("p.to", "30"),
        ("p.fights", "400"),
        ("p.seed", "1"),
    ];
    assert_has(&tab.post("/t/test/form", &answers).ok().plain_text(), &said);

    server.script(&format!("add Thug {FASERIP} --count 2")).ok();
    let offered = tab
        .get("/t/test/cast")
        .ok()
        .attributes("#fair-fight [name='p.vary'] option", "value");
    assert_eq!(offered, ["", "Thug", "Hero", "Foe", "Thug1", "Thug2"]);
}
