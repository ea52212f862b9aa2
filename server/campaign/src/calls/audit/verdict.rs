//! Deciding one commit's command again.

use longbox_ledger::Hash;
use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_rules::{Refusal, Viewer};

use super::likeness::Likeness;
use super::recorded_dice::RecordedDice;
use crate::Campaign;
use crate::decide::{Route, Supplies};
use crate::state::State;
use crate::state::entry::Entry;
use crate::state::seats::gives_commands;

/// What came of deciding a commit's command again.
pub enum Verdict {
    /// Its events are dice secrets, which the archive's audit covers.
    OnlyOfDice,
    /// No revision of the rules would have let its author make it.
    Unauthorised,
    /// The server gave it, though it was not what the deadlines called for at its time.
    NotDue,
    Compared(Likeness),
}

impl Campaign {
    pub(super) async fn decide_again(
        &self,
        before: &State,
        entry: &Entry,
    ) -> Result<Verdict, Refusal> {
        let author = match before.lasting.seats.get(entry.header.seat) {
            Some(seat) if gives_commands(seat) || before.is_enrolling(seat.id, entry.action()) => {
                before.viewer_of(seat)
            }
            None if entry.header.seat == Viewer::admin().seat => Viewer::admin(),
            None if entry.header.seat == Viewer::SERVER_SEAT => Viewer::server(),
            _ => return Ok(Verdict::Unauthorised),
        };
        let Some(command) = entry
            .given
            .command
            .as_ref()
            .filter(|_| author.name == entry.header.author)
        else {
            return Ok(Verdict::Unauthorised);
        };
        if author == Viewer::server() && before.due_at(entry.moment()).as_ref() != Some(command) {
            let is_about_a_deadline = matches!(
                command.action,
                Some(Action::Remind(_) | Action::EnforceDeadline(_) | Action::PauseDeadlines(_))
            );
            return Ok(match is_about_a_deadline {
                true => Verdict::NotDue,
                false => Verdict::Unauthorised,
            });
        }
        let may_make_secrets = match command.action {
            Some(Action::CreateCampaign(_)) => Some(entry.revision() == 1),
            Some(Action::AdoptHistory(_)) => Some(author == Viewer::admin()),
            Some(Action::RevealDice(_)) => Some(author.referee),
            _ => None,
        };
        if let Some(allowed) = may_make_secrets {
            // Such a commit could otherwise carry any event unexamined.
            let founders_seat = before.seat_founder(match &command.action {
                Some(Action::CreateCampaign(it)) => it.founder.as_ref(),
                Some(Action::AdoptHistory(it)) => it.founder.as_ref(),
                _ => None,
            });
            let only_of_dice = entry.told.iter().all(|told| {
                use Fact::*;
                founders_seat
                    .iter()
                    .any(|it| it.event.fact == told.event.fact)
                    || matches!(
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
            return Ok(match allowed && only_of_dice {
                true => Verdict::OnlyOfDice,
                false => Verdict::Unauthorised,
            });
        }
        let supplies = Supplies {
            outside: &*self.outside,
            past: self.history.past_for(before, &author, command).await?,
            route: Route::Invitation(Hash::default()),
            bridge: entry.header.bridge,
        };
        let again = before.decide(&author, command, &supplies, &mut RecordedDice::of(entry));
        let likeness = Likeness::of(&entry.told, again, before.rules.wording);
        Ok(Verdict::Compared(likeness))
    }
}
