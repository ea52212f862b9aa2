//! Failures that are no fault of the caller's, put in the caller's terms.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use longbox_ledger::Fault;
use longbox_rules::{Reason, Refusal};
use longbox_store::StoreError;

pub(crate) fn store(error: StoreError) -> Refusal {
    tracing::error!(%error, "the store failed");
    match error {
        StoreError::Stopped(_) => Refusal::new(
            Reason::StoreStopped,
            "The server can no longer write to its store.",
            "Its operator should free some disk space or mend the disk, and restart it.",
        ),
        StoreError::Unavailable(_) => Refusal::new(
            Reason::StoreUnavailable,
            "The server cannot reach its database.",
            "Try again in a moment; with the same request id, a command counts once.",
        ),
        StoreError::PictureFile(_) => Refusal::new(
            Reason::StoreUnavailable,
            "The server cannot use its folder of pictures.",
            "Its operator should check the disk's free space, and the server's log.",
        ),
        StoreError::Deleted => Refusal::new(
            Reason::NameTaken,
            "One of those campaigns was deleted from this store, and cannot come back into it.",
            "Restore into a new folder.",
        ),
        StoreError::Damaged(_) => damaged("A stored commit cannot be read.".to_owned()),
        StoreError::Conflict { .. } | StoreError::NameTaken => internal(),
    }
}

/// Like [`store`], naming the damaged revision if only one was being read.
pub(crate) fn reading(after: u64, through: u64, error: StoreError) -> Refusal {
    match store(error) {
        refusal if refusal.reason == Reason::StoreDamaged && through == after + 1 => {
            damaged(format!("Revision {through} cannot be read."))
        }
        refusal => refusal,
    }
}

/// The stored commit at `revision` is unusable.
pub(crate) fn stored(revision: u64, fault: &Fault) -> Refusal {
    tracing::error!(revision, %fault, "a stored commit is unusable");
    let message = format!("Revision {revision} cannot be read: {fault}.");
    match fault {
        Fault::NewerFormat(_) => newer(message),
        _ => damaged(message),
    }
}

pub(crate) fn newer(message: String) -> Refusal {
    Refusal::new(
        Reason::NewerFormat,
        message,
        "Use the longbox that wrote it, or a newer one.",
    )
}

pub(crate) fn damaged(message: String) -> Refusal {
    let hint = "The server's operator should stop it and run `longbox-server check`, which says what to do next.";
    Refusal::new(Reason::StoreDamaged, message, hint)
}

/// The refusal of a call that met a fault in longbox itself.
pub fn internal() -> Refusal {
    let hint = "Nothing was logged. Please report it, with what you typed and the server's log.";
    Refusal::new(Reason::Internal, "longbox hit a fault of its own.", hint)
}

/// The refusal of a call that has run out of time.
pub fn timed_out(limit: Duration) -> Refusal {
    Refusal::new(
        Reason::TimedOut,
        format!("The call took more than {} seconds.", limit.as_secs_f64()),
        "A command may still land: retry it with the same request id.",
    )
}

/// What ends a stream, or refuses a call, once the server has been told to stop.
pub fn shutting_down() -> Refusal {
    Refusal::new(
        Reason::ShuttingDown,
        "The server is shutting down.",
        "Try again once it is back.",
    )
}

/// Ends work whose caller has left, so nobody reads it.
pub(crate) fn abandoned() -> Refusal {
    Refusal::new(Reason::TimedOut, "The call was given up.", "Try again.")
}

/// Runs a game's rules. They change no state, so a panic in them costs one call.
pub(crate) fn contained<T>(rules: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(rules))
        .unwrap_or_else(|_| Err(internal()))
}

/// Takes a lock even if its last holder panicked, so that the panic costs no other call.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn retired() -> Refusal {
    Refusal::new(
        Reason::CampaignRetired,
        "The campaign is retired, and can only be read.",
        "The admin can reopen it, from the front page or the command line.",
    )
}
