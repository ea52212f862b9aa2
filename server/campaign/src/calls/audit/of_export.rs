//! The other half of an audit, for someone who has no program of their own to run it.

use std::ops::ControlFlow;
use std::pin::pin;

use longbox_documents::audit::Redecided;
use longbox_ledger::audit::{Earlier, Reading};
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{AuditReport, ExportCampaignRequest, Viewpoint};
use longbox_rules::Refusal;
use tokio_stream::StreamExt;

use crate::heavy::{ARCHIVE_STRIDE, checkpoint};
use crate::{Caller, Campaign};

impl Campaign {
    /// A whole audit: of the caller's export, and then, if that passes, of the rules.
    pub async fn audit_report(
        &self,
        caller: &Caller,
        against: Option<Earlier>,
    ) -> Result<AuditReport, Refusal> {
        let mut report = self.audit_export(caller, against).await?;
        if report.failure.is_none() {
            let mut progress = pin!(self.audit(caller, report.revision)?);
            let mut redecided = Redecided::default();
            while let Some(next) = progress.try_next().await? {
                redecided.read(next);
            }
            redecided.complete(&mut report);
        }
        Ok(report)
    }

    /// What the caller would find by auditing their own export. It holds a piece of that at a time.
    async fn audit_export(
        &self,
        caller: &Caller,
        against: Option<Earlier>,
    ) -> Result<AuditReport, Refusal> {
        let through = self.summary(caller)?.revision;
        let mut reading = Reading::new(against);
        loop {
            match self.read_export(caller, through, reading).await?.finish() {
                ControlFlow::Break(report) => return Ok(report),
                ControlFlow::Continue(again) => reading = again,
            }
        }
    }

    /// Feeds an export to `reading`, to its end or its first flaw.
    async fn read_export(
        &self,
        caller: &Caller,
        through: u64,
        mut reading: Reading,
    ) -> Result<Reading, Refusal> {
        let request = ExportCampaignRequest {
            viewpoint: Some(Viewpoint {
                moment: Some(Moment::Revision(through)),
                ..Viewpoint::default()
            }),
            ..ExportCampaignRequest::default()
        };
        let mut pieces = pin!(self.export(caller, request).await?);
        while !reading.has_stopped()
            && let Some(piece) = pieces.try_next().await?
        {
            let read = async move |_: &Self, _: &Caller| {
                for stride in piece.data.chunks(ARCHIVE_STRIDE) {
                    checkpoint()?;
                    reading.feed(stride);
                }
                Ok(reading)
            };
            reading = self.heavy(caller, read).await?;
        }
        Ok(reading)
    }
}
