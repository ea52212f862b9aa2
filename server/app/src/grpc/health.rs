//! The standard health service. tonic's own can neither end a `Watch`, which then holds up a
//! shutdown, nor keep one open for a service that it does not know.

use std::sync::Arc;
use std::time::Duration;

use longbox_campaign::Library;
use longbox_proto::v1::serving::{
    campaign_service_server, history_service_server, table_service_server,
};
use tonic::codegen::BoxStream;
use tonic::{Request, Response, Result, Status};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_server::{Health, HealthServer};
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use super::status::status;

const POLL: Duration = Duration::from_secs(1);

/// The server as a whole, and each of its services.
const SERVICES: [&str; 4] = [
    "",
    campaign_service_server::SERVICE_NAME,
    table_service_server::SERVICE_NAME,
    history_service_server::SERVICE_NAME,
];

/// Reports the server as serving while its store takes writes, until it is told to stop.
pub fn service(library: &Arc<Library>) -> HealthServer<impl Health + use<>> {
    HealthServer::new(Reporter(Arc::clone(library)))
}

struct Reporter(Arc<Library>);

#[tonic::async_trait]
impl Health for Reporter {
    type WatchStream = BoxStream<HealthCheckResponse>;

    async fn check(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>> {
        match health_of(&request.get_ref().service, &self.0) {
            ServingStatus::ServiceUnknown => Err(Status::not_found("service not registered")),
            health => Ok(Response::new(report(health))),
        }
    }

    async fn watch(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>> {
        let (service, library) = (request.into_inner().service, Arc::clone(&self.0));
        Ok(Response::new(Box::pin(async_stream::stream! {
            let mut told = None;
            loop {
                // Read first, so that the stream cannot end before it has said `NOT_SERVING`.
                let is_last = library.is_closing();
                let health = health_of(&service, &library);
                if told.replace(health) != Some(health) {
                    yield Ok(report(health));
                }
                if is_last {
                    break;
                }
                let _ = tokio::time::timeout(POLL, library.closing()).await;
            }
            yield Err(status(longbox_campaign::shutting_down()));
        })))
    }
}

fn health_of(service: &str, library: &Library) -> ServingStatus {
    if !SERVICES.contains(&service) {
        ServingStatus::ServiceUnknown
    } else if library.is_writable() && !library.is_closing() {
        ServingStatus::Serving
    } else {
        ServingStatus::NotServing
    }
}

fn report(health: ServingStatus) -> HealthCheckResponse {
    HealthCheckResponse {
        status: health.into(),
    }
}
