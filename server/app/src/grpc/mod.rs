//! The gRPC services, and the tower stack in front of them.

mod campaign_service;
mod commands;
mod cors;
mod deadline;
mod health;
mod history_service;
mod layers;
mod status;
mod table_service;

use std::sync::Arc;
use std::time::Duration;

use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::response::Response;
use http::HeaderMap;
use http::header::CONTENT_TYPE;
use longbox_campaign::{Caller, Campaign, Library};
use longbox_proto::v1::Invitation;
use longbox_proto::v1::serving::campaign_service_server::CampaignServiceServer;
use longbox_proto::v1::serving::history_service_server::HistoryServiceServer;
use longbox_proto::v1::serving::table_service_server::TableServiceServer;
use tonic::service::Routes;
use tonic::{Request, Status};
use tonic_reflection::server as reflection;
use tonic_web::GrpcWebLayer;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;

pub use self::deadline::note_deadline;
use self::status::OrStatus;
pub use self::status::code;
use crate::admin_token::AdminToken;
use crate::config::Config;
use crate::metrics::Metrics;

/// The most bytes in one request.
const MAX_REQUEST: usize = 2 * 1024 * 1024;

/// Every gRPC service.
pub fn routes(
    library: &Arc<Library>,
    admin: AdminToken,
    metrics: &Arc<Metrics>,
    config: &Config,
) -> Result<axum::Router, reflection::Error> {
    let api = Api {
        library: Arc::clone(library),
        metrics: Arc::clone(metrics),
        call_timeout: config.call_timeout,
        public_url: config.public_url.as_deref().unwrap_or_default().into(),
    };
    let guarded =
        Routes::new(CampaignServiceServer::new(api.clone()).max_decoding_message_size(MAX_REQUEST))
            .add_service(
                TableServiceServer::new(api.clone()).max_decoding_message_size(MAX_REQUEST),
            )
            .add_service(HistoryServiceServer::new(api).max_decoding_message_size(MAX_REQUEST))
            .into_axum_router()
            .route_layer(map_response(layers::explain_oversize))
            .route_layer(from_fn_with_state(
                (admin, Arc::clone(library)),
                layers::check_token,
            ));

    // Added after the token check, and so outside it: they tell nothing of any campaign.
    let services = Routes::from(guarded)
        .add_service(health::service(library))
        .add_service(schemas().build_v1()?)
        .add_service(schemas().build_v1alpha()?);

    let stack = ServiceBuilder::new()
        // Outermost, since a browser's preflight is no gRPC call and has no token.
        .option_layer(cors::layer(&config.allow_origin))
        // Next, so that browsers can read the errors of the layers below.
        .layer(GrpcWebLayer::new())
        .map_request(|request: http::Request<tonic::body::Body>| request.map(axum::body::Body::new))
        .layer(from_fn_with_state(Arc::clone(metrics), layers::observe))
        // Inside the count, so that a panic shows there as the error that the caller gets.
        .layer(CatchPanicLayer::custom(layers::panicked))
        // The caller's own limit, which covers a stream to its end.
        .layer(from_fn(deadline::enforce))
        // Covers the wait for a reply or for a stream to open, and not the stream itself.
        .layer(from_fn_with_state(config.call_timeout, layers::time_out));
    // On the services' routes alone: gRPC-Web would answer any other request with a 400.
    Ok(services.into_axum_router().route_layer(stack))
}

/// The reply to a request that no route has, if it is a gRPC or gRPC-Web call.
pub fn unknown_method(request: &HeaderMap) -> Option<Response> {
    let is_call = (request.get(CONTENT_TYPE)?.as_bytes()).starts_with(b"application/grpc");
    is_call.then(|| Status::unimplemented("").into_http())
}

fn schemas() -> reflection::Builder<'static> {
    reflection::Builder::configure()
        .register_encoded_file_descriptor_set(longbox_proto::DESCRIPTORS)
        .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        // Without these, a client that has only reflection cannot decode an error's details.
        .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
}

/// Implements every longbox service, by passing each call to the library.
#[derive(Clone)]
struct Api {
    library: Arc<Library>,
    metrics: Arc<Metrics>,
    /// Also how long an upload may stall.
    call_timeout: Duration,
    /// Empty if none is set.
    public_url: Arc<str>,
}

impl Api {
    /// An invitation that says where to take it.
    fn addressed(&self, invitation: Invitation) -> Invitation {
        Invitation {
            server_url: self.public_url.to_string(),
            ..invitation
        }
    }

    /// A request's caller, its message, and the campaign that the message names.
    async fn open<T>(
        &self,
        request: Request<T>,
        name: fn(&T) -> &str,
    ) -> Result<(Caller, T, Campaign), Status> {
        let (caller, message) = with_checked(request)?;
        let (caller, campaign) = self
            .library
            .enter(&caller, name(&message))
            .await
            .or_status()?;
        Ok((caller, message, campaign))
    }
}

/// A request's message, and what the token check left with it: its [`Caller`] or its credentials.
fn with_checked<C: Clone + Send + Sync + 'static, T>(
    request: Request<T>,
) -> Result<(C, T), Status> {
    let (_, mut extensions, message) = request.into_parts();
    Ok((extensions.remove().ok_or_else(unchecked)?, message))
}

fn unchecked() -> Status {
    Status::internal("the token check did not run")
}
