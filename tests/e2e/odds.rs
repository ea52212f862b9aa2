//! The chances of dice, attacks and answers.

use longbox_campaign::{Caller, Campaign};
use longbox_proto::v1::run_line_response::Reply;
use longbox_proto::v1::{Estimate, NamedEstimate, Prospect};

use crate::harness::*;

const EXPLORERS: [&str; 2] = [
    "add Janet --body 3 --mind 4 --soul 4 --skill marksman:6 --weapon big-rifle --bonus 2",
    "add Lion --body 8",
];
const BRAWLERS: [&str; 2] = [
    "add Wren --ranks ex,gd,in,rm,gd,ty,gd",
    "add Brick --ranks ty,pr,gd,gd,pr,pr,pr --armour natural:good",
];

async fn table(shelf: &Shelf, game: &str, lines: &[&str]) -> Campaign {
    let campaign = create_of(&shelf.library(8), game, game).await;
    for line in lines {
        run(&campaign, line).await;
    }
    campaign
}

async fn prospects(campaign: &Campaign, line: &str) -> Vec<Prospect> {
    match run(campaign, &format!("odds {line}")).await.reply {
        Some(Reply::Prospects(all)) => all.prospects,
        other => panic!("{other:?}"),
    }
}

fn named(list: &[NamedEstimate], name: &str) -> Estimate {
    list.iter()
        .find(|found| found.name == name)
        .and_then(|found| found.estimate.clone())
        .unwrap_or_default()
}

#[test]
fn dice_get_a_chart_exact_fractions_and_a_prompt_refusal() {
    let server = Server::with_campaign();
    let quiet = |words: &[&str]| server.longbox(&[&["odds", "--quiet"], words].concat()).ok();
    assert_eq!(quiet(&["2d6", "--at-least", "10"]), "1/6\n");
    assert_eq!(quiet(&["d6", "+", "1"]), "9/2\n");
    let chart = server.longbox(&["odds", "2d6", "--at-least", "10"]).ok();
    assert!(
        chart.contains("████████████████████████  16.7% (1/6)")
            && chart.contains("Mean 7; at least 10: 16.7% (1/6)"),
        "{chart}"
    );
    assert!(server.longbox(&["odds", "60d6"]).ok().contains("Mean 210"));
    assert!(
        server
            .longbox(&["odds", "d6!-d6!"])
            .ok()
            .contains("sampled")
    );
    assert!(
        server
            .longbox(&["odds", "1000d1000"])
            .fails(1)
            .contains("at most 10000 different totals")
    );
    server.script("refuse --reason NO_SUCH_PROMPT odds\nrefuse --reason BAD_USAGE odds status\nrefuse --reason BAD_USAGE odds odds d6\nrefuse --reason BAD_USAGE odds undo\nexpect revision 1").ok();
}

/// GH-STRIKE-01, FF-TASK-01, FA-FEAT-01
#[tokio::test(flavor = "multi_thread")]
async fn exact_chances_are_the_books() {
    let shelf = Shelf::new(1);
    // 18 - WC 2 - DC 12 - Dexterity 3 is 1, and a 1 always misses.
    let heroes = table(&shelf, "golden-heroes", &CAST).await;
    assert_eq!(
        run(&heroes, "odds attack Stalker Thug1 --with fist")
            .await
            .outcome,
        "19/20"
    );
    // With the strike given: 2d6 + 2 HTC, and 1d6-6 HTK is never any.
    let blow = &prospects(&heroes, "attack Stalker Thug1 --with fist --dice 14").await[0].risks[0];
    assert_eq!(
        (
            named(&blow.losses, "HTC").fraction.as_str(),
            blow.losses.len()
        ),
        ("9", 1)
    );

    // 6 against 6 needs 7 or less on 2D6, and each of her two points adds one.
    let explorers = table(&shelf, "forgotten-futures", &EXPLORERS).await;
    run(&explorers, "fight start").await;
    let shots = prospects(&explorers, "attack Janet Lion").await;
    let chances = Vec::from_iter(shots.iter().map(|shot| {
        (
            shot.choice.as_str(),
            named(&shot.outcomes, "success").fraction,
        )
    }));
    assert_eq!(
        chances,
        [
            ("", "7/12".to_owned()),
            ("1 bonus point", "13/18".to_owned()),
            ("2 bonus points", "5/6".to_owned())
        ]
    );

    // Excellent is Yellow from 71 and Red from 95.
    let brawlers = table(&shelf, "faserip", &BRAWLERS).await;
    let feat = &prospects(&brawlers, "feat Wren fighting").await[0];
    assert_eq!(
        [
            named(&feat.outcomes, "yellow").fraction,
            named(&feat.outcomes, "red").fraction
        ],
        ["6/25", "3/50"]
    );
}

/// The attack is made for real, with the campaign's dice, and taken back each time.
async fn assert_odds_come_true(
    game: &str,
    cast: &[&str],
    attack: &str,
    response: &str,
    track: &str,
) {
    const TIMES: u32 = 400;
    let shelf = Shelf::new(2);
    let campaign = table(&shelf, game, cast).await;
    let target = attack.split(' ').nth(2).unwrap();
    let figure = async || {
        campaign
            .sheet(&Caller::Admin, target, None)
            .await
            .unwrap()
            .figure
            .unwrap()
    };
    let left = async || {
        figure()
            .await
            .tracks
            .iter()
            .find(|found| found.label == track)
            .unwrap()
            .current
    };
    let all = prospects(&campaign, attack).await;
    let prospect = all.iter().find(|found| found.choice == response).unwrap();
    let risk = prospect
        .risks
        .iter()
        .find(|risk| risk.character_name == target)
        .unwrap();

    let (full, mut losses, mut conditions) = (left().await, Vec::new(), Vec::new());
    for _ in 0..TIMES {
        run(&campaign, attack).await;
        while let Some(prompt) = campaign
            .table(&Caller::Admin, None)
            .await
            .unwrap()
            .prompts
            .first()
        {
            let offers = |name: &&str| prompt.options.iter().any(|option| option.name == *name);
            let option = [response, "glance", "keep"]
                .into_iter()
                .find(offers)
                .unwrap_or(&prompt.options[0].name);
            run(&campaign, &format!("{option} --prompt {}", prompt.id)).await;
        }
        losses.push(f64::from(full - left().await));
        conditions.extend(
            figure()
                .await
                .conditions
                .into_iter()
                .map(|found| found.name),
        );
        run(&campaign, "undo --action").await;
    }
    // Four standard errors, and a little for the odds' own sampling.
    let assert_near = |seen: f64, said: &Estimate, variance: f64| {
        let slack = 4.0 * (variance / f64::from(TIMES)).sqrt() + said.high - said.low + 0.005;
        assert!(
            (seen - said.value).abs() <= slack,
            "{attack}: saw {seen}, and was told {said:?}"
        );
    };
    let mean = losses.iter().sum::<f64>() / f64::from(TIMES);
    assert!(mean > 0.0);
    assert_near(
        mean,
        &named(&risk.losses, track),
        losses.iter().map(|loss| (loss - mean).powi(2)).sum::<f64>() / f64::from(TIMES),
    );
    for name in conditions
        .iter()
        .chain(risk.conditions.iter().map(|found| &found.name))
    {
        let said = named(&risk.conditions, name);
        assert_near(
            conditions.iter().filter(|seen| *seen == name).count() as f64 / f64::from(TIMES),
            &said,
            said.value * (1.0 - said.value),
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn golden_heroes_odds_agree_with_play() {
    assert_odds_come_true(
        "golden-heroes",
        &CAST,
        "attack Ironclad Stalker --with fist",
        "dodge",
        "HTC",
    )
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn forgotten_futures_odds_agree_with_play() {
    assert_odds_come_true(
        "forgotten-futures",
        &EXPLORERS,
        "attack Janet Lion",
        "",
        "Boxes",
    )
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn faserip_odds_agree_with_play() {
    assert_odds_come_true(
        "faserip",
        &BRAWLERS,
        "attack Wren Brick --with fighting",
        "fighting",
        "Health",
    )
    .await;
}

#[test]
fn a_prompt_has_odds_for_each_option_and_a_player_learns_no_secret() {
    let server = Server::with_cast();
    let player = server.invite(&["Ann", "--plays", "Stalker"]);
    server
        .script(
            "add Lurker --template thug --hidden\nattack Ironclad Stalker --with fist --dice 15",
        )
        .ok();
    let before = server.longbox(&["export"]).ok();
    let odds = server.longbox(&["odds"]).ok();
    for option in [
        "dodge · exact",
        "parry · ",
        "take · exact",
        "Stalker loses on average: HTC",
    ] {
        assert!(odds.contains(option), "{odds}");
    }
    let ask = |line: &str| server.longbox_as(&player, &Vec::from_iter(line.split(' ')));
    assert!(ask("odds").fails(1).contains("cannot see"));
    assert!(
        ask("odds attack Stalker Thug1")
            .fails(1)
            .contains("cannot see")
    );
    assert!(
        ask("odds attack Stalker Lurker")
            .fails(1)
            .contains("no character")
    );
    assert!(
        ask("odds attack Thug1 Stalker")
            .fails(1)
            .contains("do not play")
    );
    assert_eq!(server.longbox(&["export"]).ok(), before);
    server.script("setting open-table on").ok();
    assert_eq!(ask("odds").ok(), odds);
    // A hidden namesake must not show by spoiling a prefix.
    server
        .script("take Stalker\nsetting player-dice on\nadd Stalwart --template thug --hidden")
        .ok();
    ask("odds attack Stal Thug1 --dice 2").ok();
}
