//! Odds and simulations. They work on a copy of the table, and never reach the owner or the log.

use std::pin::pin;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use longbox_proto::v1::get_odds_request::Subject as Asked;
use longbox_proto::v1::get_odds_response::Odds;
use longbox_proto::v1::simulate_request::change::Given;
use longbox_proto::v1::{
    Command, GetOddsRequest, GetOddsResponse, SimulateRequest, SimulateResponse, Simulation,
};
use longbox_rules::foresight::{self, Endings, Subject};
use longbox_rules::language::Request;
use longbox_rules::{AnyTable, Reason, Refusal, ScratchDice};
use tokio::sync::OwnedSemaphorePermit;
use tokio_stream::{Stream, StreamExt};
use tokio_util::sync::CancellationToken;

use crate::{Caller, Campaign, faults, spare_time};

const USUAL_FIGHTS: u32 = 1_000;
const MAX_FIGHTS: u32 = 100_000;
const MAX_CHANGES: usize = 20;
const MAX_FIGHTERS: usize = 100;
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// One simulation, shared by its threads.
struct Run {
    table: Box<dyn AnyTable>,
    changes: Vec<Command>,
    seed: u64,
    fights: u32,
    /// Each fight has dice of its own, so it does not matter which thread plays it.
    next: AtomicU32,
    endings: Mutex<Endings>,
    stop: CancellationToken,
    _turn: OwnedSemaphorePermit,
}

impl Run {
    fn endings(&self) -> MutexGuard<'_, Endings> {
        self.endings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play(&self) -> Result<(), Refusal> {
        let fights = std::iter::repeat_with(|| self.next.fetch_add(1, Relaxed));
        for fight in fights.take_while(|&fight| fight < self.fights && !self.stop.is_cancelled()) {
            let ending = self.table.simulate(
                &self.changes,
                &mut ScratchDice::new(self.seed, fight.into()),
            );
            self.endings()
                .add(ending.inspect_err(|_| self.stop.cancel())?);
        }
        Ok(())
    }
}

impl Campaign {
    /// The chances of some dice, a command or a prompt's options.
    pub async fn odds(
        &self,
        caller: &Caller,
        request: GetOddsRequest,
    ) -> Result<GetOddsResponse, Refusal> {
        let (state, viewer) = self.look(caller, request.viewpoint).await?;
        let subject = request.subject.unwrap_or(Asked::Prompt(0));
        if request.at_least.is_some() && !matches!(subject, Asked::Expression(_)) {
            return Err(Refusal::new(
                Reason::BadUsage,
                "Only dice have a total to reach.",
                "Leave out --at-least.",
            ));
        }
        let turn = Arc::clone(&self.spare_time.for_odds).acquire_owned().await;
        // Someone is waiting for these mid-turn, so they come before a simulation.
        let odds = spare_time::start(5, move || {
            let _turn = turn;
            match subject {
                Asked::Expression(dice) => {
                    foresight::distribution(&dice, request.at_least).map(Odds::Distribution)
                }
                Asked::Command(command) => state
                    .table
                    .odds(&viewer, &Subject::Command(command.into()))
                    .map(Odds::Prospects),
                Asked::Prompt(id) => state
                    .table
                    .odds(&viewer, &Subject::Prompt(id))
                    .map(Odds::Prospects),
            }
        });
        let odds = odds.await?;
        let headline = match &odds {
            Odds::Distribution(dice) => dice.at_least_chance.as_ref().or(dice.mean.as_ref()),
            Odds::Prospects(all) => all
                .prospects
                .iter()
                .take(1)
                .flat_map(|first| &first.outcomes)
                .find(|outcome| outcome.name == "success")
                .and_then(|success| success.estimate.as_ref()),
        };
        Ok(GetOddsResponse {
            outcome: headline.map(foresight::in_a_word).unwrap_or_default(),
            odds: Some(odds),
        })
    }

    /// Plays the fight out many times. Dropping the stream stops the work.
    pub async fn simulate(
        &self,
        caller: &Caller,
        request: SimulateRequest,
    ) -> Result<impl Stream<Item = Result<SimulateResponse, Refusal>> + Send + use<>, Refusal> {
        let (state, viewer) = self.look(caller, request.viewpoint).await?;
        viewer.referee_only("simulate a fight")?;
        let fights = if request.fights == 0 {
            USUAL_FIGHTS
        } else {
            request.fights
        };
        for (what, count, most) in [
            ("fights", fights as usize, MAX_FIGHTS as usize),
            ("changes", request.changes.len(), MAX_CHANGES),
            (
                "characters",
                state.table.roster().iter().count(),
                MAX_FIGHTERS,
            ),
        ] {
            if count > most {
                return Err(Refusal::new(
                    Reason::LimitExceeded,
                    format!("A simulation takes at most {most} {what}."),
                    "Try it with fewer.",
                ));
            }
        }
        let changes = request
            .changes
            .into_iter()
            .map(|change| self.read_change(change.given))
            .collect::<Result<_, _>>()?;
        // Short enough to type again.
        let seed = request
            .seed
            .unwrap_or_else(|| u64::from_le_bytes(self.outside.random()) % 1_000_000);
        let (campaign, caller) = (self.clone(), caller.clone());
        let counted = self.usage.open_stream(&caller)?;
        Ok(async_stream::try_stream! {
            let _counted = counted;
            let progress = |fights_played| SimulateResponse { fights_played, fights, simulation: None };
            yield progress(0);
            let turn = Arc::clone(&campaign.spare_time.for_simulation).acquire_owned().await.map_err(|_| faults::internal())?;
            let stop = campaign.closing.child_token();
            let _stop_when_dropped = stop.clone().drop_guard();
            let run = Arc::new(Run { table: state.table, changes, seed, fights, next: 0.into(), endings: Mutex::default(), stop, _turn: turn });
            let start = |run: Arc<Run>| spare_time::start(19, move || run.play());
            for thread in Vec::from_iter((0..campaign.spare_time.cores).map(|_| start(Arc::clone(&run)))) {
                let mut thread = Box::pin(thread);
                let played = loop {
                    if let Ok(played) = tokio::time::timeout(PROGRESS_EVERY, &mut thread).await {
                        break played;
                    }
                    campaign.still_open_to(&caller)?;
                    let so_far = run.endings().fights();
                    yield progress(so_far);
                };
                played?;
            }
            campaign.still_open_to(&caller)?;
            let simulation = Some(run.endings().report(seed, campaign.history.rules.tactics));
            // The next in line need not wait for this reader.
            drop(run);
            yield SimulateResponse { simulation, ..progress(fights) };
        })
    }

    /// A simulation's result alone.
    pub(crate) async fn simulation(
        &self,
        caller: &Caller,
        request: SimulateRequest,
    ) -> Result<Simulation, Refusal> {
        let mut progress = pin!(self.simulate(caller, request).await?);
        loop {
            if let Some(simulation) = progress
                .next()
                .await
                .ok_or_else(faults::internal)??
                .simulation
            {
                return Ok(simulation);
            }
        }
    }

    fn read_change(&self, given: Option<Given>) -> Result<Command, Refusal> {
        let line = match given {
            Some(Given::Command(command)) => return Ok(command),
            Some(Given::Line(line)) => line,
            None => String::new(),
        };
        match self.history.rules.language.read(&line)? {
            Request::Command(command) => Ok(*command),
            _ => Err(Refusal::new(
                Reason::BadUsage,
                "A change must be a command, and that only asks a question.",
                "Try a line such as `add …`, `remove …` or `set …`.",
            )),
        }
    }
}
