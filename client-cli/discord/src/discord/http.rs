//! Requests to Discord, paced by its rate limits and sent again if the connection drops.
//!
//! This uses twilight's rate limiter without twilight-http, which retries a global 429 at once, and
//! reads a route's limit only beside a header that Discord documents for a 429 alone.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Context;
use bytes::Bytes;
use http::header::{AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, USER_AGENT};
use http::{HeaderMap, HeaderValue, Request, StatusCode};
use http_body_util::{BodyExt, Full};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use longbox_client::Address;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use twilight_http_ratelimiting::{Endpoint, Method, RateLimitHeaders, RateLimiter};

const AGENT: &str = concat!(
    "DiscordBot (longbox-discord, ",
    env!("CARGO_PKG_VERSION"),
    ")"
);
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
const RETRY_PAUSES_MS: [u64; 3] = [100, 500, 2000];

/// Why a request did not succeed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Discord said no.
    #[error("Discord answered {status}: {message}")]
    Refused {
        status: StatusCode,
        /// Discord's number for the cause, or 0.
        code: u64,
        message: String,
        /// An earlier try got no answer, and may have landed.
        was_retried: bool,
    },
    /// No usable answer came. The request may have landed all the same.
    #[error("No answer from Discord: {0:#}")]
    Lost(anyhow::Error),
}

impl Error {
    /// Whether Discord refused with this number.
    pub fn is(&self, wanted: u64) -> bool {
        matches!(self, Self::Refused { code, .. } if *code == wanted)
    }

    pub fn has_status(&self, wanted: StatusCode) -> bool {
        matches!(self, Self::Refused { status, .. } if *status == wanted)
    }
}

pub struct Http {
    client: Client<HttpsConnector<HttpConnector>, Full<Bytes>>,
    base: String,
    authorization: HeaderValue,
    limiter: RateLimiter,
    /// When the last global 429 runs out.
    held_until: Mutex<Instant>,
}

impl Http {
    pub fn new(address: &Address, token: &str) -> anyhow::Result<Self> {
        anyhow::ensure!(
            address.is_tls() || address.is_loopback(),
            "{address} is not encrypted, and would be sent the bot's token. Give an https:// address."
        );
        #[allow(deprecated, reason = "the gateway and longbox-client use ring too")]
        let provider = rustls::crypto::ring::default_provider();
        let connector = (HttpsConnectorBuilder::new().with_provider_and_native_roots(provider))
            .context("This machine has no root certificates. Install ca-certificates")?
            .https_or_http()
            .enable_http1()
            .build();
        let mut authorization = HeaderValue::try_from(format!("Bot {token}"))
            .context("DISCORD_TOKEN holds characters that no token has")?;
        authorization.set_sensitive(true);
        Ok(Self {
            client: Client::builder(TokioExecutor::new()).build(connector),
            base: format!("{address}/api/v10/"),
            authorization,
            limiter: RateLimiter::default(),
            held_until: Mutex::new(Instant::now()),
        })
    }

    /// The request must be safe to repeat.
    pub async fn send<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
    ) -> Result<T, Error> {
        let mut pauses = RETRY_PAUSES_MS.into_iter().map(Duration::from_millis);
        loop {
            let cause = match self.send_in_turn(method, path, body).await {
                Ok((status, reply)) if status.is_success() => {
                    return serde_json::from_value(reply)
                        .map_err(|error| Error::Lost(error.into()));
                }
                Ok((status, reply)) if status.is_client_error() => {
                    return Err(Error::Refused {
                        status,
                        code: reply["code"].as_u64().unwrap_or_default(),
                        message: reply["message"].as_str().unwrap_or_default().to_owned(),
                        was_retried: pauses.len() < RETRY_PAUSES_MS.len(),
                    });
                }
                Ok((status, _)) => anyhow::anyhow!("{status}"),
                Err(cause) => cause,
            };
            sleep(pauses.next().ok_or(Error::Lost(cause))?).await;
        }
    }

    /// Waits out every rate limit, so the status is never 429.
    async fn send_in_turn(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
    ) -> anyhow::Result<(StatusCode, Value)> {
        let route = path.split_once('?').map_or(path, |(route, _)| route);
        // Answers to an interaction carry their own token, and are outside the global limit.
        let is_answer = route.starts_with("interactions/") || route.starts_with("webhooks/");
        loop {
            let path_alone = route.to_owned();
            let permit = self
                .limiter
                .acquire(Endpoint {
                    method,
                    path: path_alone,
                })
                .await;
            if !is_answer {
                let until = *self.held_until();
                sleep_until(until).await;
            }
            let exchange = self.exchange(method, path, body, is_answer);
            let (head, reply) = timeout(LONGEST_SILENCE, exchange).await??;
            if head.status != StatusCode::TOO_MANY_REQUESTS {
                permit.complete(limit_in(&head.headers));
                return Ok((head.status, reply));
            }
            let seconds =
                (reply["retry_after"].as_f64()).or_else(|| header(&head.headers, "retry-after"));
            let until =
                Instant::now() + seconds.and_then(duration).unwrap_or(Duration::from_secs(5));
            if reply["global"] == true {
                *self.held_until() = until;
            }
            // Keeping the permit holds back whatever is queued behind this.
            sleep_until(until).await;
        }
    }

    async fn exchange(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
        is_answer: bool,
    ) -> anyhow::Result<(http::response::Parts, Value)> {
        let bytes = Bytes::from(body.map(Value::to_string).unwrap_or_default());
        let mut request = Request::builder()
            .method(method.name())
            .uri(format!("{}{path}", self.base))
            .header(USER_AGENT, AGENT);
        if method != Method::Get {
            request = request.header(CONTENT_LENGTH, bytes.len());
        }
        if body.is_some() {
            request = request.header(CONTENT_TYPE, "application/json");
        }
        if !is_answer {
            request = request.header(AUTHORIZATION, &self.authorization);
        }
        let response = self.client.request(request.body(Full::new(bytes))?).await?;
        let (head, reply) = response.into_parts();
        let reply = reply.collect().await?.to_bytes();
        Ok((head, serde_json::from_slice(&reply).unwrap_or_default()))
    }

    fn held_until(&self) -> std::sync::MutexGuard<'_, Instant> {
        (self.held_until.lock()).unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

fn limit_in(headers: &HeaderMap) -> Option<RateLimitHeaders> {
    let reset_after = duration(header(headers, RateLimitHeaders::RESET_AFTER)?)?;
    Some(RateLimitHeaders {
        bucket: headers.get(RateLimitHeaders::BUCKET)?.as_bytes().to_vec(),
        limit: header(headers, RateLimitHeaders::LIMIT)?,
        remaining: header(headers, RateLimitHeaders::REMAINING)?,
        reset_at: std::time::Instant::now() + reset_after,
    })
}

fn header<T: std::str::FromStr>(headers: &HeaderMap, name: &str) -> Option<T> {
    headers.get(name)?.to_str().ok()?.parse().ok()
}

fn duration(seconds: f64) -> Option<Duration> {
    const A_DAY: f64 = 86_400.0;
    Duration::try_from_secs_f64(seconds.min(A_DAY)).ok()
}
