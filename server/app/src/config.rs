//! The command line.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::Parser;
use directories::ProjectDirs;

/// Where both programs look for each other unless told otherwise.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7420";

/// A campaign server for tabletop role-playing games.
///
/// The admin token is LONGBOX_ADMIN_TOKEN, or is made on first start and kept in DIR/admin.token.
/// LONGBOX_LOG sets what is logged to standard error, such as `debug`.
#[derive(Debug, Parser)]
#[command(name = "longbox-server", version)]
pub struct Config {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "HOST:PORT", default_value = DEFAULT_ADDRESS, value_parser = address)]
    pub listen: SocketAddr,

    /// The folder to keep campaigns in [default: your data folder]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,

    /// Add a small campaign with a fight under way, and print what to type next
    #[arg(long)]
    pub demo: bool,
}

impl Config {
    /// The data folder, unless none was given and the user has no home.
    pub fn data_folder(&self) -> Option<PathBuf> {
        let usual = || Some(ProjectDirs::from("", "", "longbox")?.data_dir().to_owned());
        self.data.clone().or_else(usual)
    }
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let found = text
        .to_socket_addrs()
        .ok()
        .and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| format!("give a host and a port, such as {DEFAULT_ADDRESS}"))
}
