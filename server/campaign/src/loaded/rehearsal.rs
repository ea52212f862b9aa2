//! Trying a command without giving it.

use longbox_proto::v1::{Command, Commit, Event, SubmitResponse};
use longbox_rules::verbs::Request;
use longbox_rules::{Refusal, ScratchDice, Viewer};

use super::job::Job;
use crate::decide::Supplies;
use crate::state::State;
use crate::{Caller, Campaign, faults};

impl Campaign {
    /// The refusal that a job would meet; or, for a referee, what it would do.
    pub(crate) async fn rehearse(&self, job: Job) -> Result<SubmitResponse, Refusal> {
        let caller = job.caller.clone();
        let read = async move |campaign: &Self, _: &Caller| campaign.rehearse_as_meant(&job).await;
        let events = self.heavy(&caller, read).await?;
        Ok(SubmitResponse {
            commit: Some(Commit {
                events,
                ..Commit::default()
            }),
            ..SubmitResponse::default()
        })
    }

    /// As in earnest, a line that is refused as it stands is read again with the table in view.
    async fn rehearse_as_meant(&self, job: &Job) -> Result<Vec<Event>, Refusal> {
        let (present, line) = (self.present(), &job.given.line);
        let (state, language) = (&present.state, &present.state.rules.language);
        let author = state.author(&job.caller)?;
        state.check_gives(
            &author,
            job.given.command.as_ref().and_then(|it| it.action.as_ref()),
        )?;
        let rehearse = async |mut command: Command| {
            if command.scene.is_empty() {
                command.scene.clone_from(&job.scene);
            }
            if author.viewer.referee
                && let Ok(events) = preview(state, &author.viewer, &command)
            {
                return Ok(events);
            }
            if state.lasting.is_retired {
                return Err(faults::retired());
            }
            let supplies = Supplies {
                outside: &*self.outside,
                past: self
                    .history
                    .past_for(state, &author.viewer, &command)
                    .await?,
                route: job.route,
                bridge: author.bridge,
            };
            // No refusal depends on a secret or a roll, but what happens may. So none of that is told.
            let told = state.decide(
                &author.viewer,
                &command,
                &supplies,
                &mut ScratchDice::default(),
            );
            told.map(|_| Vec::new())
        };
        let command = match job.given.command.clone() {
            None if !line.is_empty() => language.read_command(line),
            command => Ok(command.unwrap_or_default()),
        };
        let as_it_stands = match command {
            Ok(command) => rehearse(command).await,
            Err(refusal) => Err(refusal),
        };
        let Err(refusal) = as_it_stands else {
            return as_it_stands;
        };
        let reread = || (state.table).reread(language, &author.viewer, line, refusal.clone());
        match faults::contained(reread)? {
            Request::Command(command) => rehearse(*command).await,
            _ => Err(refusal),
        }
    }
}

/// Only at the table: a preview of `dice reveal` would give the secret away, and leave it in use.
fn preview(state: &State, referee: &Viewer, command: &Command) -> Result<Vec<Event>, Refusal> {
    let decide = || {
        state
            .table
            .decide(referee, command, &mut ScratchDice::default())
    };
    Ok(referee.sift(&faults::contained(decide)?))
}
