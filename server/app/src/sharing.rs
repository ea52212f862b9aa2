//! Where the server listens, and the address by which other devices reach it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::config::Config;
use crate::error::Error;

pub struct Reach {
    pub listen: SocketAddr,
    /// Under `--share`, the address for invitations.
    pub shared: Option<IpAddr>,
}

impl Reach {
    pub fn of(config: &Config) -> Result<Self, Error> {
        let mut listen = config.listen;
        if !config.share {
            return Ok(Self {
                listen,
                shared: None,
            });
        }
        let chosen = Some(listen.ip()).filter(|ip| !ip.is_loopback() && !ip.is_unspecified());
        let shared =
            (config.share_address.or(chosen).or_else(on_the_network)).ok_or(Error::NoNetwork)?;
        // Every network, so that the command line still finds the server on loopback.
        if listen.ip().is_loopback() {
            listen.set_ip(match shared {
                IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
            });
        }
        Ok(Self {
            listen,
            shared: Some(shared),
        })
    }
}

/// That of the default route, or on a network that has none, the first private one. Nothing is sent.
fn on_the_network() -> Option<IpAddr> {
    let routed = local_ip_address::local_ip().ok();
    routed.filter(|ip| !ip.is_loopback()).or_else(|| {
        let interfaces = local_ip_address::list_afinet_netifas().ok()?;
        let mut addresses = interfaces.into_iter().map(|(_, ip)| ip);
        addresses.find(|&ip| ip.is_ipv4() && is_private(ip))
    })
}

/// Whether the internet cannot reach it.
pub fn is_private(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    }
}

/// What a browser here should open. Not every one takes `0.0.0.0` to mean this machine.
pub fn from_this_machine(mut bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => bound.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => bound.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    bound
}
