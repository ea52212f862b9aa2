//! Where a table's pages are.

use longbox_rules::SceneId;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// The id of the seat that the admin takes at every table.
pub const ADMIN_SEAT: u32 = 0;

/// Where a campaign's table is, for whoever asks.
pub fn table_path(campaign: &str) -> String {
    format!("/t/{}", utf8_percent_encode(campaign, IN_PATH))
}

/// One seat's pages at one table. Every link names the seat and the scene, so following one changes
/// neither.
#[derive(Clone)]
pub struct Address {
    /// Of the table's page.
    pub path: String,
    pub seat: u32,
    /// `None` leaves it to the seat's current scene.
    pub scene: Option<SceneId>,
    /// The seat through whose eyes a referee is looking.
    pub sees_as: Option<u32>,
}

impl Address {
    pub fn new(campaign: &str, seat: u32) -> Self {
        Self {
            path: table_path(campaign),
            seat,
            scene: None,
            sees_as: None,
        }
    }

    pub fn in_scene(&self, scene: Option<SceneId>) -> Self {
        Self {
            scene,
            ..self.clone()
        }
    }

    pub fn seeing_as(&self, sees_as: Option<u32>) -> Self {
        Self {
            sees_as,
            ..self.clone()
        }
    }

    /// `sees_as`, as a viewpoint takes it.
    pub fn eyes(&self) -> String {
        (self.sees_as.map(|seat| format!("@{seat}"))).unwrap_or_default()
    }

    /// The scene as a line or a viewpoint takes it; empty for none. An id never comes to mean another
    /// scene, as a name may.
    pub fn scene_word(&self) -> String {
        self.scene
            .map(|scene| format!("@{}", scene.0))
            .unwrap_or_default()
    }

    /// `page` is such as `/overlay`, or empty for the table itself.
    pub fn link(&self, page: &str) -> String {
        let link = format!("{}{page}?seat={}", self.path, self.seat);
        let link = match self.sees_as {
            Some(seat) => format!("{link}&as={seat}"),
            None => link,
        };
        match self.scene {
            Some(_) => format!("{link}&scene={}", self.scene_word()),
            None => link,
        }
    }

    /// The page as of a revision, or with `None` as it is now.
    pub fn link_at(&self, page: &str, at: Option<u64>) -> String {
        match at {
            Some(revision) => format!("{}&at={revision}", self.link(page)),
            None => self.link(page),
        }
    }
}
