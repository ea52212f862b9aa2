//! The server behind the real nginx and Caddy.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use longbox_proto::v1::RunLineRequest;
use prost::Message;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::certificates::api_at;
use crate::front::Front;
use crate::front::Program::{self, Caddy, Nginx};
use crate::harness::*;

/// As the files in `deploy` say to start the server.
const FLAGS: [&str; 4] = [
    "--public-url",
    "https://club.example",
    "--trusted-proxy",
    "127.0.0.1",
];

fn behind(program: Program) -> (Server, Front) {
    let mut server = Server::with_cast();
    server.restart_with(&FLAGS);
    let front = Front::before(&server, program);
    (server, front)
}

/// A request from the admin's page.
fn from_page(front: &Front, path: &str) -> Command {
    let mut curl = front.curl(path);
    curl.args(["--fail-with-body", "--header", "x-longbox-page: 1"]);
    curl.args(["--cookie", &format!("longbox={ADMIN}")]);
    curl
}

/// The reply, with its headers, to a line sent by gRPC-Web.
fn grpc_web(mut curl: Command, line: &str) -> String {
    let request = RunLineRequest {
        line: line.to_owned(),
        ..RunLineRequest::default()
    };
    let mut framed = Vec::from([0, 0, 0, 0, request.encoded_len() as u8]);
    framed.extend(request.encode_to_vec());
    let body = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&body, framed).unwrap();
    curl.args([
        "--include",
        "--header",
        "content-type: application/grpc-web+proto",
    ]);
    curl.args(["--header", &format!("authorization: Bearer {ADMIN}")]);
    curl.args(["--data-binary", &format!("@{}", body.path().display())]);
    String::from_utf8_lossy(&curl.output().unwrap().stdout).into_owned()
}

const RUN_LINE: &str = "/longbox.v1.TableService/RunLine";

#[tokio::test(flavor = "multi_thread")]
async fn one_host_name_carries_grpc_with_its_streams_and_errors() {
    for program in [Nginx, Caddy] {
        let (mut server, front) = behind(program);
        let api = api_at(&server, &front.url, &front.certificate());
        let mut feed = api.subscribe(4).await;
        front.longbox(&server, &["roll", "d6"]).ok();
        assert_eq!(revisions(&feed.through(5).await), [5]);
        assert_eq!(api.refusal("roll nothing").await, "BAD_NOTATION");
        server.save("script", "expect revision 5\nexpect revision 5");
        front.longbox(&server, &["run", "script"]).ok();
        // A stream that failed would be opened again for the second line.
        let streams = "longbox_calls_total{method=\"SubmitStream\",code=\"Ok\"}";
        assert_eq!(server.metric(streams), 1, "{program:?}");
        let mut health = HealthClient::new(api.channel.clone());
        health.check(HealthCheckRequest::default()).await.unwrap();

        for protocol in ["--http1.1", "--http2"] {
            let mut curl = front.curl(RUN_LINE);
            curl.arg(protocol);
            assert_has(
                &grpc_web(curl, "sheet Stalker"),
                &["Stalker", "grpc-status:0"],
            );
        }
        assert!(server.stop("TERM").success());
        assert_eq!(reason(&feed.end().await), "SHUTTING_DOWN", "{program:?}");
    }
}

#[test]
fn the_page_and_its_stream_are_carried() {
    for (program, protocol) in [Nginx, Caddy]
        .into_iter()
        .flat_map(|program| [(program, "--http1.1"), (program, "--http2")])
    {
        let (server, front) = behind(program);
        let page = Ran::from(from_page(&front, "/t/test").arg(protocol), b"").ok();
        assert_has(&page, &["Stalker"]);

        let mut follow = from_page(&front, "/t/test/live?after=4");
        let mut stream = follow.arg(protocol).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(stream.stdout.take().unwrap()).lines();
        // The stream is still open, so nothing that a proxy held back would come.
        assert!(lines.any(|line| line.unwrap() == "event: beat"));
        server.longbox(&["note", "marker"]).ok();
        assert!(lines.any(|line| line.unwrap().contains("marker")));
        stream.kill().unwrap();
        stream.wait().unwrap();
    }
}

#[test]
fn large_uploads_pass_from_the_command_line_and_the_page() {
    for program in [Nginx, Caddy] {
        let (server, front) = behind(program);
        server.save("large.png", png_of_size(5 << 20));
        front
            .longbox(&server, &["portrait", "set", "Stalker", "large.png"])
            .ok();
        let archive = front.longbox(&server, &["export"]).ok();
        assert!(archive.len() > 5 << 20);
        server.save("archive", &archive);
        front
            .longbox(&server, &["import", "archive", "--name", "typed"])
            .ok();
        // A refusal that comes while the file is still being sent.
        let again = front.longbox(&server, &["import", "archive", "--name", "typed"]);
        assert_has(&again.fails(1), &["typed", "already"]);

        for (name, protocol) in [("one", "--http1.1"), ("two", "--http2")] {
            let query = format!("campaign={name}&id={name}&size={}", archive.len());
            let mut import = from_page(&front, &format!("/campaigns/import?{query}"));
            import.args([protocol, "--data-binary", "@-"]);
            Ran::from(&mut import, archive.as_bytes()).ok();
            let revision = server.longbox(&["get", "revision", "--campaign", name]);
            assert!(revision.ok().trim().parse::<u64>().unwrap() >= 5);
        }
    }
}

#[test]
fn each_caller_has_their_own_address_and_cannot_choose_another() {
    for program in [Nginx, Caddy] {
        let mut server = Server::with_cast();
        server.restart_with(&[&FLAGS[..], &["--max-failed-tokens", "1"]].concat());
        let front = Front::before(&server, program);
        let from = |address: &str, path: &str| {
            let mut curl = front.curl(path);
            curl.args(["--interface", address]);
            curl.args(["--header", "x-forwarded-for: 127.0.0.9"]);
            curl
        };
        grpc_web(from("127.0.0.2", RUN_LINE), "status");
        assert_has(&server.log(), &["address=127.0.0.2"]);
        assert_lacks(&server.log(), &["127.0.0.9"]);

        let is_limited = |address: &str| {
            let mut wrong_token = from(address, "/t/test");
            wrong_token.args(["--include", "--cookie", "longbox=lbx_0000000000000000wrong"]);
            Ran::from(&mut wrong_token, b"")
                .ok()
                .starts_with("HTTP/2 429")
        };
        assert!((0..500).any(|_| is_limited("127.0.0.2")));
        assert!(!is_limited("127.0.0.3"));
    }
}

#[test]
fn the_command_line_says_when_a_proxy_answers_for_a_stopped_server() {
    for (program, name) in [(Nginx, "A proxy (nginx"), (Caddy, "A proxy (Caddy)")] {
        let (mut server, front) = behind(program);
        server.kill();
        assert_has(
            &front.longbox(&server, &["campaign", "list"]).fails(3),
            &[name, "502 Bad Gateway", "cannot reach longbox-server"],
        );
    }
}

#[test]
fn the_command_line_says_what_a_proxy_has_wrong() {
    let server = Server::with_cast();
    server.save("large.png", png_of_size(2 << 20));
    let (list, upload) = ("campaign list", "portrait set Stalker large.png");
    let grpc = "grpc_pass grpc://longbox;";
    for (program, change, line, told) in [
        (Nginx, (" http2;", ";"), list, ["HTTP/2", "A proxy must"]),
        (
            Nginx,
            (grpc, "proxy_pass http://longbox;"),
            list,
            ["400", "grpc_pass"],
        ),
        (
            Nginx,
            (grpc, "return 200 Welcome;"),
            list,
            ["200 OK", "Check the address"],
        ),
        (
            Nginx,
            (grpc, "return 301 /moved;"),
            list,
            ["301", "redirects"],
        ),
        (
            Nginx,
            (grpc, "deny all;"),
            list,
            ["403", "refuses this caller"],
        ),
        (
            Nginx,
            ("client_max_body_size 0;", ""),
            upload,
            ["413", "client_max_body_size"],
        ),
        (Caddy, ("h2c://", ""), list, ["400", "h2c://"]),
    ] {
        let front = Front::altered(&server, program, &[change]);
        let error = front.longbox(&server, &Vec::from_iter(line.split(' ')));
        assert_has(&error.fails(3), &told);
    }
}
