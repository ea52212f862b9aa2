//! The tokens that are no seat's, and what each opens in a browser.

use std::io;
use std::time::{Duration, SystemTime};

use longbox_web::Key;

use crate::admin_token::{self, AdminToken};
use crate::demo;

/// How long the link that signs the owner in is good for.
pub const LINK_LIFE: Duration = Duration::from_secs(15 * 60);

pub struct WebKeys {
    admin: AdminToken,
    admin_cookie: AdminToken,
    /// With when it runs out: by the wall clock, since the other stops while a laptop sleeps.
    link: Option<(AdminToken, SystemTime)>,
    demo: Option<AdminToken>,
}

impl WebKeys {
    pub fn new(admin: AdminToken) -> Self {
        Self {
            admin,
            admin_cookie: AdminToken::of(&admin.for_browsers()),
            link: None,
            demo: None,
        }
    }

    /// A key that can be traded for the admin's cookie, for a while.
    pub fn make_link_key(&mut self, now: SystemTime) -> io::Result<String> {
        let key = admin_token::random()?;
        self.link = Some((AdminToken::of(&key), now + LINK_LIFE));
        Ok(key)
    }

    /// A key to the demo campaigns, until the server stops.
    pub fn make_demo_key(&mut self) -> io::Result<String> {
        let key = admin_token::random()?;
        self.demo = Some(AdminToken::of(&key));
        Ok(key)
    }

    pub fn recognise(&self, offered: &str, now: SystemTime) -> Option<Key> {
        if self.admin_cookie.is(offered) || self.admin.is(offered) {
            return Some(Key::Admin);
        }
        if let Some((_, end)) = self.link.filter(|(key, _)| key.is(offered)) {
            return Some(if now < end {
                Key::Link
            } else {
                Key::ExpiredLink
            });
        }
        (self.demo.filter(|key| key.is(offered))).map(|_| Key::Guest(demo::names()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_runs_out_and_the_cookie_outlasts_it_and_the_server() {
        let (admin, start) = (AdminToken::of("secret"), SystemTime::UNIX_EPOCH);
        let mut keys = WebKeys::new(admin);
        let link = keys.make_link_key(start).unwrap();
        let end = start + LINK_LIFE;
        assert_eq!(
            keys.recognise(&link, end - Duration::from_secs(1)),
            Some(Key::Link)
        );
        assert_eq!(keys.recognise(&link, end), Some(Key::ExpiredLink));

        let (cookie, restarted) = (admin.for_browsers(), WebKeys::new(admin));
        assert_eq!(restarted.recognise(&link, start), None);
        assert_eq!(restarted.recognise(&cookie, end), Some(Key::Admin));
        assert_eq!(
            WebKeys::new(AdminToken::of("other")).recognise(&cookie, end),
            None
        );
    }
}
