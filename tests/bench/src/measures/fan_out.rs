//! A thousand subscribers, each on its own connection, at a hundred commits a second of Golden Heroes.
//! Half are referees and half spectators.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use longbox_proto::v1::{ListCommitsRequest, SeatRole};
use prost::Message;
use tokio::runtime::Runtime;
use tokio::task::JoinSet;
use tonic::Streaming;

use crate::Plan;
use crate::api::{Api, Glance};
use crate::fight::{Fight, GAMES};
use crate::peers::payload;
use crate::peers::redis::{Redis, Stream};
use crate::report::{Bound, Readings, Report, millis, quantile};
use crate::server::Server;

const SUBSCRIBERS: usize = 1000;
const GAP: Duration = Duration::from_millis(10);

/// How long readers get to finish, after which what they lack is missed.
const PATIENCE: Duration = Duration::from_secs(20);

pub async fn measure(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut figures = Readings::default();
    let server = Arc::new(Server::start(plan, &[])?);
    let admin = server.admin().await?;
    // On a thread of its own, so that a thousand readers cannot make a send late.
    let sender = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build()?;
    // One thread could not read it all, and would be what was measured.
    let readers = Runtime::new()?;
    let reading = readers.enter();
    let mut missed = 0;
    for round in 0..plan.rounds as usize {
        let fight = Fight::start(&server, &admin, round * GAMES.len()).await?;
        let mut tokens = vec![fight.token.clone()];
        tokens.push((admin.invite(&fight.campaign, "crowd", SeatRole::Spectator)).await?);
        let mut feeds = Vec::new();
        for token in tokens.iter().cycle().take(plan.size(SUBSCRIBERS)) {
            feeds.push(Api::connect(&server.url, token).await?.subscribe().await?);
        }
        let joining = (Arc::clone(&fight), Arc::clone(&server));
        let fighter = (sender.spawn(async move { joining.0.join(&joining.1).await })).await??;
        let strike = move || {
            let fighter = fighter.clone();
            async move { fighter.strike().await }
        };
        missed += broadcast(plan, &sender, "longbox", feeds, strike, &mut figures).await?;

        if plan.has_peers {
            let payload = payload(bytes_sent(&server, &tokens).await?);
            on_redis(plan, &sender, payload, &mut figures).await?;
        }
    }
    drop(reading);
    readers.shutdown_background();
    sender.shutdown_background();
    figures.print("1,000 subscribers at 100 commits/s, from send to receipt");

    let missed = Some(missed as f64);
    report.judge("subscribers: commits missed", missed, Bound::AtMost(0.0));
    let ratio = figures.ratio("longbox, p99 ms", "Redis, p99 ms");
    report.judge("subscribers: p99 ÷ Redis", ratio, Bound::AtMost(1.5));
    Ok(())
}

/// The mean size of a commit, as the holders of these tokens are sent it.
async fn bytes_sent(server: &Server, tokens: &[String]) -> Result<usize> {
    let mut commits = Vec::new();
    for token in tokens {
        let latest = ListCommitsRequest {
            newest_first: true,
            ..ListCommitsRequest::default()
        };
        let mut history = Api::connect(&server.url, token).await?.history();
        commits.extend(history.list_commits(latest).await?.into_inner().commits);
    }
    Ok(commits.iter().map(Message::encoded_len).sum::<usize>() / commits.len())
}

async fn on_redis(
    plan: &Plan,
    sender: &Runtime,
    payload: String,
    figures: &mut Readings,
) -> Result<()> {
    let (redis, mut feeds) = (Arc::new(Redis::start(plan)?), Vec::new());
    for _ in 0..plan.size(SUBSCRIBERS) {
        feeds.push((redis.stream("fight", "").await?, 0));
    }
    let joining = Arc::clone(&redis);
    let stream = (sender.spawn(async move { joining.stream("fight", &payload).await })).await??;
    let add = move || {
        let mut stream = stream.clone();
        async move { stream.add().await }
    };
    broadcast(plan, sender, "Redis", feeds, add, figures).await?;
    Ok(())
}

trait Feed: Send + 'static {
    /// The numbers of whatever arrives next.
    fn next(&mut self) -> impl Future<Output = Result<Vec<u64>>> + Send;
}

impl Feed for Streaming<Glance> {
    async fn next(&mut self) -> Result<Vec<u64>> {
        let message = self.message().await?.context("the stream ended")?;
        Ok(Vec::from_iter(message.commit.map(|commit| commit.revision)))
    }
}

/// With the last number that it has read.
impl Feed for (Stream, u64) {
    async fn next(&mut self) -> Result<Vec<u64>> {
        let numbers = self.0.read(self.1).await?;
        self.1 = numbers.last().copied().unwrap_or(self.1);
        Ok(numbers)
    }
}

/// What one reader has had, and when.
#[derive(Clone, Default)]
struct Receipts(Arc<Mutex<Vec<(u64, Instant)>>>);

impl Receipts {
    fn locked(&self) -> MutexGuard<'_, Vec<(u64, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Sends on the beat, whether or not the last send has been answered. Gives how many of the
/// deliveries were not made once and in order.
async fn broadcast<Sent: Future<Output = Result<u64>> + Send + 'static>(
    plan: &Plan,
    sender: &Runtime,
    name: &str,
    feeds: Vec<impl Feed>,
    send: impl Fn() -> Sent + Send + 'static,
    figures: &mut Readings,
) -> Result<usize> {
    let (mut readers, mut receipts) = (JoinSet::new(), Vec::new());
    for feed in feeds {
        let had = Receipts::default();
        readers.spawn(read(feed, had.clone()));
        receipts.push(had);
    }
    tokio::time::sleep(plan.run / 10).await;
    let count = plan.run.div_duration_f64(GAP) as usize;
    let sent = sender.spawn(send_on_the_beat(count, send)).await??;

    let (first, last) = (sent.keys().min(), sent.keys().max());
    let expected = *first.context("nothing was sent")?..=*last.unwrap_or(&0);
    let is_behind = |had: &Receipts| had.locked().last().is_none_or(|it| it.0 < *expected.end());
    let deadline = Instant::now() + PATIENCE;
    while receipts.iter().any(is_behind) && Instant::now() < deadline {
        tokio::time::sleep(GAP * 10).await;
    }
    readers.shutdown().await;

    let (mut delays, mut missed) = (Vec::new(), 0);
    for had in &receipts {
        let had = had.locked();
        let mut numbers = had
            .iter()
            .map(|it| it.0)
            .skip_while(|it| it < expected.start());
        missed += (expected.clone().filter(|&due| numbers.next() != Some(due))).count();
        let delay = |(number, at): &(u64, Instant)| Some(millis(*at - *sent.get(number)?));
        delays.extend(had.iter().filter_map(delay));
    }
    figures.add(format!("{name}, median ms"), quantile(delays.clone(), 0.5));
    figures.add(format!("{name}, p99 ms"), quantile(delays, 0.99));
    Ok(missed)
}

async fn read(mut feed: impl Feed, receipts: Receipts) -> Result<()> {
    loop {
        let (numbers, now) = (feed.next().await?, Instant::now());
        (receipts.locked()).extend(numbers.into_iter().map(|number| (number, now)));
    }
}

/// When each number was sent.
async fn send_on_the_beat<Sent: Future<Output = Result<u64>> + Send + 'static>(
    count: usize,
    send: impl Fn() -> Sent,
) -> Result<HashMap<u64, Instant>> {
    let (mut beat, mut sends) = (tokio::time::interval(GAP), JoinSet::new());
    for _ in 0..count {
        beat.tick().await;
        let (now, sending) = (Instant::now(), send());
        sends.spawn(async move { anyhow::Ok((sending.await?, now)) });
    }
    sends.join_all().await.into_iter().collect()
}
