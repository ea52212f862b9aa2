//! Seats that the admin lets make campaigns.

use longbox_proto::v1::*;

use crate::harness::*;

/// Ann's token. She plays Stalker in `test`, and may have two campaigns of 1 MiB.
fn ann(server: &Server) -> String {
    let token = server.invite(&["Ann", "--plays", "Stalker"]);
    assert_has(
        &new(server, &token, "early").fails(1),
        &["Only the server's admin", "`organiser NAME`"],
    );
    server
        .script("organiser Ann --campaigns 2 --storage-mib 1")
        .ok();
    token
}

fn new(server: &Server, token: &str, name: &str) -> Ran {
    server.longbox_as(token, &["campaign", "new", name, "--game", "faserip"])
}

fn at(server: &Server, token: &str, campaign: &str, words: &[&str]) -> Ran {
    server.longbox_as(token, &[&["--campaign", campaign], words].concat())
}

#[test]
fn an_organiser_referees_what_they_make_and_nothing_else() {
    let mut server = Server::with_cast();
    let (ann, gina) = (ann(&server), server.invite(&["Gina", "--referee"]));
    new(&server, ADMIN, "theirs").ok();
    new(&server, &ann, "mine").ok();
    server.restart();
    at(&server, &ann, "mine", &["add", "Wren"]).ok();
    at(&server, &ann, "mine", &["invite", "Bob", "--plays", "Wren"]).ok();
    at(&server, &ann, "mine", &["campaign", "fork", "what-if"]).ok();
    at(&server, &ann, "what-if", &["remove", "Wren"]).ok();
    assert_eq!(
        server
            .longbox_as(&ann, &["campaign", "list", "--quiet"])
            .ok(),
        "test\nmine\nwhat-if\n"
    );

    for (token, campaign, words, why) in [
        (
            &ann,
            "theirs",
            &["status"][..],
            "the campaigns that you have made",
        ),
        (
            &ann,
            "test",
            &["campaign", "fork", "secrets"],
            "Only a referee can fork",
        ),
        (
            &ann,
            "test",
            &["campaign", "retire", "test"],
            "the organiser who made it",
        ),
        (
            &ann,
            "test",
            &["campaign", "delete", "test"],
            "that you did not make",
        ),
        (
            &ann,
            "mine",
            &["organiser", "Ann", "--storage-mib", "99"],
            "Only the server's admin",
        ),
        (
            &ann,
            "mine",
            &["backup", "all.backup"],
            "Only the server's admin",
        ),
        (&gina, "mine", &["status"], "alone"),
        (
            &gina,
            "test",
            &["invite", "Ann", "--renew"],
            "only the server's admin can renew",
        ),
    ] {
        assert_has(&at(&server, token, campaign, words).fails(1), &[why]);
    }
    for campaign in ["test", "mine", "what-if"] {
        at(&server, ADMIN, campaign, &["audit"]).ok();
    }

    // The admin's fork is the admin's, and her access ends with her seat at home.
    at(&server, ADMIN, "mine", &["campaign", "fork", "kept"]).ok();
    assert_has(
        &at(&server, &ann, "kept", &["status"]).fails(1),
        &["that you have made"],
    );
    at(&server, ADMIN, "test", &["revoke", "Ann"]).ok();
    assert_has(
        &at(&server, &ann, "mine", &["status"]).fails(1),
        &["revoked"],
    );
}

#[tokio::test]
async fn the_quota_holds_when_requests_race_and_a_retry_or_a_deletion_costs_none() {
    let server = Server::with_cast();
    let ann = ann(&server);
    let once = [
        "campaign",
        "new",
        "one",
        "--game",
        "faserip",
        "--request-id",
        "once",
    ];
    server.longbox_as(&ann, &once).ok();
    let api = server.api_as(&ann);
    let create = async |name: &str| {
        let (name, game) = (name.to_owned(), "faserip".to_owned());
        let request = CreateCampaignRequest {
            name,
            game,
            request_id: String::new(),
        };
        api.campaigns().create_campaign(request).await.is_ok()
    };
    let (two, three) = tokio::join!(create("two"), create("three"));
    assert!(two != three);
    assert_has(
        &new(&server, &ann, "four").fails(1),
        &["You may have 2 campaigns, and have 2."],
    );
    server.longbox_as(&ann, &once).ok();

    server.longbox_as(&ann, &["campaign", "retire", "one"]).ok();
    server.longbox_as(&ann, &["campaign", "delete", "one"]).ok();
    new(&server, &ann, "four").ok();

    let forged = Command {
        action: Some(CountCampaign { id: "1".to_owned() }.into()),
        ..Command::default()
    };
    let request = SubmitRequest {
        command: Some(forged),
        ..SubmitRequest::default()
    };
    assert_has(
        api.table().submit(request).await.unwrap_err().message(),
        &["cannot be submitted"],
    );
}

#[test]
fn a_full_campaign_takes_no_more_until_the_admin_gives_it_room() {
    let server = Server::with_cast();
    let ann = ann(&server);
    new(&server, &ann, "mine").ok();
    server.save("big.png", png_of_size(2 << 20));
    at(&server, &ann, "mine", &["add", "Wren"]).ok();
    let refused = at(
        &server,
        &ann,
        "mine",
        &["portrait", "set", "Wren", "big.png"],
    );
    assert_has(&refused.fails(1), &["would fill the 1 MiB"]);
    // A note is stored in its line, its command, its event and its text.
    server.save(
        "notes.lb",
        format!("note {}\n", "x".repeat(9000)).repeat(40),
    );
    for words in [&["run", "notes.lb"][..], &["campaign", "fork", "more"]] {
        assert_has(
            &at(&server, &ann, "mine", words).fails(1),
            &["has stored the 1 MiB"],
        );
    }
    at(&server, &ann, "mine", &["status"]).ok();
    at(
        &server,
        ADMIN,
        "mine",
        &["organiser", "Ann", "--storage-mib", "2"],
    )
    .ok();
    at(&server, &ann, "mine", &["roll", "d6"]).ok();
}

#[test]
fn an_organiser_makes_and_deletes_a_campaign_on_the_page() {
    let server = Server::with_cast();
    let ann = ann(&server);
    let tab = server.tab(&ann);
    assert_has(&tab.get("/t/test").plain_text(), &["Your campaigns"]);
    let ask = |deed, more: &[(&str, &str)]| {
        tab.post(
            "/t/test/campaigns",
            &[&[("deed", deed), ("id", deed)], more].concat(),
        )
    };
    let made = ask("make", &[("name", "<Mine>"), ("game", "faserip")]).ok();
    assert_has(
        &made.head,
        &["Path=/t/%3CMine%3E", &ann, "/t/%3CMine%3E/people?seat=1"],
    );
    assert_has(&tab.get("/t/%3CMine%3E/people").ok().plain_text(), &["Ann"]);
    assert_has(
        &tab.get("/t/test/campaigns").plain_text(),
        &["1 of 2 campaigns", "<Mine>"],
    );
    let mine = [("campaign", "<Mine>")];
    ask("delete", &mine).refused(400, &["Only a retired campaign"]);
    ask("retire", &mine).ok();
    ask("delete", &mine).ok();
    assert_has(
        &tab.get("/t/test/campaigns").plain_text(),
        &["0 of 2 campaigns"],
    );
    server
        .tab(ADMIN)
        .get("/t/test/campaigns")
        .refused(403, &["does not make campaigns"]);
}

#[tokio::test]
async fn renewing_an_organisers_token_ends_the_old_ones_streams_in_their_campaigns() {
    let server = Server::with_cast();
    let ann = ann(&server);
    new(&server, &ann, "mine").ok();
    let mut feed = server.api_as(&ann).in_campaign("mine").subscribe(1).await;
    feed.backlog().await;
    at(&server, ADMIN, "test", &["invite", "Ann", "--renew"]).ok();
    at(&server, ADMIN, "mine", &["roll", "d6"]).ok();
    assert_eq!(reason(&feed.item().await.unwrap_err()), "BAD_TOKEN");
}

#[test]
fn a_quota_changes_a_figure_at_a_time_and_only_the_admin_unseats_a_campaigns_maker() {
    let server = Server::with_cast();
    let ann = ann(&server);
    for (flag, told) in [
        (
            "--campaigns=5",
            "5 campaigns, and a new one may store 1 MiB",
        ),
        (
            "--storage-mib=9",
            "5 campaigns, and a new one may store 9 MiB",
        ),
    ] {
        assert_has(&server.longbox(&["organiser", "Ann", flag]).ok(), &[told]);
    }
    new(&server, &ann, "mine").ok();
    let dee = at(
        &server,
        &ann,
        "mine",
        &["invite", "Dee", "--referee", "--quiet"],
    )
    .ok();
    for token in [&ann, dee.trim()] {
        let refused = at(&server, token, "mine", &["revoke", "Ann"]).fails(1);
        assert_has(&refused, &["only the server's admin can revoke"]);
    }
    at(&server, &ann, "mine", &["invite", "Dee2"]).ok();
    at(&server, &ann, "mine", &["revoke", "Dee"]).ok();
    let again = at(&server, &ann, "mine", &["revoke", "Dee"]).fails(1);
    assert_has(&again, &["There is no seat"]);
    at(&server, ADMIN, "mine", &["revoke", "Ann"]).ok();
}

#[test]
fn joining_another_table_gives_back_the_invitation_that_it_replaces() {
    let server = Server::with_cast();
    let ann = ann(&server);
    new(&server, ADMIN, "other").ok();
    let guest = at(&server, ADMIN, "other", &["invite", "Ann", "--quiet"]).ok();
    assert_lacks(&server.longbox(&["join", &ann]).stderr, &["replaces"]);
    let joined = server.longbox(&["join", guest.trim()]);
    assert_has(&joined.stderr, &[&format!("longbox join {ann}@")]);
}
