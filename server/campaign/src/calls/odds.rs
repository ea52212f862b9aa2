//! Odds and simulations. They work on a copy of the table, and never reach the owner or the log.

use std::pin::pin;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use longbox_proto::v1::get_odds_request::Subject as Asked;
use longbox_proto::v1::get_odds_response::Odds;
use longbox_proto::v1::simulate_request::change::Given;
use longbox_proto::v1::{
    Command, GetOddsRequest, GetOddsResponse, SimulateRequest, SimulateResponse, Simulation,
};
use longbox_rules::odds::{self, Endings, Subject};
use longbox_rules::verbs::Request;
use longbox_rules::verbs::shared::MAX_FIGHTS;
use longbox_rules::{AnyTable, Reason, Refusal, ScratchDice, Viewer};
use tokio::task::JoinSet;
use tokio_stream::{Stream, StreamExt};

use super::guests;
use crate::heavy::checkpoint;
use crate::{Caller, Campaign, faults};

const USUAL_FIGHTS: u32 = 1_000;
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
}

impl Run {
    fn endings(&self) -> MutexGuard<'_, Endings> {
        self.endings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays fights for a while, and says whether any are left.
    fn play_some(&self) -> Result<bool, Refusal> {
        let start = Instant::now();
        while start.elapsed() < PROGRESS_EVERY {
            let fight = self.next.fetch_add(1, Relaxed);
            if fight >= self.fights {
                return Ok(false);
            }
            let mut dice = ScratchDice::new(self.seed, fight.into());
            let ending = self.table.simulate(&self.changes, &mut dice, &checkpoint)?;
            self.endings().add(ending);
        }
        Ok(true)
    }

    /// Keeps one core busy. It is many short reads, so that its seat's other reads get a place too.
    async fn play(self: Arc<Self>, campaign: Campaign, caller: Caller) -> Result<(), Refusal> {
        loop {
            let run = Arc::clone(&self);
            let read = async move |_: &Campaign, _: &Caller| run.play_some();
            if !campaign.heavy(&caller, read).await? {
                return Ok(());
            }
        }
    }
}

impl Campaign {
    /// The chances of some dice, a command or a prompt's options.
    pub async fn odds(
        &self,
        caller: &Caller,
        request: GetOddsRequest,
    ) -> Result<GetOddsResponse, Refusal> {
        let subject = request.subject.unwrap_or(Asked::Prompt(0));
        if request.at_least.is_some() && !matches!(subject, Asked::Expression(_)) {
            return Err(Refusal::new(
                Reason::BadUsage,
                "Only dice have a total to reach.",
                "Leave out --at-least.",
            ));
        }
        let read = async move |campaign: &Self, caller: &Caller| {
            let (state, viewer) = campaign.look(caller, request.viewpoint).await?;
            let subject = match subject {
                Asked::Expression(dice) => {
                    return odds::distribution(&dice, request.at_least).map(Odds::Distribution);
                }
                Asked::Command(command) => Subject::Command(command.into()),
                Asked::Prompt(id) => Subject::Prompt(id),
            };
            state
                .table
                .odds(&viewer, &subject, &checkpoint)
                .map(Odds::Prospects)
        };
        let odds = self.heavy(caller, read).await?;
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
            outcome: headline.map(odds::in_a_word).unwrap_or_default(),
            odds: Some(odds),
        })
    }

    /// Plays the fight out many times. Dropping the stream stops the work.
    pub async fn simulate(
        &self,
        caller: &Caller,
        request: SimulateRequest,
    ) -> Result<impl Stream<Item = Result<SimulateResponse, Refusal>> + Send + use<>, Refusal> {
        let table = self.view(caller, request.viewpoint, |state, viewer| {
            viewer.referee_only("simulate a fight")?;
            Ok(state.table.clone())
        });
        let table = table.await?;
        let fights = if request.fights == 0 {
            USUAL_FIGHTS
        } else {
            request.fights
        };
        Refusal::unless_within("The number of names", request.with.len(), 0, MAX_FIGHTERS)?;
        let guests = guests::named(table.cast(), &request.with)?;
        let fighters = table.cast().iter().count() + guests.len();
        for (what, count, most) in [
            ("fights", fights as usize, MAX_FIGHTS as usize),
            ("changes", request.changes.len(), MAX_CHANGES),
            ("characters", fighters, MAX_FIGHTERS),
        ] {
            if count > most {
                return Err(Refusal::new(
                    Reason::LimitExceeded,
                    format!("A simulation takes at most {most} {what}."),
                    "Try it with fewer.",
                ));
            }
        }
        let tried =
            (request.changes.into_iter()).map(|change| self.read_change(change.given, &*table));
        let changes = (guests::bringing(&guests).map(Ok).into_iter())
            .chain(tried)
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
            let run = Arc::new(Run { table, changes, seed, fights, next: 0.into(), endings: Mutex::default() });
            let lane = |_| Arc::clone(&run).play(campaign.clone(), caller.clone());
            let mut lanes: JoinSet<_> = (0..campaign.heavy_reads.cores.count).map(lane).collect();
            while !lanes.is_empty() {
                let ended = tokio::select! {
                    ended = lanes.join_next() => ended,
                    () = tokio::time::sleep(PROGRESS_EVERY) => None,
                };
                ended.transpose().map_err(|_| faults::internal())?.transpose()?;
                campaign.still_open_to(&caller)?;
                let so_far = run.endings().fights();
                yield progress(so_far);
            }
            let simulation = Some(run.endings().report(seed, campaign.history.rules.tactics));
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

    fn read_change(&self, given: Option<Given>, table: &dyn AnyTable) -> Result<Command, Refusal> {
        let line = match given {
            Some(Given::Command(command)) => return Ok(command),
            Some(Given::Line(line)) => line,
            None => String::new(),
        };
        let language = &self.history.rules.language;
        match language.read(&line) {
            Ok(Request::Command(_)) | Err(_) => {
                faults::contained(|| table.command_meant(language, &Viewer::admin(), &line))
            }
            _ => Err(Refusal::new(
                Reason::BadUsage,
                "A change must be a command, and that only asks a question.",
                "Try a line such as `add …`, `remove …` or `set …`.",
            )),
        }
    }
}
