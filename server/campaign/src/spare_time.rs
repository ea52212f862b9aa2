//! Heavy sums, on threads of their own that give way to live play.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;

use longbox_rules::Refusal;
use tokio::sync::{Semaphore, oneshot};

use crate::faults;

/// A server's turns at heavy work. Whoever has none waits, and leaves the queue by hanging up.
pub(crate) struct SpareTime {
    pub cores: usize,
    /// One for each core.
    pub for_odds: Arc<Semaphore>,
    /// One in all, since a simulation takes every core.
    pub for_simulation: Arc<Semaphore>,
}

impl SpareTime {
    pub fn new(cores: NonZeroUsize) -> Self {
        Self {
            cores: cores.get(),
            for_odds: Arc::new(Semaphore::new(cores.get())),
            for_simulation: Arc::new(Semaphore::new(1)),
        }
    }
}

/// Starts `work` at once, giving way to live play by `niceness`, from 0 to 19. Dropping the future does not stop it.
pub(crate) fn start<T: Send + 'static, W>(
    niceness: i32,
    work: W,
) -> impl Future<Output = Result<T, Refusal>> + use<T, W>
where
    W: FnOnce() -> Result<T, Refusal> + Send + 'static,
{
    let (reply_to, reply) = oneshot::channel();
    // If it cannot start, the sender is dropped and the caller is told.
    let _ = thread::Builder::new()
        .name("spare-time".to_owned())
        .spawn(move || {
            // On Linux this is the thread's own priority, where elsewhere it would be the whole server's.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(niceness);
            let _ = reply_to.send(faults::contained(work));
        });
    async { reply.await.unwrap_or_else(|_| Err(faults::internal())) }
}
