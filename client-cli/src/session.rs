//! What the lines of one run share: the settings and the connection.

use crate::failure::Failure;
use crate::options::Options;
use crate::settings::Settings;
use longbox_client::Client;

/// One run's settings, and its connection once one is needed.
#[derive(Debug)]
pub struct Session {
    /// What holds unless a line's own flags say otherwise.
    pub settings: Settings,
    connection: Option<Client>,
}

impl Session {
    /// Loads the settings, and does not connect yet.
    pub fn new(options: &Options) -> Result<Self, Failure> {
        Ok(Self {
            settings: Settings::load(options)?,
            connection: None,
        })
    }

    /// The client for a line with these options.
    pub async fn client(&mut self, options: &Options) -> Result<Client, Failure> {
        let connection = match &self.connection {
            Some(connection) => connection,
            None => (self.connection).insert(Client::connect(&self.settings.server).await?),
        };
        match options.token.as_ref().or(self.settings.token.as_ref()) {
            Some(token) => Ok(connection.with_token(token)?),
            None => Ok(connection.clone()),
        }
    }

    /// The campaign for a line with these options; empty leaves the choice to the server.
    pub fn campaign(&self, options: &Options) -> String {
        (options.campaign.as_ref().unwrap_or(&self.settings.campaign)).clone()
    }
}
