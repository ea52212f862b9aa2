//! Reading a connection string and the `PG*` variables, as libpq does.
//!
//! The driver has a parser, but it refuses `sslrootcert` and `verify-full`, and cannot tell a
//! parameter that was left out from one with its default.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;

use super::error::{DatabaseError, cause};

/// Each parameter that a variable stands in for.
const VARIABLES: [(&str, &str); 16] = [
    ("application_name", "PGAPPNAME"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("dbname", "PGDATABASE"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("options", "PGOPTIONS"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("user", "PGUSER"),
];

/// Providers add these for other clients. Any other unknown name is refused, since it may be a
/// misspelt `sslmode`.
const IGNORED: [&str; 5] = [
    "client_encoding",
    "pgbouncer",
    "pool_timeout",
    "supa",
    "uselibpqcompat",
];

/// Connection parameters, by libpq's names. None is empty.
#[derive(Default)]
pub(super) struct Parameters(BTreeMap<String, String>);

impl Parameters {
    /// Reads a URL or `name=value` pairs, and takes what they leave out from `variable`.
    pub fn read(
        text: &str,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self, DatabaseError> {
        let mut parameters = Self::default();
        for (name, stand_in) in VARIABLES {
            parameters.set(name, variable(stand_in).unwrap_or_default());
        }
        let text = text.trim();
        match text.split_once("://") {
            Some(("postgres" | "postgresql", rest)) => parameters.read_url(rest)?,
            _ => parameters.read_pairs(text)?,
        }
        // TLS needs a name for the server, even one that it does not check.
        let host = (parameters.get("host").or(parameters.get("hostaddr")))
            .ok_or_else(|| malformed("neither the URL nor PGHOST names a host"))?;
        parameters.set("host", host.to_owned());
        Ok(parameters)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Removes a parameter that the driver is not to see.
    pub fn take(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    /// Hands all that has not been taken to the driver.
    pub fn into_config(self) -> Result<Config, DatabaseError> {
        let pairs = self.0.iter().map(|(name, value)| {
            let value = value.replace('\\', r"\\").replace('\'', r"\'");
            format!("{name}='{value}' ")
        });
        let config = String::from_iter(pairs).parse::<Config>();
        config.map_err(|error| malformed(cause(&error)))
    }

    /// An empty value changes nothing.
    pub fn set(&mut self, name: &str, value: String) {
        if !value.is_empty() {
            self.0.insert(name.to_owned(), value);
        }
    }

    /// Sets a parameter whose name comes from the user.
    fn set_named(&mut self, name: &str, value: String) -> Result<(), DatabaseError> {
        match (name, value.as_str()) {
            // What is no name may be a piece of a password, so it is not quoted.
            _ if name.is_empty()
                || !name
                    .bytes()
                    .all(|it| it.is_ascii_alphabetic() || it == b'_') =>
            {
                return Err(unreadable());
            }
            ("ssl", "true")
                if self
                    .get("sslmode")
                    .is_some_and(|it| it.starts_with("verify-")) => {}
            ("ssl", "true") => self.set("sslmode", "require".to_owned()),
            ("gssencmode", "disable" | "prefer") | ("sslsni", "1") | ("schema", "public") => {}
            _ if IGNORED.contains(&name) => {}
            _ => self.set(name, value),
        }
        Ok(())
    }

    /// `[USER[:PASSWORD]@][HOST[:PORT],…][/NAME][?NAME=VALUE&…]`
    fn read_url(&mut self, url: &str) -> Result<(), DatabaseError> {
        // Passwords are pasted in with `@`, `/` or `?` unescaped, and a query may hold an `@` too.
        let path = url.find('/').unwrap_or(url.len());
        let query = url[path..].find('?').map_or(url.len(), |at| path + at);
        let (account, rest) = match url[..query].rfind('@') {
            Some(at) => (&url[..at], &url[at + 1..]),
            None => ("", url),
        };
        let (user, password) = split(account, ':');
        let (rest, query) = split(rest, '?');
        let (servers, dbname) = split(rest, '/');
        // It is the end of a query, and may hold a password.
        if servers.contains(['&', '=']) {
            return Err(unreadable());
        }
        let (hosts, ports): (Vec<_>, Vec<_>) = servers.split(',').map(host_and_port).unzip();
        if !ports.concat().is_empty() {
            self.set("port", ports.join(","));
        }
        self.set("host", decode(&hosts.join(","))?);
        self.set("user", decode(user)?);
        self.set("password", decode(password)?);
        self.set("dbname", decode(dbname)?);
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').ok_or_else(unreadable)?;
            self.set_named(&decode(name)?, decode(value)?)?;
        }
        Ok(())
    }

    /// `NAME=VALUE NAME='A VALUE' …`
    fn read_pairs(&mut self, mut text: &str) -> Result<(), DatabaseError> {
        while !text.is_empty() {
            let (name, rest) = text.split_once('=').ok_or_else(unreadable)?;
            let (value, rest) = first_value(rest.trim_start()).ok_or_else(unreadable)?;
            self.set_named(name.trim_end(), value)?;
            text = rest.trim_start();
        }
        Ok(())
    }
}

/// The value that `text` starts with, and what follows it. Nothing if a quote is left open.
fn first_value(text: &str) -> Option<(String, &str)> {
    let quoted = text.strip_prefix('\'');
    let (mut value, mut letters) = (String::new(), quoted.unwrap_or(text).chars());
    loop {
        match (letters.next(), quoted.is_some()) {
            (None, true) => return None,
            (None, false) | (Some('\''), true) => break,
            (Some(letter), false) if letter.is_whitespace() => break,
            (Some('\\'), _) => value.extend(letters.next()),
            (Some(letter), _) => value.push(letter),
        }
    }
    Some((value, letters.as_str()))
}

fn host_and_port(server: &str) -> (&str, &str) {
    match server.strip_prefix('[').and_then(|it| it.split_once(']')) {
        Some((ipv6, port)) => (ipv6, port.strip_prefix(':').unwrap_or(port)),
        None => split(server, ':'),
    }
}

fn split(text: &str, mark: char) -> (&str, &str) {
    text.split_once(mark).unwrap_or((text, ""))
}

fn decode(text: &str) -> Result<String, DatabaseError> {
    let decoded = percent_decode_str(text).decode_utf8();
    Ok(decoded.map_err(|_| unreadable())?.into_owned())
}

fn unreadable() -> DatabaseError {
    malformed("that is neither a postgres:// URL nor a list of NAME=VALUE")
}

pub(super) fn malformed(why: impl Into<String>) -> DatabaseError {
    DatabaseError::Settings(why.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, variables: &[(&str, &str)]) -> String {
        let variables = BTreeMap::from_iter(variables.iter().copied());
        let parameters = Parameters::read(text, |name| Some((*variables.get(name)?).to_owned()));
        let pairs = (parameters.unwrap().0.into_iter()).map(|(name, it)| format!("{name}={it}"));
        Vec::from_iter(pairs).join(" ")
    }

    #[test]
    fn each_part_of_a_url_is_a_parameter() {
        for (url, parameters) in [
            (
                "postgresql://u.ref:p%40ss@h:6543/d?sslmode=require&supa=base-pooler.x",
                "dbname=d host=h password=p@ss port=6543 sslmode=require user=u.ref",
            ),
            (
                "postgres://h/d?options=endpoint%3Dep-1&ssl=true",
                "dbname=d host=h options=endpoint=ep-1 sslmode=require",
            ),
            (
                "postgres://h?sslmode=verify-full&ssl=true",
                "host=h sslmode=verify-full",
            ),
            ("postgres://[::1]:1,b/", "host=::1,b port=1,"),
            ("postgres://%2Frun%2Fpg", "host=/run/pg"),
            (
                "postgres:///d?host=/run&user=a@b",
                "dbname=d host=/run user=a@b",
            ),
            (
                "postgres://u:a?b@c#d/e@h",
                "host=h password=a?b@c#d/e user=u",
            ),
        ] {
            assert_eq!(read(url, &[]), parameters);
        }
    }

    #[test]
    fn variables_fill_in_only_what_is_left_out() {
        let variables = [("PGHOST", "v"), ("PGPORT", "1"), ("PGUSER", "")];
        assert_eq!(read("postgres://", &variables), "host=v port=1");
        assert_eq!(read("postgres://h", &variables), "host=h port=1");
        assert_eq!(read("port = 2", &variables), "host=v port=2");
    }

    #[test]
    fn a_quoted_value_reaches_the_driver_whole() {
        let parameters = Parameters::read(r"host=h password='a \'b\\ c=d'", |_| None).unwrap();
        let config = parameters.into_config().unwrap();
        assert_eq!(config.get_password().unwrap(), br"a 'b\ c=d");
    }

    #[test]
    fn a_refusal_says_why_and_never_quotes_the_password() {
        for (text, why) in [
            ("postgres://u:hush@h/d?sslmod=require", "`sslmod`"),
            ("postgres://u:hush/d", "`port`"),
            ("postgres://u:hush@/d", "names a host"),
            ("postgres://u:hush%ff@h", "neither a postgres:// URL"),
            (
                "postgres://h?user=a@b&password=hush",
                "neither a postgres:// URL",
            ),
            ("mysql://u:hush@h/d?a=b", "neither a postgres:// URL"),
            ("host=h password='hush", "neither a postgres:// URL"),
            ("host=h password=a hush user=u", "neither a postgres:// URL"),
        ] {
            let config = Parameters::read(text, |_| None).and_then(Parameters::into_config);
            let refusal = config.unwrap_err().to_string();
            assert!(
                refusal.contains(why) && !refusal.contains("hush"),
                "{refusal}"
            );
        }
    }
}
