//! What a command says, where silence or a slip of grammar would mislead.

use crate::harness::*;

const FIGURES: &str = "--ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 40 --htk 40";

#[test]
fn a_side_is_said_to_be_beaten_once_and_whoever_is_hidden_does_not_count() {
    for (game, more, felling) in [
        ("golden-heroes", "--template thug", "--htc 20"),
        ("faserip", "", "999"),
        ("forgotten-futures", "", "K"),
    ] {
        let server = Server::with_game(game);
        let setting = format!(
            "add Hero --side heroes {more}\nadd Goon --count 2 --side villains {more}\n\
             add Lurker --hidden --side villains {more}\nfight start"
        );
        server.script(&setting).ok();
        let verb = if felling == "K" { "wound" } else { "damage" };
        let beats = |name| {
            let told = server.script(&format!("{verb} {name} {felling}")).ok();
            told.contains("beaten: nobody is left standing among the villains")
        };
        assert_eq!(
            ["Goon1", "Goon2", "Lurker"].map(beats),
            [false, true, false]
        );
    }
}

#[test]
fn a_blind_roll_is_told_once_to_each_and_its_total_only_to_the_referee() {
    let server = Server::with_campaign();
    let ann = server.invite(&["Ann"]);
    let own = server.longbox_as(&ann, &["roll", "1d2+7000", "--blind", "--json"]);
    let own = own.ok();
    assert_has(&own, &["for the referee's eyes"]);
    assert!(
        !own.contains("\"outcome\"") && !own.contains("= 700"),
        "{own}"
    );
    let log = server.longbox(&["log"]).ok();
    assert_eq!(log.matches("Ann rolls").count(), 1, "{log}");
}

#[test]
fn a_response_that_cannot_be_afforded_and_a_grapple_that_fails_say_so() {
    let server = Server::with_game("golden-heroes");
    let cast = format!(
        "add Ace --side heroes {FIGURES}\nadd Slow --side villains {FIGURES}\n\
         object add crates --like 3"
    );
    assert_has(
        &server.script(&cast).ok(),
        &["Now in the scene: the crates"],
    );
    // Two hits, and a resisting 6 against a grip of 1.
    let resisted = server.script("grapple Ace Slow --respond resist --dice 15,15,6,1");
    assert_has(&resisted.ok(), &["fails to take hold"]);

    // With 1 Frame a Round, two dodges spend this Round and the next.
    let dodged = "attack Ace Slow --respond dodge,glance --dice 15,1,1,1,1\n";
    let spent = format!("set Slow frames 1\nfight start --dice 9,1\n{dodged}{dodged}");
    server.script(&spent).ok();
    let taken = server.script("attack Ace Slow --respond dodge --dice 15,1,1,1");
    assert_has(&taken.ok(), &["no dodge"]);
}

#[test]
fn waiting_warns_of_whoever_needs_care_first() {
    let server = Server::with_game("forgotten-futures");
    let hurt = "add Fred\nadd Doc --mind 4 --skill first-aid:6\nwound Fred C\nwait 12 months";
    assert_has(
        &server.script(hurt).ok(),
        &["Warning: Fred's critical wound"],
    );
    let tended = server.script("first-aid Doc Fred --dice 1,1\nwait 1 day");
    assert!(!tended.ok().contains("Warning"));

    let server = Server::with_game("golden-heroes");
    let hurt = format!("add Ace {FIGURES}\ndamage Ace --htk 38\nwait 1 week");
    assert_has(
        &server.script(&hurt).ok(),
        &["Warning: rest gives Ace no HTK"],
    );
    let admitted = server.script("hospital Ace\nwait 1 hour");
    assert!(!admitted.ok().contains("Warning"));
}

#[test]
fn an_effects_name_gets_no_verb() {
    for (game, flag) in [("faserip", "--shift"), ("forgotten-futures", "--modifier")] {
        let lines = format!(
            "add Wren\neffect start broken arm --on Wren {flag} -1\neffect end broken arm --on Wren"
        );
        let told = Server::with_game(game).script(&lines).ok();
        assert_has(&told, &["Wren: broken arm (-1", "Wren: broken arm ends"]);
    }
}
