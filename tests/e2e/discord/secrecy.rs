//! The channel gets only what is public, and users' text stays text.

use super::club::*;
use super::stand_in::DIRECT;
use crate::harness::*;

#[test]
fn secrets_reach_only_their_readers() {
    let club = Club::with_cast();
    let (gina, ann) = (club.person(GINA), club.person(ANN));
    // Even a bot that has been given a side tells the channel none of it.
    club.server
        .longbox(&[
            "seat", "discord", "--side", "villains", "--for", "Gina", "--for", "Ann", "--for", "Bo",
        ])
        .ok();
    gina.lb("set Ironclad htk 47");
    gina.lb("add Lurker --side villains --template thug --hidden");
    gina.lb("scene new Crypt --private");
    assert_has(
        &ann.slash("note", &[("text", "my diary"), ("secret", "true")]),
        &["my diary"],
    );
    gina.slash("whisper", &[("seat", "Ann"), ("text", "the butler")]);
    club.discord.message(DIRECT + ANN, "the butler");
    club.discord.message(DIRECT + GINA, "my diary");
    assert_has(&club.person(BO).slash("sheet", &[]), &["47"]);
    assert_has(&gina.lb("status"), &["Lurker"]);
    assert_lacks(&ann.lb("status"), &["Lurker", "47"]);

    gina.lb("fight start --dice 8,3");
    club.discord.message(CHANNEL, "**Stalker**'s turn");
    club.catch_up();
    let secrets = ["47", "Lurker", "Crypt", "my diary", "the butler"];
    assert_lacks(&club.discord.transcript(CHANNEL), &secrets);
    assert_lacks(&club.discord.transcript(DIRECT + BO), &secrets[1..]);

    let link = [("campaign", "test"), ("scene", "Crypt")];
    assert_has(
        &club.person_in(GINA, 101).slash("longbox link", &link),
        &["no scene"],
    );
}

#[test]
fn nobodys_text_mentions_anyone_or_becomes_markup() {
    let club = Club::open("golden-heroes");
    let gina = club.person(GINA);
    let name = "**x** <@12> @everyone ```";
    gina.lb(&format!("add \"{name}\" --side heroes --template thug"));
    gina.lb("add Foe --side villains --template thug");
    gina.slash(
        "say",
        &[(
            "text",
            "@here <@&5> [click](http://a.example)\n# Big\n-# 99",
        )],
    );
    gina.lb("fight start --dice 8,3");
    let call = club.discord.message(CHANNEL, "'s turn in round");
    assert_eq!(call.notified, [GINA]);
    assert_has(
        &call.content,
        &["**\\*\\*x\\*\\* \\<@\u{200B}12\\> @\u{200B}everyone \\`\\`\\`**"],
    );

    let told = club.discord.transcript(CHANNEL) + &gina.lb("sheet \"<@12> @here\"");
    assert_lacks(
        &told,
        &[
            "@everyone",
            "@here",
            "<@12>",
            "<@&",
            "[click](",
            "\n# Big",
            "\n-# 99",
        ],
    );
    assert_eq!(
        club.discord
            .message(CHANNEL, "Tracker")
            .content
            .matches("```")
            .count(),
        2
    );
}
