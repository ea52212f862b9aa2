//! What every task shares.

use longbox_client::proto::v1::Table;
use longbox_client::{Address, Client, bot_key};

use crate::discord::{Discord, UserId};
use crate::saved::Folder;

pub const MAIN_SCENE: &str = "main";

pub struct Bot {
    pub discord: Discord,
    /// Speaking for nobody.
    pub longbox: Client,
    pub server: Address,
    pub token: String,
    pub folder: Folder,
}

impl Bot {
    /// The server, as the seat that a Discord user is enrolled in.
    pub fn speaking_for(&self, user: UserId) -> Client {
        self.longbox.speaking_for_id(&user.to_string())
    }

    /// The line by which a referee lets this bot in. It is no secret.
    pub fn admission(&self) -> String {
        format!("bot discord {}", bot_key(&self.token))
    }
}

/// A table has no scene's name while there is only one.
pub fn scene_of(table: &Table) -> &str {
    match table.scene.as_str() {
        "" => MAIN_SCENE,
        scene => scene,
    }
}
