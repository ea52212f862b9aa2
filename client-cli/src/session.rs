//! What the lines of one run share: the settings and the connection.

use longbox_client::{Client, Error, SubmitStream};
use longbox_proto::v1::{RunLineRequest, RunLineResponse};

use crate::failure::Failure;
use crate::options::Options;
use crate::settings::Settings;

/// One run's settings, and its connection once one is needed.
#[derive(Debug)]
pub struct Session {
    /// What holds unless a line's own flags say otherwise.
    pub settings: Settings,
    connection: Option<Client>,
    /// Whether lines go on a stream, which is quicker when there are many.
    pub streams_lines: bool,
    /// The stream, and the token that it was opened with.
    stream: Option<(Option<String>, SubmitStream)>,
}

impl Session {
    /// Loads the settings, and does not connect yet.
    pub fn new(options: &Options) -> Result<Self, Failure> {
        Ok(Self {
            settings: Settings::load(options)?,
            connection: None,
            streams_lines: false,
            stream: None,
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

    /// Sends a table line. The inner error is the call's.
    pub async fn run_line(
        &mut self,
        options: &Options,
        request: RunLineRequest,
    ) -> Result<Result<RunLineResponse, Error>, Failure> {
        let client = self.client(options).await?;
        if !self.streams_lines || options.token.is_some() {
            return Ok(client.run_line(request).await);
        }
        let token = &self.settings.token;
        self.stream.take_if(|(opened_with, _)| opened_with != token);
        let (_, stream) =
            (self.stream).get_or_insert_with(|| (token.clone(), client.submit_stream()));
        Ok(stream.run_line(request).await)
    }

    /// The campaign for a line with these options; empty leaves the choice to the server.
    pub fn campaign(&self, options: &Options) -> String {
        (options.campaign.as_ref().unwrap_or(&self.settings.campaign)).clone()
    }
}
