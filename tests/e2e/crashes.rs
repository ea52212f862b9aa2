//! SIGKILL under concurrent writes. `LONGBOX_TEST_KILLS` sets how many times.

use std::collections::BTreeMap;

use longbox_proto::v1::Commit;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::harness::*;

const CAMPAIGNS: [&str; 2] = ["north", "south"];
const WRITERS_EACH: usize = 4;

struct Request {
    campaign: &'static str,
    id: String,
    line: String,
}

impl Request {
    /// Mostly small commits, and some that span several of the store's chunks.
    fn new(campaign: &'static str, id: String, number: usize) -> Self {
        let line = match number % 4 {
            0 => format!("note {}", "n".repeat(3000)),
            1 => "roll 3d6".to_owned(),
            2 => "damage Wall --htc 1".to_owned(),
            _ => "roll d20 --secret".to_owned(),
        };
        Self { campaign, id, line }
    }
}

/// Writes until the server dies, and gives back the request that was cut off.
async fn write(
    api: Api,
    campaign: &'static str,
    name: String,
    acks: mpsc::UnboundedSender<(Request, Commit)>,
) -> Request {
    let api = api.in_campaign(campaign);
    for number in 0.. {
        let request = Request::new(campaign, format!("{name}-{number}"), number);
        match api.try_line(&request.line, &request.id).await {
            Ok(reply) => acks.send((request, commit_in(reply))).unwrap(),
            Err(_) => return request,
        }
    }
    unreachable!("the server is killed")
}

/// The "crash eats the campaign" fault.
#[tokio::test(flavor = "multi_thread")]
async fn no_acknowledged_commit_is_lost_or_torn_and_a_retry_counts_once() {
    let mut server = Server::start();
    for name in CAMPAIGNS {
        server
            .longbox(&["campaign", "new", name, "--game", "golden-heroes"])
            .ok();
        let wall = "add Wall --side heroes --ego 9 --strength 9 --dexterity 9 --vigour 60 --htc 999 --htk 999";
        server.api().in_campaign(name).run(wall).await;
    }

    let mut acknowledged = Vec::new();
    let kills = std::env::var("LONGBOX_TEST_KILLS").map_or(25, |count| count.parse().unwrap());
    for kill in 0_usize..kills {
        let (acks, mut acked) = mpsc::unbounded_channel();
        let mut writers = JoinSet::new();
        for (writer, campaign) in CAMPAIGNS.repeat(WRITERS_EACH).into_iter().enumerate() {
            writers.spawn(write(
                server.api(),
                campaign,
                format!("{kill}-{writer}"),
                acks.clone(),
            ));
        }
        drop(acks);
        for _ in 0..=kill * 7 % 40 {
            acknowledged.push(acked.recv().await.unwrap());
        }
        server.kill();
        let cut_off = writers.join_all().await;
        acked.recv_many(&mut acknowledged, usize::MAX).await;

        server.restart();
        for request in cut_off {
            let reply = server
                .api()
                .in_campaign(request.campaign)
                .try_line(&request.line, &request.id)
                .await;
            acknowledged.push((request, commit_in(reply.unwrap())));
        }
    }

    for name in CAMPAIGNS {
        let api = server.api().in_campaign(name);
        let theirs: Vec<_> = acknowledged
            .iter()
            .filter(|(request, _)| request.campaign == name)
            .collect();
        let by_revision: BTreeMap<u64, &Commit> = theirs
            .iter()
            .map(|(_, commit)| (commit.revision, commit))
            .collect();
        assert_eq!(
            by_revision.len(),
            theirs.len(),
            "two requests were given one revision"
        );
        // Every request was acknowledged in the end, so the log is exactly these, each once and whole.
        let log = api.log().await;
        assert_eq!(revisions(&log), Vec::from_iter(1..=theirs.len() as u64 + 2));
        assert!(log[2..].iter().eq(by_revision.into_values()));

        let blows = theirs
            .iter()
            .filter(|(request, _)| request.line.starts_with("damage"))
            .count();
        assert_eq!(api.get("Wall htc").await, (999 - blows).to_string());
    }
}
