//! Who may make campaigns from this one, and which organiser made it.

use std::collections::BTreeMap;

use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{Founder, Quota};
use longbox_rules::{Reason, Refusal, Viewer};
use longbox_store::LogId;
use serde::{Deserialize, Serialize};

use crate::access::caller::Home;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Organisers {
    by_seat: BTreeMap<u32, Organiser>,
    maker: Option<Maker>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Organiser {
    pub campaigns: u32,
    pub storage_mib: u32,
    /// Every log that they have begun, including any that has been deleted or was never listed.
    made: Vec<u64>,
}

/// The organiser who made this campaign.
#[derive(Clone, Serialize, Deserialize)]
struct Maker {
    home: Home,
    /// Their seat here; `None` until it is granted, later in the same commit.
    seat: Option<u32>,
    storage_mib: u32,
}

fn log_id(hexadecimal: &str) -> Option<u64> {
    u64::from_str_radix(hexadecimal, 16).ok()
}

impl Organiser {
    pub fn quota(&self) -> Quota {
        Quota {
            campaigns: self.campaigns,
            storage_mib: self.storage_mib,
        }
    }

    pub fn made(&self) -> impl Iterator<Item = LogId> {
        self.made.iter().copied().map(LogId)
    }
}

impl Organisers {
    pub fn get(&self, seat: u32) -> Option<&Organiser> {
        self.by_seat.get(&seat)
    }

    /// An organiser's in their home, or the limit of a campaign that they made.
    pub fn quota_of(&self, seat: u32) -> Option<Quota> {
        match self.maker.as_ref().filter(|it| it.seat == Some(seat)) {
            Some(maker) => Some(Quota {
                campaigns: 0,
                storage_mib: maker.storage_mib,
            }),
            None => self.get(seat).map(Organiser::quota),
        }
    }

    /// The seat here of whoever holds `home`, if they made this campaign.
    pub fn seat_of(&self, home: Home) -> Option<u32> {
        self.maker.as_ref().filter(|it| it.home == home)?.seat
    }

    /// Whether a seat is the admin's, or that of the organiser who made this campaign.
    pub fn is_owner(&self, seat: u32) -> bool {
        seat == Viewer::admin().seat || self.maker.as_ref().is_some_and(|it| it.seat == Some(seat))
    }

    /// Refuses once an organiser's campaign has stored its quota, or if a picture of this size would take it there.
    pub fn has_room(&self, stored: u64, picture: u64) -> Result<(), Refusal> {
        let Some(Maker { storage_mib, .. }) = self.maker else {
            return Ok(());
        };
        within_quota(stored, storage_mib)?;
        within_quota(stored + picture, storage_mib).map_err(|refusal| Refusal {
            message: format!(
                "That picture would fill the {storage_mib} MiB that this campaign may store."
            ),
            hint: "Use a smaller one, or ask the server's admin for more room.".to_owned(),
            ..refusal
        })
    }

    pub fn evolve(&mut self, fact: &Fact) {
        let made_by = |founder: &Option<Founder>| {
            let maker = founder.as_ref().and_then(|it| {
                let home = Home {
                    campaign: log_id(&it.home)?,
                    seat: it.home_seat,
                };
                Some(Maker {
                    home,
                    seat: None,
                    storage_mib: it.storage_mib,
                })
            });
            Self {
                maker,
                ..Self::default()
            }
        };
        match fact {
            Fact::CampaignCreated(created) => *self = made_by(&created.founder),
            Fact::HistoryAdopted(adopted) => *self = made_by(&adopted.founder),
            Fact::SeatGranted(granted) => {
                if let (Some(maker), Some(seat)) = (&mut self.maker, &granted.seat) {
                    maker.seat.get_or_insert(seat.id);
                }
            }
            Fact::OrganiserAppointed(appointed) => {
                let Quota {
                    campaigns,
                    storage_mib,
                } = appointed.quota.unwrap_or_default();
                match self
                    .maker
                    .as_mut()
                    .filter(|it| it.seat == Some(appointed.seat))
                {
                    Some(maker) => maker.storage_mib = storage_mib,
                    None => {
                        let organiser = self.by_seat.entry(appointed.seat).or_default();
                        (organiser.campaigns, organiser.storage_mib) = (campaigns, storage_mib);
                    }
                }
            }
            Fact::CampaignCounted(counted) => {
                if let Some(organiser) = self.by_seat.get_mut(&counted.seat) {
                    organiser.made.extend(log_id(&counted.id));
                }
            }
            Fact::SeatRevoked(revoked) => _ = self.by_seat.remove(&revoked.seat),
            _ => {}
        }
    }
}

pub(crate) fn within_quota(stored: u64, storage_mib: u32) -> Result<(), Refusal> {
    if stored < u64::from(storage_mib) << 20 {
        return Ok(());
    }
    Err(Refusal::new(
        Reason::LimitExceeded,
        format!("The campaign has stored the {storage_mib} MiB that its organiser is allowed."),
        "It can still be read and exported. The server's admin can give it more room, with `organiser NAME --storage-mib N` in this campaign.",
    ))
}
