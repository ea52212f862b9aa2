//! Deciding who may make campaigns, and counting those that they do.

use longbox_proto::v1::{
    AppointOrganiser, CampaignCounted, CountCampaign, Founder, OrganiserAppointed, Quota, Role,
    Seat, SeatGranted, SeatRole,
};
use longbox_rules::{Readers, Reason, Refusal, Told, Viewer, names};

use crate::state::State;
use crate::state::seats::gives_commands;

const MAX_CAMPAIGNS: u32 = 1000;
const MAX_MIB: u32 = 1_000_000;
const FIRST_QUOTA: Quota = Quota {
    campaigns: 3,
    storage_mib: 256,
};

impl State {
    pub(super) fn appoint_organiser(
        &self,
        author: &Viewer,
        order: &AppointOrganiser,
    ) -> Result<Vec<Told>, Refusal> {
        if author.seat != Viewer::admin().seat {
            let message = "Only the server's admin can let someone make campaigns.";
            return Err(Refusal::new(
                Reason::NotAllowed,
                message,
                "Ask whoever runs the server.",
            ));
        }
        let seat = self.lasting.seats.meant(&order.seat)?;
        let present = (self.lasting.organisers.quota_of(seat.id)).unwrap_or(FIRST_QUOTA);
        let quota = Quota {
            campaigns: order.campaigns.unwrap_or(present.campaigns),
            storage_mib: order.storage_mib.unwrap_or(present.storage_mib),
        };
        if !gives_commands(seat) {
            let message = format!("{} can only watch.", seat.name);
            return Err(Refusal::new(
                Reason::BadUsage,
                message,
                "Name a player's seat or a referee's.",
            ));
        }
        let campaigns =
            Refusal::unless_within("The number of campaigns", quota.campaigns, 0, MAX_CAMPAIGNS)?;
        let storage_mib = Refusal::unless_within("The size in MiB", quota.storage_mib, 1, MAX_MIB)?;
        let text = match campaigns {
            _ if self.lasting.organisers.is_owner(seat.id) => {
                format!("This campaign may store {storage_mib} MiB")
            }
            0 => format!("{} may make no more campaigns", seat.name),
            _ => format!(
                "{} may have {}, and a new one may store {storage_mib} MiB",
                seat.name,
                names::counted(campaigns, "campaign")
            ),
        };
        let appointed = OrganiserAppointed {
            seat: seat.id,
            quota: Some(quota),
        };
        Ok(vec![Told::new(
            Readers::Everyone,
            appointed,
            Role::Headline,
            text,
        )])
    }

    /// The [`Library`](crate::Library) has checked the quota, since only the store knows what still exists.
    pub(super) fn count_campaign(&self, author: &Viewer, order: &CountCampaign) -> Vec<Told> {
        let counted = CampaignCounted {
            seat: author.seat,
            id: order.id.clone(),
        };
        let text = format!("{} starts a campaign", author.name);
        vec![Told::new(
            Readers::seat(author.seat),
            counted,
            Role::Headline,
            text,
        )]
    }

    /// The seat of the organiser who is making this campaign, if one is. It needs no token of its own.
    pub(crate) fn seat_founder(&self, founder: Option<&Founder>) -> Vec<Told> {
        let seated = founder.map(|founder| {
            let seat = Some(Seat {
                id: self.lasting.seats.next_id(),
                name: founder.name.clone(),
                role: SeatRole::Referee.into(),
                ..Seat::default()
            });
            let text = format!("{} is its referee", founder.name);
            Told::new(Readers::Everyone, SeatGranted { seat }, Role::Footer, text)
        });
        Vec::from_iter(seated)
    }
}
