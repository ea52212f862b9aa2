//! The cores that heavy work shares, and the threads that do it.

use std::cell::RefCell;
use std::future::poll_fn;
use std::num::NonZeroUsize;
use std::pin::pin;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use longbox_rules::Refusal;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::turns::{Payer, Turns};
use crate::faults::{self, locked};

/// How long work keeps its core before it offers it to others.
const TURN: Duration = Duration::from_millis(5);

/// During play, how long work goes on before it lets the kernel run anything else that is ready. A
/// command wakes several threads in turn, and any that lands on this core would wait out its time slice.
const STRIDE: Duration = Duration::from_micros(50);

/// For this long after any command, the server counts as being played on.
const PLAY_LASTS: Duration = Duration::from_millis(500);

/// A server's cores, as heavy work may use them.
pub(crate) struct Cores {
    pub count: usize,
    turns: Mutex<Turns<mpsc::Sender<()>>>,
    last_command: Mutex<Option<Instant>>,
}

/// What a heavy thread is doing.
struct Task {
    cores: Arc<Cores>,
    payer: Payer,
    abandoned: CancellationToken,
    /// When its present turn began.
    since: Option<Instant>,
    stride_began: Instant,
}

thread_local! {
    static TASK: RefCell<Option<Task>> = const { RefCell::new(None) };
}

impl Cores {
    pub fn new(count: NonZeroUsize) -> Self {
        Self {
            count: count.get(),
            turns: Mutex::new(Turns::new()),
            last_command: Mutex::default(),
        }
    }

    pub fn note_command(&self) {
        *locked(&self.last_command) = Some(Instant::now());
    }

    fn is_in_play(&self) -> bool {
        locked(&self.last_command).is_some_and(|at| at.elapsed() < PLAY_LASTS)
    }

    /// Waits for a lull in every campaign's commands.
    pub async fn lull(&self) {
        while self.is_in_play() {
            tokio::time::sleep(PLAY_LASTS).await;
        }
    }

    /// Changes the queue, and wakes whoever may then start.
    fn with_turns(&self, change: impl FnOnce(&mut Turns<mpsc::Sender<()>>)) {
        // A low priority would not do instead: a command would still wait out the kernel's time
        // slice at every step, and on a busy laptop the reads would starve.
        let cores = (self.count - usize::from(self.is_in_play())).max(1);
        let mut turns = locked(&self.turns);
        change(&mut turns);
        while let Some(wake) = turns.start(cores) {
            // Its thread waits for nothing else, so it is there.
            let _ = wake.send(());
        }
    }

    /// Does `work` on a thread of its own, in turns that are charged to `payer`. Dropping the future
    /// stops it at its next await or [`checkpoint`].
    pub(super) async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        payer: Payer,
        work: impl AsyncFnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let abandoned = CancellationToken::new();
        let _stop_when_dropped = abandoned.clone().drop_guard();
        let task = Task {
            cores: Arc::clone(self),
            payer,
            abandoned: abandoned.clone(),
            since: None,
            stride_began: Instant::now(),
        };
        // The store's I/O still belongs to the server's runtime.
        let (runtime, span) = (Handle::current(), tracing::Span::current());
        let (reply_to, reply) = oneshot::channel();
        let started = thread::Builder::new()
            .name("heavy-read".into())
            .spawn(move || {
                let _span = span.enter();
                TASK.set(Some(task));
                let work = abandoned.run_until_cancelled(in_turns(work()));
                let done =
                    faults::contained(|| runtime.block_on(work).ok_or_else(faults::abandoned)?);
                // After a panic it still has its turn.
                TASK.take();
                let _ = reply_to.send(done);
            });
        started.map_err(|error| {
            tracing::error!(%error, "cannot start a thread");
            faults::internal()
        })?;
        reply.await.map_err(|_| faults::internal())?
    }
}

/// Holds a core only while `work` is being polled, and so not while it waits for the store.
async fn in_turns<T>(work: impl Future<Output = Result<T, Refusal>>) -> Result<T, Refusal> {
    let mut work = pin!(work);
    poll_fn(|cx| {
        checkpoint()?;
        let poll = work.as_mut().poll(cx);
        TASK.with_borrow_mut(|task| task.as_mut().map(Task::end_turn));
        poll
    })
    .await
}

impl Task {
    fn wait_for_turn(&mut self) {
        let (wake, woken) = mpsc::channel();
        let took = self.since.map(|since| since.elapsed());
        self.cores.with_turns(|turns| {
            // It joins first, so that it goes on at once if it is still the most deserving.
            turns.join(self.payer, wake);
            took.inspect(|&took| turns.finish(self.payer, took));
        });
        let _ = woken.recv();
        self.since = Some(Instant::now());
    }

    fn make_way_for_commands(&mut self) {
        if self.stride_began.elapsed() >= STRIDE {
            if self.cores.is_in_play() {
                thread::yield_now();
            }
            self.stride_began = Instant::now();
        }
    }

    fn end_turn(&mut self) {
        if let Some(since) = self.since.take() {
            (self.cores).with_turns(|turns| turns.finish(self.payer, since.elapsed()));
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.end_turn();
    }
}

/// Gives way to other heavy work if this has had its turn, and fails if its caller has left. Every
/// long loop calls it. On any other thread it does nothing.
pub(crate) fn checkpoint() -> Result<(), Refusal> {
    TASK.with_borrow_mut(|task| {
        let Some(task) = task else { return Ok(()) };
        let is_due = task.since.is_none_or(|since| since.elapsed() >= TURN);
        if is_due && !task.abandoned.is_cancelled() {
            task.wait_for_turn();
        }
        if task.abandoned.is_cancelled() {
            return Err(faults::abandoned());
        }
        task.make_way_for_commands();
        Ok(())
    })
}

/// Starts some sums at once, off the async workers: on this thread if it is a heavy one, so that
/// its caller pays for them.
pub(crate) fn compute<T, W>(work: W) -> impl Future<Output = Result<T, Refusal>>
where
    T: Send + 'static,
    W: FnOnce() -> Result<T, Refusal> + Send + 'static,
{
    let (reply_to, reply) = oneshot::channel();
    let work = move || drop(reply_to.send(work()));
    if TASK.with_borrow(Option::is_some) {
        work();
    } else {
        tokio::task::spawn_blocking(work);
    }
    async { reply.await.map_err(|_| faults::internal())? }
}

#[cfg(test)]
mod tests {
    use longbox_rules::Reason;
    use longbox_store::LogId;

    use super::*;

    fn payer(campaign: u64) -> Payer {
        Payer {
            campaign: LogId(campaign),
            seat: 1,
        }
    }

    #[tokio::test]
    async fn endless_work_shares_its_one_core_and_stops_when_its_caller_leaves() {
        let cores = Arc::new(Cores::new(NonZeroUsize::MIN));
        let (running, has_started) = oneshot::channel();
        let (alive, has_stopped) = oneshot::channel::<()>();
        let endless = cores.run::<()>(payer(1), async move || {
            let (_alive, _) = (alive, running.send(()));
            loop {
                checkpoint()?;
            }
        });
        let brief = async {
            has_started.await.expect("it starts");
            cores.run(payer(2), async || Ok(7)).await
        };
        tokio::select! {
            ended = endless => panic!("{ended:?}"),
            answer = brief => assert_eq!(answer, Ok(7)),
        }
        assert!(has_stopped.await.is_err());
    }

    #[tokio::test]
    async fn work_that_panics_gives_its_core_back() {
        let cores = Arc::new(Cores::new(NonZeroUsize::MIN));
        let failed = cores.run::<()>(payer(1), async || panic!("a fault")).await;
        assert_eq!(failed.map_err(|no| no.reason), Err(Reason::Internal));
        assert_eq!(cores.run(payer(1), async || Ok(7)).await, Ok(7));
    }
}
