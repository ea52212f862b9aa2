//! From a token to a caller, and from a name to the campaign that they mean.

use std::net::IpAddr;

use longbox_rules::{Reason, Refusal, names};
use longbox_store::LogId;

use crate::access::caller::{Bound, Home, Pass, bad_token, bot_names_no_campaign, bot_not_let_in};
use crate::{Caller, Campaign, Credentials, Library, Speaker, faults};

impl Library {
    /// The caller that a request's credentials make, for one call.
    pub async fn identify(&self, credentials: &Credentials) -> Result<Caller, Refusal> {
        let Credentials::Token {
            token,
            speaker,
            address,
        } = credentials
        else {
            return Ok(Caller::Admin);
        };
        match Caller::bot(token, speaker.clone(), *address) {
            // Its request names the campaign, so it is checked on entering that.
            Some(bot) => Ok(bot),
            None => self.admit(token, speaker.clone(), *address).await,
        }
    }

    /// The caller that a seat's token makes, for one call from `address`; for a bridge, perhaps
    /// speaking for another seat.
    pub async fn admit(
        &self,
        token: &str,
        speaker: Option<Speaker>,
        address: IpAddr,
    ) -> Result<Caller, Refusal> {
        let admitted = async { self.seat(Pass::from_token(token, speaker)?, address).await };
        Ok(self.counting_failure(admitted.await, address)?.0)
    }

    /// Like [`open`](Self::open), and gives the caller as that campaign knows them. A bot's limits
    /// are then its own in each campaign.
    pub async fn enter(&self, caller: &Caller, name: &str) -> Result<(Caller, Campaign), Refusal> {
        let campaign = match caller {
            Caller::Admin if name.is_empty() => self.load(self.only_campaign().await?).await?,
            Caller::Admin => self.load(self.find(name).await?).await?,
            Caller::Seat(pass) => match pass.campaign {
                Bound::To(id) => self.own_campaign(caller, id, name).await?,
                Bound::NotYet(address) => return self.admit_bot(pass, name, address).await,
            },
        };
        Ok((caller.clone(), campaign))
    }

    async fn admit_bot(
        &self,
        pass: &Pass,
        name: &str,
        address: IpAddr,
    ) -> Result<(Caller, Campaign), Refusal> {
        if name.is_empty() {
            return Err(bot_names_no_campaign());
        }
        let admitted = match self
            .log
            .find(&names::fold(name))
            .await
            .map_err(faults::store)?
        {
            Some(id) => {
                let campaign = Bound::To(id);
                self.seat(
                    Pass {
                        campaign,
                        ..pass.clone()
                    },
                    address,
                )
                .await
            }
            None => Err(bad_token()),
        };
        (self.counting_failure(admitted, address)).map_err(|refusal| match refusal.reason {
            Reason::BadToken => bot_not_let_in(),
            _ => refusal,
        })
    }

    /// Checks that a pass holds a seat, and counts one call.
    async fn seat(&self, pass: Pass, address: IpAddr) -> Result<(Caller, Campaign), Refusal> {
        let Bound::To(id) = pass.campaign else {
            return Err(bad_token());
        };
        self.usage.calls.check_has_waited(&pass)?;
        // An address that keeps failing can load nothing, but locks out no table that is in play.
        if !self.shelves.has(id) {
            self.usage.failed_tokens.check_has_waited(&address)?;
        }
        let campaign = self.load_if_listed(id).await?.ok_or_else(bad_token)?;
        let (present, viewer) = campaign.now(&Caller::Seat(pass.clone()))?;
        self.usage.calls.count(&pass)?;
        // A bridge that speaks for an organiser is none.
        let is_organiser =
            pass.speaker.is_none() && present.state.lasting.organisers.get(viewer.seat).is_some();
        let home = is_organiser.then_some(Home {
            campaign: id.0,
            seat: viewer.seat,
        });
        Ok((Caller::Seat(Pass { home, ..pass }), campaign))
    }

    fn counting_failure<T>(
        &self,
        admitted: Result<T, Refusal>,
        address: IpAddr,
    ) -> Result<T, Refusal> {
        if admitted
            .as_ref()
            .is_err_and(|it| it.reason == Reason::BadToken)
        {
            self.usage.failed_tokens.count(&address)?;
        }
        admitted
    }

    /// The campaign that a caller means by `name`, loaded if need be.
    pub async fn open(&self, caller: &Caller, name: &str) -> Result<Campaign, Refusal> {
        Ok(self.enter(caller, name).await?.1)
    }

    async fn own_campaign(
        &self,
        caller: &Caller,
        id: LogId,
        name: &str,
    ) -> Result<Campaign, Refusal> {
        let campaign = self.load(id).await?;
        let own_name = campaign.present().state.lasting.name.clone();
        // The same answer whether or not the other campaign exists.
        if !name.is_empty() && names::fold(name) != names::fold(&own_name) {
            if let Some(made) = self.made_by(caller, &campaign, name).await? {
                return Ok(made);
            }
            let others = if caller.home().is_some() {
                "and the campaigns that you have made"
            } else {
                "alone"
            };
            let message = format!("This token is for {} {others}.", names::shown(&own_name));
            return Err(Refusal::new(
                Reason::NotAllowed,
                message,
                "Name that campaign, or use another token.",
            ));
        }
        Ok(campaign)
    }
}
