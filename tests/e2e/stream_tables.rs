//! The table after each commit of a subscription.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::*;

use crate::harness::*;

const PLAY: [&str; 8] = [
    "add Lurker --side villains --template thug --hidden",
    "scene new Lair --private",
    "add Dread --template thug --scene Lair",
    "scene new Docks",
    "damage Stalker --htc 7",
    "damage Ironclad --htc 9",
    "undo --scene main",
    "fight start --scene main",
];

async fn table_at(api: &Api, revision: u64) -> Option<Table> {
    let viewpoint = Some(Viewpoint {
        moment: Some(Moment::Revision(revision)),
        ..Default::default()
    });
    let request = GetTableRequest {
        viewpoint,
        ..Default::default()
    };
    api.table()
        .get_table(request)
        .await
        .unwrap()
        .into_inner()
        .table
}

#[tokio::test]
async fn tables_match_views() {
    let server = Server::with_cast();
    let (referee, ann) = (
        server.api(),
        server.api_as(&server.invite(&["Ann", "--plays", "Stalker"])),
    );
    let request = |after_revision| SubscribeRequest {
        after_revision,
        table: true,
        scene_tables: true,
        markup: Markup::Markdown.into(),
        ..Default::default()
    };
    let mut live = ann.try_subscribe(request(None)).await.unwrap();
    assert_eq!(live.backlog().await[0].table, table_at(&ann, 5).await);
    for line in PLAY {
        let revision = referee.run(line).await.revision;
        assert_eq!(
            live.message().await.unwrap().table,
            table_at(&ann, revision).await,
            "{line}"
        );
    }

    for (api, scenes) in [
        (&ann, &["main", "Docks"][..]),
        (&referee, &["main", "Lair", "Docks"]),
    ] {
        let sent = api
            .try_subscribe(request(Some(0)))
            .await
            .unwrap()
            .backlog()
            .await;
        assert_eq!(sent.len(), 5 + PLAY.len() + 1);
        for (message, revision) in sent[..sent.len() - 1].iter().zip(1..) {
            assert_eq!(message.table, table_at(api, revision).await);
        }
        let last = sent.last().unwrap();
        assert_eq!(
            Vec::from_iter(last.scene_tables.iter().map(|it| &it.scene)),
            scenes
        );
        assert_eq!(last.rendered_scene_tables.len(), scenes.len());
        assert_has(&last.rendered_scene_tables[0], &["```", "43/50"]);
        for secret in ["Lurker", "Lair", "Dread", "/55"] {
            assert_eq!(
                format!("{sent:?}").contains(secret),
                scenes.len() == 3,
                "{secret}"
            );
        }
    }
}

#[tokio::test]
async fn a_filtered_subscription_has_the_table_of_each_commit_that_it_picks() {
    let server = Server::with_cast();
    let referee = server.api();
    for line in [
        "damage Stalker --htc 1",
        "roll d6",
        "damage Stalker --htc 2",
        "roll d6",
        "roll d6",
    ] {
        referee.run(line).await;
    }
    let request = SubscribeRequest {
        after_revision: Some(0),
        filter: Some(CommitFilter {
            characters: vec!["Stalker".to_owned()],
            ..Default::default()
        }),
        table: true,
        ..Default::default()
    };
    let sent = referee
        .try_subscribe(request)
        .await
        .unwrap()
        .backlog()
        .await;
    let hits = sent.into_iter().map(|message| {
        let table = message.table.unwrap();
        (table.revision, table.figures[0].tracks[0].current)
    });
    assert_eq!(Vec::from_iter(hits), [(2, 50), (5, 49), (7, 47), (9, 47)]);
}

#[test]
fn watch_gives_each_line_of_json_its_table() {
    let server = Server::with_cast();
    let mut command = server.command(&["watch", "--table", "--json", "--after", "1"]);
    let mut watch = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let lines = Vec::from_iter(lines.take(3).map(Result::unwrap));
    watch.kill().unwrap();
    watch.wait().unwrap();
    let sizes = lines.iter().map(|line| {
        let commit: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(commit["revision"], commit["table"]["revision"]);
        commit["table"]["figures"].as_array().unwrap().len()
    });
    assert_eq!(Vec::from_iter(sizes), [1, 2, 4]);
}
