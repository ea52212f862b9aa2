//! The connections that statements run on.

use std::time::Duration;

use deadpool_postgres::{Hook, HookError, Manager, ManagerConfig, Object};
use tokio::time::timeout;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Config, Error, Row};

use super::connecting::{Connector, PATIENCE};
use super::error::{DatabaseError, Failed, cause};
use super::setbacks;

/// How long a statement may wait for a connection.
const WAIT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(super) struct Pool(deadpool_postgres::Pool);

impl Pool {
    /// Each new connection first [notes a move](setbacks::note_move).
    pub fn for_writing(connector: Connector) -> Result<Self, DatabaseError> {
        let prepare = Hook::async_fn(|client, _| {
            Box::pin(async {
                setbacks::note_move(client)
                    .await
                    .map_err(HookError::Backend)
            })
        });
        Self::new(connector, prepare)
    }

    /// The database itself refuses any write.
    pub fn for_reading(connector: Connector) -> Result<Self, DatabaseError> {
        let prepare = Hook::async_fn(|client, _| {
            Box::pin(async {
                let set = client.batch_execute("SET default_transaction_read_only = on");
                set.await.map_err(HookError::Backend)
            })
        });
        Self::new(connector, prepare)
    }

    fn new(connector: Connector, prepare: Hook) -> Result<Self, DatabaseError> {
        let size = connector.pool_size;
        // The connector has a configuration of its own.
        let manager = Manager::from_connect(Config::new(), connector, ManagerConfig::default());
        let pool = deadpool_postgres::Pool::builder(manager)
            .max_size(size)
            .post_create(prepare)
            .build();
        Ok(Self(
            pool.map_err(|error| DatabaseError::Other(cause(&error)))?,
        ))
    }

    pub async fn query(
        &self,
        sql: &str,
        parameters: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Row>, Failed> {
        self.with_connection(async |client| {
            client
                .query(&client.prepare_cached(sql).await?, parameters)
                .await
        })
        .await
    }

    /// For work that may take any time.
    pub async fn connection(&self) -> Result<Object, Failed> {
        (timeout(WAIT, self.0.get()).await)
            .map_err(|_| Failed::unavailable("no connection could be had in time"))?
            .map_err(|error| Failed::unavailable(cause(&error)))
    }

    pub async fn with_connection<T>(
        &self,
        work: impl AsyncFnOnce(&Object) -> Result<T, Error>,
    ) -> Result<T, Failed> {
        let client = self.connection().await?;
        // Counted from here, so that the database's own timeouts come first however long the wait was.
        let Ok(outcome) = timeout(PATIENCE, work(&client)).await else {
            // It may be stuck for good, so it does not go back to the pool.
            drop(Object::take(client));
            return Err(Failed::unavailable("it did not answer in time"));
        };
        Ok(outcome?)
    }
}
