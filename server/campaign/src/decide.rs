//! Turning a command into the next commit. Nothing here touches the store.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bytes::Bytes;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::{CampaignCreated, Command, DiceCut, Given, Header, Role};
use longbox_rules::{Readers, Reason, Refusal, Told, Viewer, names};
use prost_types::Timestamp;

use crate::entry::Entry;
use crate::state::State;
use crate::{Outside, faults};

/// The most bytes in a commit. Clients take 4 MiB, and a reply or a page holds more than one copy.
const MAX_COMMIT: usize = 1024 * 1024;

const MAX_CUT: usize = 200;

/// A commit that is not yet durable, and the state that it leads to.
pub(crate) struct Draft {
    pub entry: Entry,
    pub record: Bytes,
    pub state: State,
}

impl State {
    /// Decides a command and seals its commit.
    pub fn draft(
        &self,
        author: &Viewer,
        given: Given,
        request_id: String,
        outside: &dyn Outside,
    ) -> Result<Draft, Refusal> {
        // `self` is never changed, so a panic in one game's rules costs one command and no more.
        let attempt = catch_unwind(AssertUnwindSafe(|| {
            let told = self.decide(
                author,
                given.command.as_ref().unwrap_or(&Command::default()),
                outside,
            )?;
            let header = Header {
                rules_revision: self.rules.rules_revision,
                time: Some(self.next_time(outside)),
                seat: author.seat,
                author: author.name.clone(),
                request_id,
                ..Header::default()
            };
            let (entry, record) = Entry::seal(self.standing.head, header, given, told, outside);
            if record.len() > MAX_COMMIT {
                let message = format!("That would make a commit of more than {MAX_COMMIT} bytes.");
                return Err(Refusal::new(
                    Reason::LimitExceeded,
                    message,
                    "Do it in smaller steps.",
                ));
            }
            let mut state = self.clone();
            state.apply(&entry)?;
            Ok(Draft {
                entry,
                record,
                state,
            })
        }));
        attempt.unwrap_or_else(|_| Err(faults::internal()))
    }

    /// Times never run backwards, so that the log can be searched by them.
    fn next_time(&self, outside: &dyn Outside) -> Timestamp {
        let now = Timestamp::from(outside.now());
        std::cmp::max_by_key(now, self.time(), |time| (time.seconds, time.nanos))
    }

    fn decide(
        &self,
        author: &Viewer,
        command: &Command,
        outside: &dyn Outside,
    ) -> Result<Vec<Told>, Refusal> {
        let dice = &self.standing.dice;
        let told = match &command.action {
            Some(Action::CreateCampaign(create)) if self.revision() == 0 => {
                let created = CampaignCreated {
                    name: create.name.clone(),
                    game: create.game.clone(),
                };
                let text = format!("{} begins: a campaign of {}", create.name, self.rules.title);
                let mut told = vec![Told::new(Readers::Everyone, created, Role::Headline, text)];
                told.extend(dice.start_fresh(outside));
                told
            }
            Some(Action::CreateCampaign(_)) => {
                let hint = "Call CampaignService.CreateCampaign to make another.";
                return Err(Refusal::new(
                    Reason::BadUsage,
                    "This campaign exists already.",
                    hint,
                ));
            }
            Some(Action::CutDice(cut)) => {
                let text = names::checked_text("cut", &cut.text, MAX_CUT)?;
                let said = format!("{} cuts the dice: {text}", author.name);
                vec![Told::new(
                    Readers::Everyone,
                    DiceCut { text },
                    Role::Headline,
                    said,
                )]
            }
            Some(Action::RevealDice(_)) => {
                referee_only(author, "reveal the dice")?;
                [dice.reveal(), dice.start_fresh(outside)].concat()
            }
            _ => return self.table.decide(author, command, &mut dice.dice()),
        };
        if !command.dice.is_empty() {
            return Err(Refusal::new(
                Reason::LeftoverDice,
                "This command rolls no dice.",
                "Leave out --dice.",
            ));
        }
        Ok(told)
    }
}

pub(crate) fn referee_only(viewer: &Viewer, what: &str) -> Result<(), Refusal> {
    if viewer.referee {
        Ok(())
    } else {
        Err(Refusal::referee_only(what))
    }
}
