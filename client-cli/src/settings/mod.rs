//! Which server, token and campaign to use: a flag, then the environment, then what is saved, then
//! the default.

mod saved;

use std::path::{Path, PathBuf};
use std::{env, fs};

use directories::ProjectDirs;

use crate::failure::Failure;
use crate::options::Options;
use longbox_client::Address;
use longbox_documents::text::decode;
use saved::{ForServer, Saved};

/// The variable that names the campaign, and so outranks the saved one.
pub const CAMPAIGN_VARIABLE: &str = "LONGBOX_CAMPAIGN";

/// The settings of one run.
#[derive(Debug)]
pub struct Settings {
    /// The server.
    pub server: Address,
    /// The token to send it, if there is one.
    pub token: Option<String>,
    /// Empty leaves the choice to the server.
    pub campaign: String,
    file: Option<PathBuf>,
}

impl Settings {
    /// Settles each setting from its first source.
    pub fn load(options: &Options) -> Result<Self, Failure> {
        let folders = ProjectDirs::from("", "", "longbox");
        let config = (env::var_os("LONGBOX_CONFIG_DIR").filter(|folder| !folder.is_empty()))
            .map(PathBuf::from)
            .or_else(|| Some(folders.as_ref()?.config_dir().to_owned()));
        // The server's own variable, so that its admin token is found wherever it keeps it.
        let data = (env::var_os("LONGBOX_DATA").filter(|folder| !folder.is_empty()))
            .map(PathBuf::from)
            .or_else(|| Some(folders.as_ref()?.data_dir().to_owned()));
        Self::resolve(options, variable, config.as_deref(), data.as_deref())
    }

    fn resolve(
        options: &Options,
        variable: impl Fn(&str) -> Option<String>,
        config: Option<&Path>,
        data: Option<&Path>,
    ) -> Result<Self, Failure> {
        let file = config.map(|folder| folder.join("settings.toml"));
        let mut saved = file
            .as_deref()
            .map(Saved::read)
            .transpose()?
            .unwrap_or_default();
        let given = |flag: &Option<String>, name| flag.clone().or_else(|| variable(name));

        let server = match given(&options.server, "LONGBOX_SERVER") {
            Some(text) => text.parse()?,
            None => saved.server.unwrap_or_default(),
        };
        let saved = saved.servers.remove(&server).unwrap_or_default();
        let admin_token = || {
            let from_file = || {
                let bytes = fs::read(data?.join("admin.token")).ok()?;
                Some(decode(&bytes).0.into_owned())
            };
            variable("LONGBOX_ADMIN_TOKEN").or_else(from_file)
        };
        let token = given(&options.token, "LONGBOX_TOKEN")
            .or(saved.token.clone())
            // This machine's admin token never leaves it unasked.
            .or_else(|| server.is_loopback().then(admin_token)?);
        // Another seat's token names its own campaign, which need not be the one last chosen here.
        let names_its_own = (token.as_ref())
            .filter(|_| token != saved.token)
            .is_some_and(|token| token.starts_with(longbox_proto::SEAT_TOKEN_PREFIX));
        let campaign = given(&options.campaign, CAMPAIGN_VARIABLE)
            .or(saved.campaign.filter(|_| !names_its_own));
        Ok(Self {
            server,
            token,
            campaign: campaign.unwrap_or_default(),
            file,
        })
    }

    /// Where the shell keeps the lines that were typed, if there is anywhere.
    pub fn history_file(&self) -> Option<PathBuf> {
        Some(self.file.as_ref()?.with_file_name("history.txt"))
    }

    /// Makes `name` the campaign for the rest of this run, and saves it for later ones.
    pub fn choose_campaign(&mut self, name: &str) -> Result<(), Failure> {
        name.clone_into(&mut self.campaign);
        self.save(|saved| {
            saved
                .servers
                .entry(self.server.clone())
                .or_default()
                .campaign = Some(name.to_owned())
        })
    }

    /// Saves what an invitation holds, for later runs.
    /// Gives the token that it replaces, if that was last used in another campaign.
    pub fn take_seat(
        &self,
        server: Address,
        token: &str,
        campaign: &str,
    ) -> Result<Option<String>, Failure> {
        let mut replaced = None;
        self.save(|saved| {
            let seat = ForServer {
                token: Some(token.to_owned()),
                campaign: Some(campaign.to_owned()),
            };
            replaced = saved.servers.insert(server.clone(), seat);
            saved.server = Some(server);
        })?;
        let elsewhere = replaced.filter(|old| old.campaign.as_deref() != Some(campaign));
        Ok(elsewhere
            .and_then(|old| old.token)
            .filter(|old| old != token))
    }

    /// Forgets what is saved for this run's server.
    pub fn leave_seat(&self) -> Result<(), Failure> {
        self.save(|saved| {
            saved.servers.remove(&self.server);
            saved.server.take_if(|server| *server == self.server);
        })
    }

    fn save(&self, change: impl FnOnce(&mut Saved)) -> Result<(), Failure> {
        let file = self.file.as_deref().ok_or_else(|| {
            Failure::failed("There is no home folder to save the settings in.")
                .hint("Set LONGBOX_CONFIG_DIR to a folder that you can write in.")
        })?;
        // Read afresh: another run may have saved something since this one began.
        let mut saved = Saved::read(file)?;
        change(&mut saved);
        saved.write(file)
    }
}

/// An environment variable. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &str = r#"
        server = "club.example:7420"
        [servers."club.example:7420"]
        token = "saved"
        campaign = "Saved"
    "#;

    fn resolve(options: &Options, variables: &[(&str, &str)]) -> Settings {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("settings.toml"), SAVED).unwrap();
        fs::write(folder.join("admin.token"), "\u{FEFF}admin").unwrap();
        let variable = |name: &str| {
            let found = variables.iter().find(|(key, _)| *key == name);
            found.map(|(_, value)| (*value).to_owned())
        };
        Settings::resolve(options, variable, Some(folder), Some(folder)).unwrap()
    }

    #[test]
    fn a_flag_outranks_a_variable_which_outranks_the_file() {
        let mut options = Options::default();
        let variables = [(CAMPAIGN_VARIABLE, "Variable")];
        assert_eq!(resolve(&options, &[]).campaign, "Saved");
        assert_eq!(resolve(&options, &variables).campaign, "Variable");
        options.campaign = Some("Flag".to_owned());
        assert_eq!(resolve(&options, &variables).campaign, "Flag");
    }

    #[test]
    fn a_token_goes_only_to_its_own_server() {
        let token_for = |server| resolve(&Options::default(), &[("LONGBOX_SERVER", server)]).token;
        assert_eq!(
            token_for("http://club.example:7420").as_deref(),
            Some("saved")
        );
        assert_eq!(token_for("localhost:1").as_deref(), Some("admin"));
        assert_eq!(token_for("club.example:7421"), None);
    }
}
