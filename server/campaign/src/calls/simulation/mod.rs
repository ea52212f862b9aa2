//! Simulations. They work on a copy of the table, and never reach the owner or the log.

mod fair_fight;
mod guests;
mod job;
mod scenario;
mod varying;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use longbox_proto::v1::simulate_request::change::Given;
use longbox_proto::v1::{SimulateRequest, SimulateResponse, Simulation};
use longbox_rules::verbs::shared::MAX_FIGHTS;
use longbox_rules::{Reason, Refusal};
use tokio_stream::{Stream, StreamExt};

use self::fair_fight::Aim;
use self::job::Job;
use self::scenario::{Scenario, read_change};
use self::varying::{Change, Setup};
use crate::{Caller, Campaign, faults};

const USUAL_FIGHTS: u32 = 1_000;
const MAX_CHANGES: usize = 20;
const MAX_FIGHTERS: usize = 100;
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

impl Campaign {
    /// Plays the fight out many times, or searches for a fair one. Dropping the stream stops the work.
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
        let fights = match request.fights {
            0 => USUAL_FIGHTS,
            fights => fights,
        };
        Refusal::unless_within("The number of names", request.with.len(), 0, MAX_FIGHTERS)?;
        let guests = guests::named(table.cast(), &request.with)?;
        let fighters = table.cast().iter().count() + guests.len();
        at_most(MAX_FIGHTS as usize, "fights", fights as usize)?;
        at_most(MAX_CHANGES, "changes", request.changes.len())?;
        at_most(MAX_FIGHTERS, "characters", fighters)?;

        let rules = Arc::clone(&self.history.rules);
        let mut changes = Vec::from_iter(guests::bringing(&guests).map(Change::fixed));
        for change in request.changes {
            let line = match change.given {
                Some(Given::Command(command)) => {
                    changes.push(Change::fixed(command));
                    continue;
                }
                Some(Given::Line(line)) => line,
                None => String::new(),
            };
            changes.push(
                match request.search.is_some() && varying::has_a_blank(&line) {
                    true => Change::WithABlank(line),
                    false => Change::fixed(read_change(&rules.language, &*table, &line)?),
                },
            );
        }
        let setup = Setup {
            rules,
            table,
            changes,
        };
        let aim = (request.search.map(|it| Aim::checked(it, &setup, fights))).transpose()?;

        let job = Arc::new(Job {
            campaign: self.clone(),
            caller: caller.clone(),
            // Short enough to type again.
            seed: (request.seed)
                .unwrap_or_else(|| u64::from_le_bytes(self.outside.random()) % 1_000_000),
            fights,
            played: 0.into(),
            most: (fights * aim.as_ref().map_or(1, Aim::most_trials)).into(),
        });
        let counted = self.usage.open_stream(caller)?;
        Ok(async_stream::try_stream! {
            let _counted = counted;
            yield job.progress();
            let mut work = pin!(work_out(Arc::clone(&job), setup, aim));
            let simulation = loop {
                let ended = tokio::time::timeout(PROGRESS_EVERY, &mut work).await;
                job.campaign.still_open_to(&job.caller)?;
                match ended {
                    Ok(simulation) => break Some(simulation?),
                    Err(_) => yield job.progress(),
                }
            };
            let fights = job.progress().fights_played;
            yield SimulateResponse { fights_played: fights, fights, simulation };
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
            let piece = progress.next().await.ok_or_else(faults::internal)??;
            if let Some(simulation) = piece.simulation {
                return Ok(simulation);
            }
        }
    }
}

async fn work_out(job: Arc<Job>, setup: Setup, aim: Option<Aim>) -> Result<Simulation, Refusal> {
    match aim {
        Some(aim) => fair_fight::search(&job, setup, aim).await,
        None => {
            let scenario: Scenario = job.compute(move || setup.as_it_stands()).await?;
            job.play(scenario).await
        }
    }
}

fn at_most(most: usize, what: &str, count: usize) -> Result<(), Refusal> {
    if count <= most {
        return Ok(());
    }
    Err(Refusal::new(
        Reason::LimitExceeded,
        format!("A simulation takes at most {most} {what}."),
        "Try it with fewer.",
    ))
}
