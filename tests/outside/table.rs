//! The web table, in two browsers.

use fantoccini::key::Key;

use crate::browser::{Browser, revision};
use crate::harness::*;

const ODD_NAME: &str = "<script>window.hacked='yes'</script>";

fn link(server: &Server, seat: &[&str]) -> String {
    let invitation = server.longbox(&[&["invite"], seat].concat()).ok();
    assert!(invitation.contains('█'), "{invitation}");
    invitation
        .split_whitespace()
        .find(|word| word.contains("/#"))
        .unwrap()
        .to_owned()
}

#[tokio::test]
async fn a_referee_and_a_player_fight_a_round_by_clicking() {
    let mut server = Server::with_campaign();
    // Hardy enough to last the Round, and the villain skilled enough to miss only on a 1.
    let figures = "--ego 9 --strength 9 --dexterity 12 --vigour 9 --htc 900 --htk 900";
    server
        .script(&format!(
            "add Stalker {figures}\nadd Brute --side villains {figures} --wc 10"
        ))
        .ok();
    server
        .script(&format!(
            "add Lurker --template thug --hidden\nadd \"{ODD_NAME}\" --template thug --side heroes"
        ))
        .ok();
    let referee = Browser::open(&link(&server, &["Gwen", "--referee"])).await;
    let player = Browser::open(&link(&server, &["Ann", "--plays", "Stalker"])).await;
    assert_eq!(
        player.page.current_url().await.unwrap().as_str(),
        format!("{}/t/test?seat=2", server.url)
    );
    referee.shows(".order", "Lurker").await;
    player.shows(".order", ODD_NAME).await;

    // The server's dice may miss, or roll a critical, so a try that opens no dodge is taken back.
    referee.press("#line", "fight start --dice 1,10\n").await;
    referee.shows("#actor-title", "Brute can").await;
    loop {
        let next = revision(&server) + 1;
        referee.reaches(next - 1).await;
        referee
            .click("[data-key='attack Brute TARGET --with fist'] summary")
            .await;
        referee
            .click("[data-line='attack Brute Stalker --with fist']")
            .await;
        player
            .shows(&format!("#r{next}"), "Brute punches Stalker")
            .await;
        if server
            .longbox(&["options", "Stalker"])
            .ok()
            .contains("dodge Stalker")
        {
            break;
        }
        referee.reaches(next).await;
        referee.click("[data-line='undo --action']").await;
        player
            .shows(&format!("#r{next}.undone"), "Brute punches")
            .await;
        referee
            .shows(&format!("#r{next}.undone"), "Brute punches")
            .await;
        referee.page.refresh().await.unwrap();
    }
    let answer = format!("#r{}", revision(&server) + 1);
    player.click(".prompt [data-line^='dodge']").await;
    player.shows(&answer, "dodge").await;
    referee.shows(&answer, "dodge").await;

    // The rest of the Round: the player passes or takes what comes, and the referee moves things on.
    while server.longbox(&["get", "round"]).ok().trim() == "1" {
        let next = format!("#r{}", revision(&server) + 1);
        referee.reaches(revision(&server)).await;
        player.reaches(revision(&server)).await;
        let status = server.longbox(&["status", "--json"]).ok();
        if status.contains("\"prompts\"") {
            referee.click(".prompt .deeds > button:last-of-type").await;
        } else if server.longbox(&["get", "turn"]).ok().contains("Stalker") {
            player.click("[data-line='pass Stalker']").await;
        } else {
            referee.click("[data-line='next']").await;
        }
        player.shows(&next, "").await;
        referee.shows(&next, "").await;
    }
    player.shows(".round h2", "Round 2").await;

    // What lands while the server is out of reach arrives once, with nothing missed.
    server.restart_in_place();
    server
        .script("note one --public\nnote two --public\nundo")
        .ok();
    let head = revision(&server);
    player.shows(&format!("#r{}.undone", head - 1), "two").await;
    let entries = player
        .run(
            "return [...document.querySelectorAll('.entry')].map(it => it.dataset.revision).join()",
        )
        .await;
    // Lurker's arrival, at 4, has nothing in it for a player, so the scene's feed opened without it.
    let told = (1..=head).rev().filter(|&revision| revision != 4);
    assert_eq!(
        entries,
        Vec::from_iter(told.map(|n| n.to_string())).join(",")
    );

    player
        .press("#moment", &format!("{}{}", Key::Home, Key::Right))
        .await;
    player.shows("#when", "#2").await;
    player
        .shows("#panes[data-revision='2'] .round h2", "No fight")
        .await;
    player.click("#now").await;
    player.shows(".round h2", "Round 2").await;

    let received = player
        .run("return received.join() + document.documentElement.outerHTML")
        .await;
    assert!(received.matches("Brute punches").count() > 1 && !received.contains("Lurker"));
    assert_eq!(player.run("return window.hacked ?? 'no'").await, "no");

    let htc = server.longbox(&["get", "Stalker", "htc"]).ok();
    let caption = format!(
        "HTC is {} Its course since the last fight began",
        htc.trim()
    );
    player.click(".order a[href*='/sheet/1?']").await;
    player.shows(".chart figcaption", &caption).await;
    server.longbox(&["revoke", "Gwen"]).ok();
    referee.shows(".refusal", "revoked").await;
}

#[tokio::test]
async fn the_chart_of_dups_has_every_change_whatever_else_is_logged() {
    let server = Server::with_cast();
    let scenario = format!(
        "scenario start Heist\n{}scenario end --value 1 --succeeded all --dups-used 2\nallocate Stalker 5 --to patrolling\n",
        "roll d6\n".repeat(117)
    );
    server.script(&scenario.repeat(5)).ok();
    let browser = Browser::open(&link(&server, &["Ann", "--plays", "Stalker"])).await;
    browser.click(".order a[href*='/sheet/1?']").await;
    // A week pays 7 DUPs (GH-CAMP-01), the scenario takes 2, and the rest are spent.
    let course = format!("0{}", ", then 7, then 5, then 0".repeat(5));
    browser
        .shows(&format!("svg[aria-label='{course}']"), "")
        .await;

    // The open sheet follows: one more payment, and nothing for the note.
    server.script("note tea\nweek").ok();
    let longer = format!("svg[aria-label='{course}, then 7']");
    browser.shows(&longer, "").await;
}

#[tokio::test]
async fn why_says_what_it_explains_and_the_cause_of_each_change() {
    let server = Server::with_game("faserip");
    server
        .script("add Wren --fighting 30 --agility 30 --strength 30 --endurance 30\ndamage Wren 30\nwait 1 day")
        .ok();
    let browser = Browser::open(&link(&server, &["Gwen", "--referee"])).await;
    browser.send("why Wren health").await;
    // Health is the sum of those four abilities, and a day restores the Endurance number.
    browser.shows("#reply h2", "Wren's health is 120").await;
    let latest = "#reply li:first-child";
    browser.shows(latest, "From 90 to 120").await;
    browser
        .shows(&format!("{latest} .faint"), "(30 a day)")
        .await;
}
