//! `longbox audit`.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use longbox_documents::audit::Redecided;
use longbox_ledger::audit::{self, Earlier, Reading};
use longbox_proto::v1::{AuditReport, AuditRequest, ExportCampaignRequest};

use super::export::download;
use super::import::{open_archive, unreadable};
use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::session::Session;
use crate::show::{self, Progress};

/// Check a history's chain, text and dice, without trusting the server
///
/// With a file it needs no server. Without one it checks an export of the current campaign, and
/// also has the server decide every command again with its recorded dice.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// An archive, or - for standard input
    file: Option<PathBuf>,
    /// Also prove that this earlier archive, or commit's hash, is a prefix of the history
    #[arg(long, value_name = "OLD")]
    against: Option<String>,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let against = args.against.as_deref().map(earlier).transpose()?;
    let report = match &args.file {
        Some(path) => check(open_archive(path)?, Reading::new(against))
            .map_err(|error| unreadable(path, &error))?,
        None => audit_live(against, options, session).await?,
    };
    let mut page = show::page();
    match options.format() {
        Format::Json => show::print_json("AuditReport", [&report])?,
        Format::Quiet if report.failure.is_none() => page.value(&report.hash),
        Format::Readable if report.failure.is_none() => {
            show::audit_report(&mut page, &report, against.is_some())
        }
        Format::Quiet | Format::Readable => {}
    }
    show::print(&page)?;
    let Some(failure) = &report.failure else {
        return Ok(());
    };
    let failed = Failure::failed(format!("The audit fails{}.", show::finding(failure)));
    Err(match report.revision {
        0 => failed.hint("Give a file just as `longbox export` wrote it."),
        sound => failed.hint(format!("Up to revision {sound} it is consistent. Compare it with a copy that someone else kept.")),
    })
}

fn earlier(old: &str) -> Result<Earlier, Failure> {
    if let Ok(hash) = old.trim().parse() {
        return Ok(Earlier::Hash(hash));
    }
    let path = Path::new(old);
    let (mut file, length) =
        open_archive(path).map_err(|failure| failure.hint("Or give all 64 digits of a hash."))?;
    let progress = Progress::new("Reading the earlier archive");
    let end = audit::end_of(&mut file, |bytes| progress.set(bytes, length));
    let end = end.map_err(|error| unreadable(path, &error))?;
    end.map(Earlier::Link).map_err(|flaw| {
        Failure::failed(format!("The earlier archive is itself unsound, at {flaw}."))
    })
}

fn check((mut file, length): (File, u64), reading: Reading) -> io::Result<AuditReport> {
    let progress = Progress::new("Auditing");
    reading.complete(&mut file, |bytes| progress.set(bytes, length))
}

async fn audit_live(
    against: Option<Earlier>,
    options: &Options,
    session: &mut Session,
) -> Result<AuditReport, Failure> {
    let (client, campaign) = (session.client(options).await?, session.campaign(options));
    let no_room = |error| {
        Failure::failed(format!(
            "Cannot keep the export in a temporary file: {error}."
        ))
    };
    // It is checked as it comes, and the copy is for a second reading.
    let mut reading = Reading::new(against);
    let mut copy = tempfile::tempfile().map_err(no_room)?;
    download(
        &client,
        ExportCampaignRequest {
            campaign: campaign.clone(),
            ..ExportCampaignRequest::default()
        },
        |piece| {
            reading.feed(piece);
            copy.write_all(piece).map_err(no_room)
        },
    )
    .await?;
    let length = copy.stream_position().map_err(no_room)?;
    let mut report = match reading.finish() {
        ControlFlow::Break(report) => report,
        ControlFlow::Continue(again) => check((copy, length), again).map_err(no_room)?,
    };
    if let Some(failure) = &mut report.failure {
        // The lines are of a file that the user never sees.
        failure.line = 0;
        return Ok(report);
    }

    let mut pieces = client
        .audit(AuditRequest {
            campaign,
            through_revision: report.revision,
        })
        .await?;
    let (progress, mut redecided) = (Progress::new("Deciding again"), Redecided::default());
    while let Some(piece) = pieces.next().await? {
        progress.set(piece.revision, piece.last_revision);
        redecided.read(piece);
    }
    redecided.complete(&mut report);
    Ok(report)
}
