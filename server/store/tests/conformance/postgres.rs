//! A database for each test, on the server that `.ci/run` starts. A schema would not do: the tests use the
//! same log ids, and a notification reaches the whole database.

use bytes::Bytes;
use longbox_store::{Alarm, Log, LogId, PostgresLog, StoreError, Tip};
use tokio::task::JoinSet;
use tokio_postgres::{Client, NoTls};

use crate::Site;

pub struct Database {
    url: String,
    client: Client,
}

async fn connect(url: &str) -> Client {
    let (client, connection) = tokio_postgres::connect(url, NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}

impl Site for Database {
    type Log = PostgresLog;

    async fn empty() -> Self {
        let url = std::env::var("LONGBOX_TEST_DATABASE")
            .expect("LONGBOX_TEST_DATABASE names a throw-away server");
        let name = format!("test{}", getrandom::u64().unwrap());
        let create = format!("CREATE DATABASE {name}");
        connect(&url).await.batch_execute(&create).await.unwrap();
        let url = format!("{url} dbname={name}");
        let client = connect(&url).await;
        Self { url, client }
    }

    async fn open(&self) -> PostgresLog {
        // Waits for the database to notice that the last server has gone. The first time, there is no table.
        let _ = self
            .client
            .batch_execute("SELECT pg_advisory_xact_lock(opener) FROM longbox_logs")
            .await;
        PostgresLog::open(&self.url, None).await.unwrap()
    }
}

/// Appends `next` to a log that is believed to end with `record`, at revision 1.
async fn after(log: &PostgresLog, id: u64, record: &'static str, setback: u64) -> bool {
    let tip = Tip {
        revision: 1,
        record: record.into(),
        setback,
    };
    match log
        .append_after(LogId(id), tip, vec!["next".into()], Some(id))
        .await
    {
        Ok(()) => true,
        Err(StoreError::Conflict { .. }) => false,
        Err(error) => panic!("{error}"),
    }
}

async fn with_logs(count: u64) -> (Database, PostgresLog) {
    let database = Database::empty().await;
    let log = database.open().await;
    for id in 1..=count {
        log.append(LogId(id), 1, vec!["first".into()])
            .await
            .unwrap();
    }
    (database, log)
}

#[tokio::test]
async fn an_append_after_a_tip_needs_that_very_record_at_the_head_and_no_new_setback() {
    let (database, log) = with_logs(4).await;
    let unheard_of = "INSERT INTO longbox_commits VALUES (2, 2, 'theirs');
        INSERT INTO longbox_setbacks VALUES (3, 'undated', NULL), (4, 'dated', 1)";
    database.client.batch_execute(unheard_of).await.unwrap();
    assert!(!after(&log, 1, "another", 0).await);
    for id in 2..=5 {
        assert!(!after(&log, id, "first", 0).await, "log {id}");
    }
    assert_eq!(log.alarms(9).await, Ok(Vec::new()));

    assert!(after(&log, 1, "first", 0).await && after(&log, 4, "first", 1).await);
    assert!(!after(&log, 1, "first", 0).await);
    let alarms = [1, 4].map(|id| Alarm {
        due: id,
        id: LogId(id),
    });
    assert_eq!(log.alarms(9).await, Ok(alarms.to_vec()));
}

#[tokio::test]
async fn appends_share_a_transaction_and_each_log_takes_one_of_its_rivals() {
    let (database, log) = with_logs(20).await;
    let (log, mut appends) = (std::sync::Arc::new(log), JoinSet::new());
    // Every other log has a rival, and every fifth append has the wrong tip.
    for id in (1..=20).chain((2..=20).step_by(2)) {
        let (log, record) = (log.clone(), if id % 5 == 0 { "another" } else { "first" });
        appends.spawn(async move { after(&log, id, record, 0).await.then_some(id) });
    }
    let mut written = Vec::from_iter(appends.join_all().await.into_iter().flatten());
    written.sort_unstable();
    assert_eq!(written, Vec::from_iter((1..=20).filter(|id| id % 5 != 0)));
    for id in 1..=20 {
        let expected = ["first", "next"].map(Bytes::from);
        let held = log.read(LogId(id), 0, 9, usize::MAX).await.unwrap();
        assert_eq!(held, expected[..1 + usize::from(id % 5 != 0)]);
    }
    let transactions = "SELECT count(DISTINCT xmin::text) FROM longbox_commits WHERE revision = 2";
    let row = database.client.query_one(transactions, &[]).await.unwrap();
    assert_eq!(row.get::<_, i64>(0), 1);
}
