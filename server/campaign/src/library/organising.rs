//! An organiser's campaigns: finding them, and keeping them within the quota.

use std::sync::Arc;

use longbox_proto::v1::{self, CountCampaign, Founder};
use longbox_rules::{Reason, Refusal, names};
use longbox_store::LogId;

use crate::access::caller::Home;
use crate::decide::Route;
use crate::loaded::job::Job;
use crate::state::organisers::Organiser;
use crate::{Caller, Campaign, Library, faults};

/// How often a count is tried while others play in the organiser's home.
const MAX_TRIES: usize = 10;

impl Library {
    /// Whom a new campaign is to be founded for: nobody, if the caller is the admin.
    pub(super) async fn founder(
        &self,
        caller: &Caller,
        what: &str,
    ) -> Result<Option<Founder>, Refusal> {
        let Some(home) = caller.home() else {
            return caller
                .admin_only(what)
                .map(|()| None)
                .map_err(|refusal| Refusal {
                    hint: "Ask whoever runs the server. They can let you, with `organiser NAME`."
                        .to_owned(),
                    ..refusal
                });
        };
        let (present, viewer) = self.load(LogId(home.campaign)).await?.now(caller)?;
        Ok(Some(Founder {
            home: LogId(home.campaign).to_string(),
            home_seat: home.seat,
            name: viewer.name,
            storage_mib: present
                .state
                .lasting
                .organisers
                .get(home.seat)
                .map_or(0, |it| it.storage_mib),
        }))
    }

    /// Refuses an organiser who has all the campaigns that they may. Gives their home, and its revision when that was so.
    pub(super) async fn has_room_for_another(
        &self,
        home: Home,
    ) -> Result<(Campaign, u64), Refusal> {
        let campaign = self.load(LogId(home.campaign)).await?;
        let state = &campaign.present().state;
        let organiser = state
            .lasting
            .organisers
            .get(home.seat)
            .cloned()
            .unwrap_or_default();
        // A draft counts too, so two requests at once cannot both take the last place.
        let mut existing = 0;
        for id in organiser.made() {
            existing += u32::from(self.log.head(id).await.map_err(faults::store)? > 0);
        }
        if existing >= organiser.campaigns {
            return Err(Refusal::new(
                Reason::LimitExceeded,
                format!(
                    "You may have {}, and have {existing}.",
                    names::counted(organiser.campaigns, "campaign")
                ),
                "Retire and delete one, or ask the server's admin for more.",
            ));
        }
        Ok((campaign, state.revision()))
    }

    /// Counts a draft against its organiser's quota. Their home's log puts such counts in order, on any number of servers.
    pub(super) async fn count(
        &self,
        caller: &Caller,
        home: Home,
        draft: LogId,
    ) -> Result<(), Refusal> {
        let mut tries = 0;
        loop {
            let (campaign, revision) = self.has_room_for_another(home).await?;
            let action = CountCampaign {
                id: draft.to_string(),
            }
            .into();
            let job = Job {
                expected_revision: Some(revision),
                ..Job::new(caller, action, String::new(), Route::Founding)
            };
            match campaign.give(job).await {
                Err(refusal) if refusal.reason == Reason::StaleRevision && tries < MAX_TRIES => {
                    tries += 1
                }
                done => return done.map(drop),
            }
        }
    }

    /// The campaign of this name, if the caller made it and still has a seat there.
    pub(super) async fn made_by(
        &self,
        caller: &Caller,
        home: &Campaign,
        name: &str,
    ) -> Result<Option<Campaign>, Refusal> {
        let made = made_from(caller, home);
        if made.is_empty() {
            return Ok(None);
        }
        match self
            .log
            .find(&names::fold(name))
            .await
            .map_err(faults::store)?
        {
            Some(id) if made.contains(&id) => Ok(self
                .load_if_listed(id)
                .await?
                .filter(|it| it.now(caller).is_ok())
                .map(|it| Campaign {
                    home: Some(Arc::new(home.clone())),
                    ..it
                })),
            _ => Ok(None),
        }
    }

    /// Those that the caller made and still has a seat in, by name. One that cannot be read is left out.
    pub(super) async fn all_made_by(&self, caller: &Caller, home: &Campaign) -> Vec<v1::Campaign> {
        let mut all = Vec::new();
        for id in made_from(caller, home) {
            if let Ok(Some(campaign)) = self.load_if_listed(id).await {
                all.extend(campaign.summary(caller));
            }
        }
        all.sort_by_cached_key(|it| names::fold(&it.name));
        all
    }
}

fn made_from(caller: &Caller, home: &Campaign) -> Vec<LogId> {
    let present = home.present();
    let organiser = caller
        .home()
        .and_then(|it| present.state.lasting.organisers.get(it.seat));
    organiser.into_iter().flat_map(Organiser::made).collect()
}
