//! `longbox export`.

use std::io::{self, Write};

use longbox_proto::v1::ExportCampaignRequest;
use longbox_proto::v1::viewpoint::Moment;

use super::when;
use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;
use crate::show::Progress;
use longbox_client::Client;

/// Write the campaign's archive to standard output
///
/// It holds what your seat may see, and anyone can check it with `longbox audit FILE`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// End at this revision, bookmark or time
    #[arg(long, value_name = "WHEN", value_parser = when::moment)]
    at: Option<Moment>,
    /// For referees: hold only what this seat, or `spectator`, may see
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<String>,
    /// Leave out the pictures of maps, and portraits
    #[arg(long)]
    no_pictures: bool,
}

/// Performs the verb.
pub async fn perform(args: Args, options: &Options, session: &mut Session) -> Result<(), Failure> {
    let request = ExportCampaignRequest {
        campaign: session.campaign(options),
        viewpoint: when::viewpoint(args.at, args.seat.as_deref()),
        pictures: !args.no_pictures,
    };
    download(&session.client(options).await?, request, &mut io::stdout()).await
}

/// Writes an archive out as it arrives.
pub async fn download(
    client: &Client,
    request: ExportCampaignRequest,
    to: &mut impl Write,
) -> Result<(), Failure> {
    let mut pieces = client.export(request).await?;
    let progress = Progress::new("Exporting");
    let cut_short =
        |error| Failure::from(error).hint("What has been written is not the whole archive.");
    while let Some(piece) = pieces.next().await.map_err(cut_short)? {
        to.write_all(&piece.data)
            .map_err(|error| Failure::output(&error))?;
        progress.set(piece.revision, piece.last_revision);
    }
    to.flush().map_err(|error| Failure::output(&error))
}
