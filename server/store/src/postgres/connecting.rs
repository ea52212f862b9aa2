//! Making one connection, and setting its session up.

use std::net::IpAddr;
use std::pin::Pin;
use std::time::Duration;

use deadpool_postgres::Connect;
use tokio::task::JoinHandle;
use tokio_postgres::config::{ChannelBinding, Host, SslMode};
use tokio_postgres::error::SqlState;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Error, SimpleQueryMessage, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::error::{DatabaseError, tls_failure};
use super::parameters::{Parameters, malformed};
use super::providers;
use super::tls::Tls;

/// How long the database may be silent before it is given up on. It is longer than the timeouts in
/// [`SESSION`], or a statement would go on running there after its connection had been replaced.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);

/// For each of a host's addresses, unless the URL says otherwise.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// How many connections a server may have, unless the URL's `connection_limit` says otherwise.
const CONNECTIONS: u16 = 17;

/// Statements, since a pooler refuses or drops settings that come with the request to connect.
const SESSION: &str = "
    -- Whatever the database's default, a commit is acknowledged only once it is on disk.
    SET synchronous_commit = on;
    SET lock_timeout = '5s';
    SET statement_timeout = '15s';
    -- Rows are found by key, so that reading one log never meets another's damaged page. That
    -- inflates the planner's costs, which would set its compiler off.
    SET enable_seqscan = off;
    SET jit = off;
    SET client_min_messages = warning";

/// Goes before a statement that removes whole logs, which takes as long as they are large.
pub(super) const UNHURRIED: &str = "SET LOCAL statement_timeout = 0";

/// Whether this session is read-only, or `ALTER DATABASE` or `ALTER ROLE` would make the next one so.
const IS_READ_ONLY: &str = "
    SELECT current_setting('transaction_read_only')::boolean OR coalesce((
        SELECT split_part(setting, '=', 2)::boolean
            AND (SELECT source <> 'client' FROM pg_settings WHERE name = 'default_transaction_read_only')
        FROM pg_db_role_setting, unnest(setconfig) AS setting
        WHERE starts_with(setting, 'default_transaction_read_only=')
            AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
            AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = session_user))
        ORDER BY setrole DESC, setdatabase DESC LIMIT 1
    ), false)";

/// What must be polled for a client to work.
pub(super) type Connection =
    tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

/// Knows where the database is, and how to get in.
#[derive(Clone)]
pub(super) struct Connector {
    config: Config,
    tls: MakeRustlsConnect,
    /// All the connections but the listener's, and at least one.
    pub pool_size: usize,
}

impl Connector {
    /// From `url` and the `PG*` variables.
    pub fn new(url: &str) -> Result<Self, DatabaseError> {
        let mut parameters = Parameters::read(url, |name| std::env::var(name).ok())?;
        providers::ask_for_a_whole_session(&mut parameters);
        let tls = Tls::take_from(&mut parameters)?;
        let connections = (parameters.take("connection_limit"))
            .map_or(Ok(CONNECTIONS), |limit| limit.parse())
            .map_err(|_| malformed("connection_limit must be a number of connections"))?;
        let mut config = parameters.into_config()?;
        config.ssl_mode(tls.mode);
        if config.get_application_name().is_none() {
            config.application_name("longbox");
        }
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(CONNECT_TIMEOUT);
        }
        let is_bound = config.get_channel_binding() == ChannelBinding::Require;
        let is_here = config.get_hosts().iter().all(is_local)
            && config.get_hostaddrs().iter().all(IpAddr::is_loopback);
        if !tls.is_verified && !is_bound && !is_here {
            tracing::warn!(
                "the database's certificate is not checked, so anyone on the way could stand in for it. Give sslmode=verify-full, unless the network is private"
            );
        }
        Ok(Self {
            config,
            tls: tls.connector,
            pool_size: usize::from(connections.max(2) - 1),
        })
    }

    /// A connection whose session the caller must [`set_up`].
    pub async fn dial(&self) -> Result<(Client, Connection), Error> {
        match self.config.connect(self.tls.clone()).await {
            // The driver goes on without TLS only if the server has none; libpq also if it fails.
            Err(error) if self.config.get_ssl_mode() == SslMode::Prefer && may_be_tls(&error) => {
                let mut plain = self.config.clone();
                let second = plain.ssl_mode(SslMode::Disable).connect(self.tls.clone());
                second.await.map_err(|_| error)
            }
            first => first,
        }
    }

    /// A first session, which is known to be its client's alone. It ends when that is dropped.
    ///
    /// In any other, the settings, the lock on drafts and the prepared statements would stray among
    /// a pooler's clients. No pooler tells its mode, so two clients ask in turn who is serving them.
    pub async fn first_session(&self) -> Result<Client, DatabaseError> {
        in_time(async {
            let (ours, other) = (self.client().await?, self.client().await?);
            let first = backend(&ours).await?;
            if backend(&other).await? == first || backend(&ours).await? != first {
                return Err(DatabaseError::SharedSessions);
            }
            set_up(&ours).await?;
            Ok(ours)
        })
        .await
    }

    async fn client(&self) -> Result<Client, Error> {
        let (client, connection) = self.dial().await?;
        tokio::spawn(connection);
        Ok(client)
    }
}

impl Connect for Connector {
    fn connect(
        &self,
        _: &Config,
    ) -> Pin<Box<dyn Future<Output = Result<(Client, JoinHandle<()>), Error>> + Send + '_>> {
        Box::pin(async {
            let (client, connection) = self.dial().await?;
            // Its failure reaches whoever next uses the client.
            let task = tokio::spawn(async { connection.await.unwrap_or(()) });
            set_up(&client).await?;
            Ok((client, task))
        })
    }
}

pub(super) async fn set_up(client: &Client) -> Result<(), Error> {
    client.batch_execute(SESSION).await
}

pub(super) async fn check_writable(client: &Client) -> Result<(), DatabaseError> {
    match client.query_one(IS_READ_ONLY, &[]).await?.get(0) {
        true => Err(DatabaseError::ReadOnly),
        false => Ok(()),
    }
}

/// The driver's own timeout covers neither the handshake nor any statement.
pub(super) async fn in_time<T>(
    work: impl Future<Output = Result<T, DatabaseError>>,
) -> Result<T, DatabaseError> {
    let silent = |_| DatabaseError::Unreachable("it did not answer in time".to_owned());
    tokio::time::timeout(PATIENCE, work).await.map_err(silent)?
}

/// The process that serves `client`, asked for with no prepared statement.
async fn backend(client: &Client) -> Result<Option<String>, Error> {
    let answer = client.simple_query("SELECT pg_backend_pid()").await?;
    Ok(answer.iter().find_map(|message| match message {
        SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
        _ => None,
    }))
}

/// The handshake failed, or `pg_hba.conf` has no line for the connection.
fn may_be_tls(error: &Error) -> bool {
    tls_failure(error).is_some()
        || error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
}

fn is_local(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}
