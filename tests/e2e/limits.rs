//! Rates, and what is held in memory.

use std::io::Read;
use std::net::TcpStream;
use std::time::{SystemTime, UNIX_EPOCH};

use longbox_proto::v1::SubscribeRequest;
use tonic::Code;

use crate::harness::*;

#[tokio::test]
async fn a_seat_past_its_rate_is_refused_and_run_waits_but_the_admin_has_none() {
    let mut server = Server::with_cast();
    let (ann, bob) = (server.invite(&["Ann"]), server.invite(&["Bob"]));
    server.restart_with(&["--max-calls", "2", "--max-failed-tokens", "1"]);
    let refused_for = async |token: &str| {
        let api = server.api_as(token);
        for _ in 0..500 {
            if let Err(status) = api.try_line("get revision", "").await
                && status.code() == Code::ResourceExhausted
            {
                return status.message().to_owned();
            }
        }
        String::new()
    };
    assert_has(&refused_for(&ann).await, &["too many calls from this seat"]);
    assert_has(
        &refused_for("lbx_0000000000000000guess").await,
        &["too many wrong tokens"],
    );
    assert_eq!(refused_for(ADMIN).await, "");
    server.longbox_as(&bob, &["roll", "d6"]).ok();
    server.save("script", "roll d6\n".repeat(4));
    server.longbox_as(&ann, &["run", "script"]).ok();
    server.script("expect revision 11").ok();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_seat_has_only_so_many_streams_and_an_idle_campaign_unloads() {
    let mut server = Server::with_cast();
    let ann = server.invite(&["Ann"]);
    server.restart_with(&["--max-streams", "2", "--unload-after", "100ms"]);
    let api = server.api_as(&ann);
    let subscribe = async || api.history().subscribe(SubscribeRequest::default()).await;
    let (mut first, second) = (
        subscribe().await.unwrap().into_inner(),
        subscribe().await.unwrap(),
    );
    assert_eq!(
        subscribe().await.unwrap_err().code(),
        Code::ResourceExhausted
    );
    drop(second);
    wait_until("a stream closes", || {
        server.metric("longbox_streams_open") == 1
    });

    // The other is unloaded, so this one has been passed over.
    server
        .longbox(&["campaign", "new", "idle", "--game", "faserip"])
        .ok();
    wait_until("one unloads", || {
        server.metric("longbox_campaigns_loaded") == 1
    });
    api.run("roll d6").await;
    for _caught_up_and_the_roll in 0..2 {
        first.message().await.unwrap().unwrap();
    }
    drop(first);
    wait_until("both unload", || {
        server.metric("longbox_campaigns_loaded") == 0
    });
    assert_eq!(api.get("revision").await, "6");
}

#[test]
fn connections_and_archives_past_their_limits_are_refused() {
    let mut server = Server::with_cast();
    server.save("archive", server.longbox(&["export"]).ok());
    server.restart_with(&["--max-connections", "3", "--max-archive-mib", "0"]);
    let mut open = Vec::from_iter(
        (0..4).map(|_| TcpStream::connect(server.url.trim_start_matches("http://")).unwrap()),
    );
    let mut refusal = String::new();
    open[3].read_to_string(&mut refusal).unwrap();
    assert_has(&refusal, &["503", "too many connections"]);
    drop(open);
    wait_until("there is room", || server.longbox(&["status"]).code == 0);
    assert_has(
        &server
            .longbox(&["import", "archive", "--name", "copy"])
            .fails(1),
        &["at most 0 MiB"],
    );
}

#[test]
fn a_seat_stores_only_so_much_in_a_day_whatever_is_restarted() {
    // The clock is the real one, and midnight would reset the count.
    let day = || {
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap()
            .as_secs()
            / 86_400
    };
    let mut server = Server::with_cast();
    let (ann, bob) = (server.invite(&["Ann"]), server.invite(&["Bob"]));
    let flags = ["--max-daily-mib", "1"];
    server.restart_with(&flags);
    let roll = ["roll", "1000d100e>1", "--quiet"];
    let refusal = loop {
        let today = day();
        // Each stores a thousand dice, at over 10 bytes a die with its text.
        let refused = (0..=105)
            .map(|_| server.longbox_as(&ann, &roll))
            .find(|ran| ran.code != 0);
        server.restart_with(&flags);
        let again = server.longbox_as(&ann, &["note", "a few bytes"]);
        if day() == today {
            assert_eq!(refused.unwrap().fails(1), again.stderr);
            break again.fails(1);
        }
    };
    assert_has(
        &refusal,
        &["its 1 MiB for today", "midnight UTC", "--max-daily-mib"],
    );
    server.longbox_as(&ann, &["status"]).ok();
    server.longbox_as(&bob, &roll).ok();
    let long_note = format!("note {} --quiet\n", "n".repeat(9000));
    server.script(&long_note.repeat(120)).ok();
    server.restart_with(&["--max-daily-mib", "2"]);
    server.longbox_as(&ann, &["roll", "d6"]).ok();
}
