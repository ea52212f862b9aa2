//! The shortest way from a request to a campaign's owner.
//!
//! Other calls catch up with a shared store before they trust a token. A command need not: its owner checks
//! the seat again, and answers only from a state that the store has shown to be the latest.

use longbox_proto::EncodedSubmitResponse;
use longbox_proto::v1::{RunLineRequest, RunLineResponse, SubmitRequest};
use longbox_rules::verbs::Request;
use longbox_rules::{Reason, Refusal, names};

use crate::access::caller::{Bound, Pass};
use crate::{Caller, Campaign, Credentials, Library};

impl Library {
    /// Admits a caller to the campaign that a request names, and gives its typed command.
    pub async fn submit(
        &self,
        credentials: &Credentials,
        request: SubmitRequest,
    ) -> Result<EncodedSubmitResponse, Refusal> {
        let at_hand =
            (self.at_hand(credentials, &request.campaign)).filter(|_| !request.validate_only);
        let name = request.campaign.clone();
        let give = async |caller: Caller, campaign: Campaign, request| {
            campaign.submit_encoded(&caller, request).await
        };
        self.give(credentials, &name, at_hand, request, give).await
    }

    /// The same for a table line.
    pub async fn run_line(
        &self,
        credentials: &Credentials,
        request: RunLineRequest,
    ) -> Result<RunLineResponse, Refusal> {
        let reaches_the_owner = |campaign: &Campaign| {
            let read = campaign.history.rules.language.read(&request.line);
            !request.validate_only && matches!(read, Ok(Request::Command(_)))
        };
        let at_hand = (self.at_hand(credentials, &request.campaign))
            .filter(|(_, campaign)| !campaign.is_shared || reaches_the_owner(campaign));
        let name = request.campaign.clone();
        let give = async |caller: Caller, campaign: Campaign, request| {
            campaign.run_line(&caller, request).await
        };
        self.give(credentials, &name, at_hand, request, give).await
    }

    /// Counts a stream of commands against its caller's limit, until the result is dropped.
    pub fn count_stream(&self, caller: &Caller) -> Result<impl Send + use<>, Refusal> {
        self.usage.open_stream(caller)
    }

    async fn give<Q: Clone, R>(
        &self,
        credentials: &Credentials,
        name: &str,
        at_hand: Option<(Caller, Campaign)>,
        request: Q,
        give: impl AsyncFn(Caller, Campaign, Q) -> Result<R, Refusal>,
    ) -> Result<R, Refusal> {
        if let Some((caller, campaign)) = at_hand {
            if let Caller::Seat(pass) = &caller {
                self.usage.calls.check_has_waited(pass)?;
                self.usage.calls.count(pass)?;
            }
            if !campaign.is_shared {
                return give(caller, campaign, request).await;
            }
            // Its owner may find that the log has been deleted or replaced, or the seat revoked. Nothing is written then.
            match give(caller, campaign, request.clone()).await {
                Err(refusal)
                    if matches!(refusal.reason, Reason::ShuttingDown | Reason::BadToken) => {}
                answer => return answer,
            }
        }
        let (caller, campaign) = self.enter(&self.identify(credentials).await?, name).await?;
        give(caller, campaign, request).await
    }

    /// A loaded campaign in which the credentials hold a seat, as far as this server has heard.
    fn at_hand(&self, credentials: &Credentials, name: &str) -> Option<(Caller, Campaign)> {
        let named = || self.shelves.id_of(&names::fold(name));
        let Credentials::Token {
            token,
            speaker,
            address,
        } = credentials
        else {
            return Some((Caller::Admin, self.shelves.working(named()?)?));
        };
        let (id, pass) = match Caller::bot(token, speaker.clone(), *address) {
            Some(Caller::Seat(pass)) => (named()?, pass),
            _ => {
                let pass = Pass::from_token(token, speaker.clone()).ok()?;
                let Bound::To(id) = pass.campaign else {
                    return None;
                };
                // An organiser's token is good for other campaigns too.
                (name.is_empty() || named() == Some(id)).then_some((id, pass))?
            }
        };
        let campaign = self.shelves.working(id)?;
        let caller = Caller::Seat(Pass {
            campaign: Bound::To(id),
            ..pass
        });
        campaign.now(&caller).is_ok().then_some((caller, campaign))
    }
}
