//! Odds. They work on a copy of the table, and never reach the owner or the log.

use longbox_proto::v1::get_odds_request::Subject as Asked;
use longbox_proto::v1::get_odds_response::Odds;
use longbox_proto::v1::{GetOddsRequest, GetOddsResponse};
use longbox_rules::odds::{self, Subject};
use longbox_rules::{Reason, Refusal};

use crate::heavy::checkpoint;
use crate::{Caller, Campaign};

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
}
