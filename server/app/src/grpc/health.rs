//! The standard health service.

use std::sync::{Arc, Weak};
use std::time::Duration;

use longbox_campaign::Library;
use longbox_proto::v1::{campaign_service_server, history_service_server, table_service_server};
use tonic_health::ServingStatus;
use tonic_health::pb::health_server::{Health, HealthServer};
use tonic_health::server::HealthReporter;

const POLL: Duration = Duration::from_secs(1);

/// The server as a whole, and each of its services.
const SERVICES: [&str; 4] = [
    "",
    campaign_service_server::SERVICE_NAME,
    table_service_server::SERVICE_NAME,
    history_service_server::SERVICE_NAME,
];

/// Reports the server as serving for as long as its store takes writes.
pub async fn service(library: &Arc<Library>) -> HealthServer<impl Health + use<>> {
    let (reporter, service) = tonic_health::server::health_reporter();
    report(&reporter, ServingStatus::Serving).await;
    tokio::spawn(watch(Arc::downgrade(library), reporter));
    service
}

async fn watch(library: Weak<Library>, reporter: HealthReporter) {
    let mut was_writable = true;
    while let Some(is_writable) = library.upgrade().map(|library| library.is_writable()) {
        if std::mem::replace(&mut was_writable, is_writable) != is_writable {
            report(
                &reporter,
                if is_writable {
                    ServingStatus::Serving
                } else {
                    ServingStatus::NotServing
                },
            )
            .await;
        }
        tokio::time::sleep(POLL).await;
    }
}

async fn report(reporter: &HealthReporter, status: ServingStatus) {
    for service in SERVICES {
        reporter.set_service_status(service, status).await;
    }
}
