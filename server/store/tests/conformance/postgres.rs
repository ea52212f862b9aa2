//! A schema of its own for each test, in the database that `.ci/run` starts.

use longbox_store::PostgresLog;
use tokio_postgres::{Client, NoTls};

use crate::Site;

pub struct Database {
    url: String,
    client: Client,
}

impl Site for Database {
    type Log = PostgresLog;

    async fn empty() -> Self {
        let url = std::env::var("LONGBOX_TEST_DATABASE")
            .expect("LONGBOX_TEST_DATABASE names a throw-away database");
        let (client, connection) = tokio_postgres::connect(&url, NoTls).await.unwrap();
        tokio::spawn(connection);
        let schema = format!("test{}", getrandom::u64().unwrap());
        client
            .batch_execute(&format!(
                "CREATE SCHEMA {schema}; SET search_path = {schema}"
            ))
            .await
            .unwrap();
        Self {
            url: format!("{url} options='-c search_path={schema}'"),
            client,
        }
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
