//! `longbox roster`.

use std::path::PathBuf;

use longbox_proto::v1::viewpoint::Moment;
use longbox_proto::v1::{Command, ExportRosterRequest, ImportRoster, SubmitRequest};

use super::when;
use crate::failure::Failure;
use crate::options::{Format, Options};
use crate::roster_file::{self, Layout};
use crate::session::Session;
use crate::show::{self, Detail};

/// Bring characters in from a spreadsheet or stat blocks, or write them out
#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// Add everyone in a file, or else nobody; one `undo` takes it back
    Import {
        /// CSV, TSV, xlsx, ods, stat blocks or our JSON; - for standard input
        file: PathBuf,
        /// Show what would be added, and add nothing
        #[arg(long)]
        preview: bool,
        /// Which sheet of a workbook, if several have anything on them
        #[arg(long, value_name = "NAME")]
        sheet: Option<String>,
    },
    /// Write the sheets that you may see to standard output
    Export {
        /// The kind of file [default: csv]
        #[arg(long)]
        format: Option<Layout>,
    },
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    match args {
        Args::Import {
            file,
            preview,
            sheet,
        } => {
            import(
                roster_file::read(&file, sheet.as_deref())?,
                preview,
                options,
                session,
            )
            .await
        }
        Args::Export { format } => {
            let client = session.client(options).await?;
            let campaign = client.campaign(&session.campaign(options)).await?;
            let viewpoint = when::viewpoint(Some(Moment::Revision(campaign.revision)), None);
            let roster = client
                .roster(ExportRosterRequest {
                    campaign: campaign.name,
                    viewpoint,
                    ..Default::default()
                })
                .await?;
            let usual = if options.format() == Format::Json {
                Layout::Json
            } else {
                Layout::Csv
            };
            show::print_file(
                &roster_file::write(&roster, format.unwrap_or(usual))
                    .map_err(|error| Failure::output(&error))?,
            )
        }
    }
}

async fn import(
    text: String,
    preview: bool,
    options: &Options,
    session: &mut Session,
) -> Result<(), Failure> {
    let request_id = super::request_id(options);
    let request = SubmitRequest {
        campaign: session.campaign(options),
        command: Some(Command {
            action: Some(ImportRoster { text }.into()),
            ..Command::default()
        }),
        request_id: request_id.clone(),
        expected_revision: None,
        validate_only: preview,
    };
    let response = session.client(options).await?.submit(request).await;
    let commit = response
        .map_err(|error| super::unanswered(error, &request_id))?
        .commit;
    show::print_commits(commit.as_slice(), options.format(), Detail::Story)?;
    if preview {
        show::notice("This is a preview: nobody was added. Any dice will fall differently.");
    }
    Ok(())
}
