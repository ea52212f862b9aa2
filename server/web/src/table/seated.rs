//! Someone at a table.

use std::time::Duration;

use longbox_campaign::{Caller, Campaign};
use longbox_proto::v1::{self, SeatRole};
use longbox_rules::{Refusal, SceneId};

use super::address::Address;

pub fn seat_in(summary: &v1::Campaign) -> v1::Seat {
    (summary.seat.clone())
        .and_then(|listing| listing.seat)
        .unwrap_or_default()
}

/// Someone at the table that the path names. Every handler of a table's page takes one.
pub struct Seated {
    pub caller: Caller,
    pub campaign: Campaign,
    /// As it stood when the request came.
    pub summary: v1::Campaign,
    pub address: Address,
    /// The browser has tokens for other seats here too.
    pub holds_others: bool,
    pub call_timeout: Duration,
}

impl Seated {
    pub fn seat(&self) -> v1::Seat {
        seat_in(&self.summary)
    }

    /// Of the whole campaign, or of any scene.
    pub fn is_referee(&self) -> bool {
        let seat = self.seat();
        seat.role() == SeatRole::Referee || !seat.refereed_scenes.is_empty()
    }

    pub fn referees(&self, scene: SceneId) -> bool {
        let seat = self.seat();
        seat.role() == SeatRole::Referee || seat.refereed_scenes.contains(&scene.0)
    }

    /// Whether its pages offer anything to do. A spectator's do not, nor a referee's look through another's eyes.
    pub fn can_act(&self) -> bool {
        self.address.sees_as.is_none()
            && matches!(self.seat().role(), SeatRole::Referee | SeatRole::Player)
    }

    /// Whether one of the campaign's switches is on.
    pub fn has_on(&self, setting: &str) -> bool {
        let request = v1::ListSettingsRequest {
            page_size: u32::MAX,
            ..Default::default()
        };
        let all = self.campaign.settings(&self.caller, &request);
        all.is_ok_and(|all| {
            all.settings
                .iter()
                .any(|it| it.key == setting && it.value == "on")
        })
    }

    /// The latest revision, which may be later than the summary's.
    pub fn head(&self) -> Result<u64, Refusal> {
        Ok(self.campaign.summary(&self.caller)?.revision)
    }

    /// Keeps the request to the scene that `name` means to `seat`, as in a viewpoint, unless it has one.
    pub fn enter(&mut self, name: &str, seat: &str) -> Result<(), Refusal> {
        if self.address.scene.is_none() {
            self.address.scene = Some(self.campaign.scene_meant(&self.caller, name, seat)?);
        }
        Ok(())
    }

    /// Whether the audience of its overlay knows of its scene.
    pub fn is_scene_public(&self) -> bool {
        let scene = self.address.scene_word();
        !self.is_referee()
            || self
                .campaign
                .scene_meant(&self.caller, &scene, "spectator")
                .is_ok()
    }

    /// The scene that it has entered.
    pub fn scene(&self) -> SceneId {
        self.address.scene.unwrap_or_default()
    }

    /// One of the reports that take no subject, as things stand.
    pub async fn report(&self, name: &str) -> Result<v1::Report, Refusal> {
        let request = v1::GetReportRequest {
            name: name.to_owned(),
            viewpoint: Some(v1::Viewpoint {
                seat: self.address.eyes(),
                ..Default::default()
            }),
            ..Default::default()
        };
        self.campaign.report(&self.caller, request).await
    }
}
