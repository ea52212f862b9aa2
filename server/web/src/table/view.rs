//! Which moment of a table a page shows, and through whose eyes.

use longbox_proto::map::v1::Map;
use longbox_proto::v1::Viewpoint;
use longbox_proto::v1::viewpoint::Moment;
use longbox_rules::{Reason, Refusal};
use serde::Deserialize;

use super::Seated;
use super::scene_feed::{self, Stretch};

/// Which table is wanted.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct View {
    /// A revision; `None` means the present.
    pub at: Option<u64>,
    /// The overlay's.
    #[serde(default)]
    pub overlay: bool,
    /// The character whose buttons are wanted.
    pub actor: Option<u32>,
}

impl View {
    pub fn at(revision: u64) -> Self {
        Self {
            at: Some(revision),
            ..Self::default()
        }
    }

    /// Whether it has buttons.
    pub fn is_for_playing(self, seated: &Seated) -> bool {
        self.at.is_none() && !self.overlay && seated.can_act()
    }

    /// Whose eyes to use. An overlay is for an audience, so a referee's shows no secrets.
    pub fn seat(self, seated: &Seated) -> String {
        if self.overlay && seated.is_referee() {
            "spectator".to_owned()
        } else {
            seated.address.eyes()
        }
    }

    pub fn viewpoint(self, seated: &Seated) -> Option<Viewpoint> {
        Some(Viewpoint {
            moment: self.at.map(Moment::Revision),
            seat: self.seat(seated),
            scene: seated.address.scene_word(),
        })
    }

    /// For a sheet, which is wherever its character is, even before the page's scene was made.
    pub fn anywhere(self, seated: &Seated) -> Option<Viewpoint> {
        let scene = String::new();
        self.viewpoint(seated).map(|it| Viewpoint { scene, ..it })
    }

    /// Settles which scene is shown, if the request named none.
    pub fn enter(self, seated: &mut Seated) -> Result<(), Refusal> {
        seated.enter("", &self.seat(seated))
    }

    /// The scene's map, if it has one.
    pub async fn map(self, seated: &Seated) -> Result<Option<Map>, Refusal> {
        match (seated.campaign.map(&seated.caller, self.viewpoint(seated))).await {
            Err(refusal) if refusal.reason == Reason::NoMap => Ok(None),
            found => found.map(Some),
        }
    }

    /// A page of the feed, from `through` backwards.
    pub async fn stretch(self, seated: &Seated, through: u64) -> Result<Stretch, Refusal> {
        let mut stretch = scene_feed::page(seated, self.seat(seated), through).await?;
        for commit in stretch
            .commits
            .iter_mut()
            .filter(|commit| self.at.is_some_and(|at| commit.undone_by > at))
        {
            commit.undone_by = 0;
        }
        Ok(stretch)
    }
}
