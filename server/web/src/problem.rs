//! A refusal, as a page or as a piece of one.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use longbox_rules::{Reason, Refusal};
use maud::html;

use crate::views::{frame, prose};

pub struct Problem {
    refusal: Refusal,
    is_page: bool,
}

impl Problem {
    /// Whether the same request may do better in a moment.
    pub fn will_pass(&self) -> bool {
        [
            Reason::ShuttingDown,
            Reason::StoreUnavailable,
            Reason::RateLimited,
            Reason::TooManyStreams,
        ]
        .contains(&self.refusal.reason)
    }

    pub fn page(refusal: Refusal) -> Self {
        Self {
            refusal,
            is_page: true,
        }
    }

    pub fn piece(refusal: Refusal) -> Self {
        Self {
            refusal,
            is_page: false,
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self::piece(refusal)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Refusal {
            reason,
            message,
            hint,
            ..
        } = self.refusal;
        let status = match reason {
            Reason::BadToken => StatusCode::UNAUTHORIZED,
            Reason::NotAllowed => StatusCode::FORBIDDEN,
            Reason::UnknownCampaign | Reason::UnknownCharacter => StatusCode::NOT_FOUND,
            Reason::RateLimited | Reason::TooManyStreams => StatusCode::TOO_MANY_REQUESTS,
            Reason::ShuttingDown | Reason::StoreStopped | Reason::StoreUnavailable => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            Reason::Internal | Reason::StoreDamaged => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        let piece = html! { p.refusal { strong { (prose(&message)) } " " (prose(&hint)) } };
        if !self.is_page {
            return (status, piece).into_response();
        }
        let body =
            html! { main.card { h1.brand { "longbox" } (piece) p { a href="/" { "Sign in" } } } };
        (status, frame::page("longbox", "front", body)).into_response()
    }
}
