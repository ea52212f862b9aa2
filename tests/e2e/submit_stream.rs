//! `SubmitStream` keeps all that a call for each command promises.

use longbox_client::Client;
use longbox_proto::v1::submit_stream_request::Request;
use longbox_proto::v1::submit_stream_response::Response;
use longbox_proto::v1::*;
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Code, Status, Streaming};

use crate::harness::*;

struct Stream {
    requests: mpsc::UnboundedSender<SubmitStreamRequest>,
    answers: Streaming<SubmitStreamResponse>,
}

impl Stream {
    async fn open(api: &Api) -> Result<Self, Status> {
        let (requests, outgoing) = mpsc::unbounded_channel();
        let outgoing = UnboundedReceiverStream::new(outgoing);
        let answers = api.table().submit_stream(outgoing).await?.into_inner();
        Ok(Self { requests, answers })
    }

    fn send(&self, request: Request) {
        let request = Some(request);
        self.requests.send(SubmitStreamRequest { request }).unwrap();
    }

    async fn answer(&mut self) -> Response {
        let answer = self.answers.message().await.unwrap();
        answer.unwrap().response.unwrap()
    }

    /// The next answer, as an error's reason, a commit's revision or a question's outcome.
    async fn gist(&mut self) -> String {
        let numbered = |commit: Commit, repeated| match repeated {
            true => format!("#{} again", commit.revision),
            false => format!("#{}", commit.revision),
        };
        match self.answer().await {
            Response::Error(error) => error.reason,
            Response::Submit(it) => numbered(it.commit.unwrap(), it.repeated),
            Response::RunLine(it) if it.reply.is_none() => it.outcome,
            Response::RunLine(it) => numbered(commit_in(it.clone()), it.repeated),
        }
    }
}

fn line(line: &str, request_id: &str) -> Request {
    Request::RunLine(RunLineRequest {
        line: line.to_owned(),
        request_id: request_id.to_owned(),
        ..Default::default()
    })
}

fn typed(command: &Option<Command>, request_id: &str) -> Request {
    Request::Submit(SubmitRequest {
        command: command.clone(),
        request_id: request_id.to_owned(),
        ..Default::default()
    })
}

#[tokio::test]
async fn requests_sent_ahead_are_answered_in_order_and_a_refusal_stops_none() {
    for game in ["faserip", "forgotten-futures", "golden-heroes"] {
        let server = Server::with_game(game);
        let api = server.api();
        let roll = api.run("roll 3d6").await.command;
        let mut stream = Stream::open(&api).await.unwrap();
        let exchanges = [
            (typed(&roll, "a"), "#3"),
            (line("get revision", ""), "3"),
            (line("roll nothing", "b"), "BAD_NOTATION"),
            (typed(&roll, "a"), "#3 again"),
            (line("roll d4", "a"), "REQUEST_ID_REUSED"),
            (line("undo", "b"), "#4"),
            (typed(&None, "c"), "BAD_USAGE"),
        ];
        exchanges.iter().for_each(|it| stream.send(it.0.clone()));
        for (request, expected) in exchanges {
            assert_eq!(stream.gist().await, expected, "{request:?}");
        }
        drop(stream.requests);
        assert_eq!(stream.answers.message().await.unwrap(), None);
        assert!(api.try_line("undo", "b").await.unwrap().repeated);
    }
}

#[tokio::test]
async fn a_reply_is_the_commit_as_its_author_reads_it_after_a_kill() {
    let mut server = Server::with_cast();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let attack = server.api().run("attack Stalker Thug1").await.command;
    server.api().run("undo").await;
    let mut stream = Stream::open(&server.api_as(&ann)).await.unwrap();
    stream.send(typed(&attack, "blow"));
    let Response::Submit(reply) = stream.answer().await else {
        panic!("the attack was refused")
    };
    server.kill();
    server.restart();
    assert_eq!(reply.commit, server.api_as(&ann).log().await.pop());
    let whole = server.api().log().await.pop().unwrap();
    assert!(whole.events.iter().all(|event| !event.glimpse));
    assert!(
        reply
            .commit
            .unwrap()
            .events
            .iter()
            .any(|event| event.glimpse)
    );
}

#[tokio::test]
async fn an_error_says_all_that_a_calls_would() {
    let server = Server::with_cast();
    let mut stream = Stream::open(&server.api()).await.unwrap();
    stream.send(line("attack Stalker Nobody", ""));
    let Response::Error(error) = stream.answer().await else {
        panic!("the attack was accepted")
    };
    let called = server.api().try_line("attack Stalker Nobody", "").await;
    let longbox_client::Error::Server(called) = called.unwrap_err().into() else {
        panic!("the server did not answer")
    };
    assert_eq!(
        (&*error.reason, error.code.into()),
        ("UNKNOWN_CHARACTER", Code::NotFound)
    );
    assert_eq!(
        (error.hint, error.retry),
        (called.metadata["hint"].clone(), false)
    );
    assert_eq!(
        (error.message, error.metadata),
        (called.message, called.metadata)
    );
}

#[tokio::test]
async fn each_request_meets_the_seats_limits_and_its_revocation() {
    let mut server = Server::with_cast();
    let (ann, bob) = (server.invite(&["Ann"]), server.invite(&["Bob"]));
    server.restart_with(&["--max-calls", "1", "--max-streams", "1"]);
    let refusal = async |token| reason(&Stream::open(&server.api_as(token)).await.err().unwrap());
    assert_eq!(refusal("lbx_0000000000000000guess").await, "BAD_TOKEN");

    let mut stream = Stream::open(&server.api_as(&ann)).await.unwrap();
    assert_eq!(refusal(&ann).await, "TOO_MANY_STREAMS");
    stream.send(line("roll d6", ""));
    assert_eq!(stream.gist().await, "#7");
    server.longbox(&["revoke", "Ann"]).ok();
    stream.send(line("roll d6", ""));
    assert_eq!(stream.gist().await, "BAD_TOKEN");
    assert_eq!(stream.answers.message().await.unwrap(), None);

    let mut stream = Stream::open(&server.api_as(&bob)).await.unwrap();
    let mut last = String::new();
    // A burst is ten seconds' worth.
    for _ in 0..100 {
        stream.send(line("get revision", ""));
        last = stream.gist().await;
        if last != "8" {
            break;
        }
    }
    assert_eq!(last, "RATE_LIMITED");
}

#[tokio::test]
async fn an_oversize_or_empty_request_ends_the_stream_and_so_does_silence() {
    let mut server = Server::with_campaign();
    let oversize = Some(line(&"x".repeat(2 << 20), ""));
    for (request, expected) in [(oversize, "REQUEST_TOO_LARGE"), (None, "BAD_USAGE")] {
        let mut stream = Stream::open(&server.api()).await.unwrap();
        stream
            .requests
            .send(SubmitStreamRequest { request })
            .unwrap();
        let ended = stream.answers.message().await.unwrap_err();
        assert_eq!(reason(&ended), expected);
    }
    server.restart_with(&["--call-timeout", "1s"]);
    let mut stream = Stream::open(&server.api()).await.unwrap();
    assert_eq!(stream.answers.message().await.unwrap(), None);
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_shutdown_ends_an_idle_stream() {
    let mut server = Server::with_campaign();
    let mut stream = Stream::open(&server.api()).await.unwrap();
    assert!(server.stop("TERM").success());
    let ended = stream.answers.message().await.unwrap_err();
    assert_eq!(reason(&ended), "SHUTTING_DOWN");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_clients_stream_outlasts_a_restart_and_does_without_one_that_is_refused() {
    let mut server = Server::with_campaign();
    let ann = server.invite(&["Ann"]);
    let client = Client::connect(&server.url.parse().unwrap()).await.unwrap();
    let client = client.with_token(&ann).unwrap();
    let roll = async |stream: &mut longbox_client::SubmitStream, line: &str| {
        let line = line.to_owned();
        let reply = stream
            .run_line(RunLineRequest {
                line,
                ..Default::default()
            })
            .await;
        reply
            .map(|it| commit_in(it).revision)
            .map_err(|it| it.reason())
    };
    let (mut first, mut second) = (client.submit_stream(), client.submit_stream());
    assert_eq!(roll(&mut first, "roll d6").await, Ok(3));
    server.restart_in_place_with(&["--max-streams", "1"]);
    assert_eq!(roll(&mut first, "roll d6").await, Ok(4));
    assert_eq!(roll(&mut first, "roll d6").await, Ok(5));
    assert_eq!(roll(&mut second, "roll d6").await, Ok(6));
    assert_eq!(server.metric("longbox_streams_open"), 1);
    for stream in [&mut first, &mut second] {
        let refused = roll(stream, "roll nothing").await;
        assert_eq!(refused, Err(Some(ErrorReason::BadNotation)));
    }
}

#[test]
fn a_script_goes_on_one_stream() {
    let server = Server::with_campaign();
    server.script("roll d6\nroll d6\nexpect revision 3").ok();
    let calls = |method| {
        server.metric(&format!(
            "longbox_calls_total{{method=\"{method}\",code=\"Ok\"}}"
        ))
    };
    assert_eq!((calls("SubmitStream"), calls("RunLine")), (1, 3));
}
