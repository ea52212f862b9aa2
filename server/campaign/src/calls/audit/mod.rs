//! The server's half of an audit: deciding every command again, with the dice that it had.

use std::sync::Arc;

use longbox_ledger::Hash;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{AuditResponse, DiceStream, Die, Draws, Finding, Rolled};
use longbox_rules::{Dice, Readers, Refusal, Told, Viewer};
use tokio_stream::Stream;

use crate::decide::{Route, Supplies};
use crate::heavy::checkpoint;
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::seats::gives_commands;
use crate::{Caller, Campaign};

const MAX_NOTES: usize = 100;

impl Campaign {
    /// Decides each command up to a revision again (0 for all), reporting after each page.
    pub fn audit(
        &self,
        caller: &Caller,
        through: u64,
    ) -> Result<impl Stream<Item = Result<AuditResponse, Refusal>> + Send + use<>, Refusal> {
        let (present, _) = self.now(caller)?;
        let last_revision = if through == 0 {
            present.state.revision()
        } else {
            present.state.has_reached(through)?
        };
        let campaign = self.clone();
        self.heavy_stream(caller, async_stream::try_stream! {
            let mut state = State::empty(Arc::clone(&campaign.history.rules));
            let mut newest_rules = 0;
            let mut progress = AuditResponse { last_revision, ..AuditResponse::default() };
            while state.revision() < last_revision && progress.failure.is_none() {
                for entry in campaign.history.page(state.revision(), last_revision).await? {
                    checkpoint()?;
                    newest_rules = entry.header.rules_revision.max(newest_rules);
                    campaign.compare(&state, &entry, newest_rules, &mut progress).await?;
                    if progress.failure.is_some() {
                        break;
                    }
                    campaign.history.advance(&mut state, &entry).await?;
                    (progress.revision, progress.hash) = (entry.revision(), entry.link.hash.to_string());
                }
                yield progress.clone();
            }
        })
    }

    /// Older rules are no excuse once the log has reached `newest_rules`.
    ///
    /// Findings give no content, because the caller may not be allowed to see it.
    async fn compare(
        &self,
        before: &State,
        entry: &Entry,
        newest_rules: u32,
        progress: &mut AuditResponse,
    ) -> Result<(), Refusal> {
        let Some(same) = self.gives_the_same_events(before, entry).await? else {
            return Ok(());
        };
        let finding = |message: String| Finding {
            revision: entry.revision(),
            line: 0,
            message,
        };
        let (then, now) = (entry.header.rules_revision, before.rules.rules_revision);
        if same {
            progress.commands_redecided += 1;
        } else if then > now {
            progress.failure = Some(finding(format!(
                "it claims rules revision {then}, which only a newer longbox can check"
            )));
        } else if then == now || then < newest_rules {
            progress.failure = Some(finding(
                "the rules do not give these events for its command and dice".to_owned(),
            ));
        } else if progress.notes.len() < MAX_NOTES {
            progress.notes.push(finding(format!(
                "rules revision {then} decided it, and revision {now} would differ"
            )));
        }
        Ok(())
    }

    /// `None` for a command whose events are dice secrets, which the archive's audit covers.
    async fn gives_the_same_events(
        &self,
        before: &State,
        entry: &Entry,
    ) -> Result<Option<bool>, Refusal> {
        let author = match before.lasting.seats.get(entry.header.seat) {
            Some(seat) if gives_commands(seat) => before.viewer_of(seat),
            None if entry.header.seat == Viewer::admin().seat => Viewer::admin(),
            _ => return Ok(Some(false)),
        };
        let Some(command) = entry
            .given
            .command
            .as_ref()
            .filter(|_| author.name == entry.header.author)
        else {
            return Ok(Some(false));
        };
        let may_make_secrets = match command.action {
            Some(Action::CreateCampaign(_)) => Some(entry.revision() == 1),
            Some(Action::AdoptHistory(_)) => Some(author == Viewer::admin()),
            Some(Action::RevealDice(_)) => Some(author.referee),
            _ => None,
        };
        if let Some(allowed) = may_make_secrets {
            // Such a commit could otherwise carry any event unexamined.
            let only_of_dice = entry.told.iter().all(|told| {
                use Fact::*;
                matches!(
                    told.event.fact,
                    Some(
                        CampaignCreated(_)
                            | HistoryAdopted(_)
                            | DiceSealed(_)
                            | DiceSecretKept(_)
                            | DiceRevealed(_)
                    )
                )
            });
            return Ok((!allowed || !only_of_dice).then_some(false));
        }
        let supplies = Supplies {
            outside: &*self.outside,
            past: self
                .history
                .sealed_at(before.looks_back_at(&author, command))
                .await?,
            route: Route::Invitation(Hash::default()),
        };
        let again = before.decide(&author, command, &supplies, &mut RecordedDice::of(entry));
        Ok(Some(
            again.is_ok_and(|again| shown(&again).eq(shown(&entry.told))),
        ))
    }
}

fn shown(told: &[Told]) -> impl Iterator<Item = &Told> {
    told.iter().filter(|told| told.readers != Readers::Server)
}

/// The server's dice as a commit recorded them, so that no secret is needed.
struct RecordedDice<'a> {
    rolls: Vec<&'a Rolled>,
    roll: usize,
    faces_used: usize,
}

impl<'a> RecordedDice<'a> {
    fn of(entry: &'a Entry) -> Self {
        let rolls = entry.facts().filter_map(|fact| {
            if let Fact::Rolled(rolled) = fact {
                Some(rolled)
            } else {
                None
            }
        });
        Self {
            rolls: rolls.collect(),
            roll: 0,
            faces_used: 0,
        }
    }
}

impl Dice for RecordedDice<'_> {
    fn face(&mut self, _: DiceStream, sides: u32) -> u32 {
        let dice: &[Die] = self.rolls.get(self.roll).map_or(&[], |rolled| &rolled.dice);
        let die = dice.iter().filter(|die| !die.entered).nth(self.faces_used);
        self.faces_used += 1;
        // Past the record the events differ whatever is rolled; varied faces let a reroll end.
        let made_up = (self.roll + self.faces_used) as u32 % sides + 1;
        die.map_or(made_up, |die| die.face.clamp(1, sides))
    }

    fn end_roll(&mut self, _: DiceStream) -> Option<Draws> {
        (self.roll, self.faces_used) = (self.roll + 1, 0);
        self.rolls.get(self.roll - 1)?.draws
    }
}
