//! Why the program stops.

use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use longbox_rules::Refusal;
use longbox_store::{DatabaseError, OpenError, StoreError};

/// Why the server could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("You have no home folder to keep campaigns in.\nHint: Give one with --data DIR.")]
    NoDataFolder,
    #[error(transparent)]
    Store(#[from] OpenError),
    #[error(
        "The admin token is unusable: {0}.\nHint: Check LONGBOX_ADMIN_TOKEN, or delete admin.token in {1} to have a new one made."
    )]
    AdminToken(io::Error, PathBuf),
    #[error(
        "Cannot listen on {1}: {0}.\nHint: Stop whatever is using it, or choose another with --listen HOST:PORT."
    )]
    Listen(io::Error, SocketAddr),
    #[error(
        "This machine has no address on a network, so there is nothing to share on.\nHint: Join a network, give the address with --share-address IP, or leave out --share."
    )]
    NoNetwork,
    #[error("There is no store in {0}.\nHint: Give the server's data folder with --data DIR.")]
    NoStore(PathBuf),
    #[error(
        "{0} is the folder of a server whose campaigns are in PostgreSQL.\nHint: Give --database or LONGBOX_DATABASE as before. To start with no campaigns, name another folder with --data DIR."
    )]
    DatabaseLeftOut(PathBuf),
    #[cfg(unix)]
    #[error(
        "{0} belongs to another user, who could not open the compacted store.\nHint: Run this as the user that the server runs as."
    )]
    NotTheOwner(PathBuf),
    #[error("Cannot use the database: {0}.\nHint: {hint}", hint = .0.hint())]
    Database(#[from] DatabaseError),
    #[error(
        "Salvage is for a data folder.\nHint: For a database, use PostgreSQL's own tools, or restore a backup."
    )]
    NothingToSalvage,
    #[error(
        "Compacting did not finish, and nothing is lost: {0}.\nHint: Stop the servers, and run it as the role that owns the tables, with room for a copy of the largest."
    )]
    Compaction(StoreError),
    #[error("Cannot use {1}: {0}.\nHint: Check the path, its permissions and the free space.")]
    File(io::Error, PathBuf),
    #[error(
        "{0}.\nHint: Give a PEM certificate chain with --tls-cert, and its PEM key with --tls-key."
    )]
    Certificate(#[from] crate::certificate::Unusable),
    #[error("{}\nHint: {}", .0.message, .0.hint)]
    Refused(#[from] Refusal),
    #[error(
        "{0} of the campaigns did not pass.\nHint: In a data folder, run `check` again, since opening it mends what it can. If a campaign is still damaged, start the server, run `longbox backup FILE`, and restore that file into a new store. The campaign then goes on from its last sound commit, and the others are whole."
    )]
    Unsound(usize),
    #[error(
        "{0} of the campaigns could be restored only in part, or not at all.\nHint: The store can be served as it is. For more of them, restore an earlier backup into another."
    )]
    RestoredInPart(usize),
    #[error("The demo could not be set up: {0}")]
    Demo(Refusal),
    #[error("Reflection could not be set up: {0}")]
    Reflection(#[from] tonic_reflection::server::Error),
    #[error("The server stopped: {0}")]
    Transport(#[from] tonic::transport::Error),
    #[error("The server could not start: {0}")]
    System(#[from] io::Error),
}

impl Error {
    /// For `map_err`.
    pub fn in_file(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self::File(error, path.to_owned())
    }
}
