//! Handing out seats.

use longbox_proto::v1::campaign_service_client::CampaignServiceClient;
use longbox_proto::v1::{CreateSeatRequest, Invitation, RenewSeatRequest};

use crate::{Client, Error, identify};

impl Client {
    /// Makes a seat and its token. A request with no id is given one, so that it lands at most once.
    pub async fn invite(&self, mut request: CreateSeatRequest) -> Result<Invitation, Error> {
        identify(&mut request.request_id);
        let reply = self.call(request, |transport, request| async {
            CampaignServiceClient::new(transport)
                .create_seat(request)
                .await
        });
        Ok(reply.await?.invitation.unwrap_or_default())
    }

    /// Gives a seat a new token, and ends the old one.
    pub async fn renew(&self, request: RenewSeatRequest) -> Result<Invitation, Error> {
        let reply = self.call(request, |transport, request| async {
            CampaignServiceClient::new(transport)
                .renew_seat(request)
                .await
        });
        Ok(reply.await?.invitation.unwrap_or_default())
    }
}
