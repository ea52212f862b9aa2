//! Where a server is.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tonic::transport::Uri;

use super::Error;

const DEFAULT_PORT: u16 = 7420;

/// A server's address, read from `https://HOST:PORT`, `http://HOST:PORT`, `HOST:PORT` or `HOST`.
///
/// The last three compare equal. The default is the server's own: `http://127.0.0.1:7420`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    host: String,
    port: u16,
    is_tls: bool,
}

impl Address {
    /// Whether the connection is encrypted.
    pub fn is_tls(&self) -> bool {
        self.is_tls
    }

    /// Whether the server is on this machine.
    pub fn is_loopback(&self) -> bool {
        let ip = self.host.trim_matches(['[', ']']).parse::<IpAddr>();
        self.host == "localhost" || ip.is_ok_and(|ip| ip.is_loopback())
    }
}

impl Default for Address {
    fn default() -> Self {
        Self {
            host: "127.0.0.1".to_owned(),
            port: DEFAULT_PORT,
            is_tls: false,
        }
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = |why| Error::BadAddress {
            address: text.to_owned(),
            why,
        };
        let lower = text.trim().to_ascii_lowercase();
        let (rest, usual_port) = match lower.split_once("://") {
            None => (lower.as_str(), DEFAULT_PORT),
            Some(("http", rest)) => (rest, 80),
            Some(("https", rest)) => (rest, 443),
            Some(_) => return Err(bad("only http:// and https:// are supported")),
        };
        let rest = rest.trim_end_matches('/');
        let uri = Uri::from_str(&format!("http://{rest}")).ok();
        let host = (uri.as_ref().and_then(Uri::host))
            .filter(|host| !host.is_empty())
            .ok_or_else(|| bad("it names no host"))?;
        let port = match rest.strip_prefix(host) {
            Some("") => Some(usual_port),
            after => after.and_then(|after| after.strip_prefix(':')?.parse().ok()),
        };
        Ok(Self {
            host: host.to_owned(),
            is_tls: lower.starts_with("https://"),
            port: port.ok_or_else(|| bad("it must be a host and a port, and no more"))?,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}://{}:{}",
            if self.is_tls { "https" } else { "http" },
            self.host,
            self.port
        )
    }
}

impl TryFrom<String> for Address {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Address {
        text.parse().unwrap()
    }

    #[test]
    fn spellings_of_one_address_are_equal() {
        for text in ["127.0.0.1", "127.0.0.1:7420", " HTTP://127.0.0.1:7420/ "] {
            assert_eq!(address(text), Address::default(), "{text}");
        }
    }

    #[test]
    fn only_this_machine_is_loopback() {
        for text in ["localhost:1", "127.0.0.2:1", "[::1]:1"] {
            assert!(address(text).is_loopback(), "{text}");
        }
        for text in ["localhost.example", "127.0.0.1.example", "192.0.2.1:1"] {
            assert!(!address(text).is_loopback(), "{text}");
        }
    }

    #[test]
    fn anything_but_a_host_and_port_is_refused() {
        for text in [
            "", ":1", "a b", "a:b", "a:65536", "a:1/b", "a@b", "a@a", "ftp://a",
        ] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
