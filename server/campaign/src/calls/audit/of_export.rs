//! The other half of an audit, for someone who has no program of their own to run it.

use std::pin::pin;

use longbox_documents::audit::Redecided;
use longbox_ledger::archive::Flaw;
use longbox_ledger::audit::{Earlier, FirstReading, SecondReading};
use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{AuditReport, ExportCampaignRequest, Viewpoint};
use longbox_rules::Refusal;
use tokio_stream::StreamExt;

use crate::heavy::checkpoint;
use crate::{Caller, Campaign};

/// About as much of an archive as can be checked in one turn on a core.
const STRIDE: usize = 32 * 1024;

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
    pub async fn audit_export(
        &self,
        caller: &Caller,
        against: Option<Earlier>,
    ) -> Result<AuditReport, Refusal> {
        let through = self.summary(caller)?.revision;
        let first = FirstReading::default();
        let (first, _) = (self.read_export(caller, through, first, FirstReading::feed)).await?;
        let second = first.again(against);
        let (second, fed) =
            (self.read_export(caller, through, second, SecondReading::feed)).await?;
        Ok(second.report(fed))
    }

    /// Feeds an export to `reading`, to its end or its first flaw.
    async fn read_export<R: Send + 'static>(
        &self,
        caller: &Caller,
        through: u64,
        mut reading: R,
        feed: fn(&mut R, &[u8]) -> Result<(), Flaw>,
    ) -> Result<(R, Result<(), Flaw>), Refusal> {
        let request = ExportCampaignRequest {
            viewpoint: Some(Viewpoint {
                moment: Some(Moment::Revision(through)),
                ..Viewpoint::default()
            }),
            ..ExportCampaignRequest::default()
        };
        let (mut pieces, mut fed) = (pin!(self.export(caller, request).await?), Ok(()));
        while fed.is_ok()
            && let Some(piece) = pieces.try_next().await?
        {
            let read = async move |_: &Self, _: &Caller| {
                for stride in piece.data.chunks(STRIDE) {
                    checkpoint()?;
                    if let Err(flaw) = feed(&mut reading, stride) {
                        return Ok((reading, Err(flaw)));
                    }
                }
                Ok((reading, Ok(())))
            };
            (reading, fed) = self.heavy(caller, read).await?;
        }
        Ok((reading, fed))
    }
}
