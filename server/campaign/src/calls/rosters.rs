//! Saying what a roster comes to, before any of it is imported.

use std::time::Duration;

use bytes::Bytes;
use longbox_proto::roster::MAX_TEXT;
use longbox_proto::v1::{
    ImportRoster, ReadRosterRequest, ReadRosterResponse, RosterReading, Viewpoint,
};
use longbox_rules::{Reason, Refusal, SceneId};
use tokio_stream::Stream;

use super::upload::gather;
use crate::heavy::checkpoint;
use crate::{Caller, Campaign, faults};

/// So many keep a message well under what a client takes.
const CHARACTERS_IN_A_PIECE: usize = 50;

impl Campaign {
    /// What importing a roster into `scene` would do for each of its characters. Nothing is logged.
    pub async fn read_roster(
        &self,
        caller: &Caller,
        order: ImportRoster,
        scene: String,
        force: bool,
    ) -> Result<RosterReading, Refusal> {
        self.check_reads_rosters(caller)?;
        let read = async move |campaign: &Self, caller: &Caller| {
            let viewpoint = Viewpoint {
                scene,
                ..Viewpoint::default()
            };
            let (state, _) = campaign.look(caller, Some(viewpoint)).await?;
            faults::contained(|| state.table.read_roster(&order, force, &checkpoint))
        };
        self.heavy(caller, read).await
    }

    /// The same for the API. `rest` is what follows the request's own `data`, and may stall for as long as `patience`.
    pub async fn read_roster_in_pieces<E>(
        &self,
        caller: &Caller,
        request: ReadRosterRequest,
        rest: impl Stream<Item = Result<Bytes, E>>,
        patience: Duration,
    ) -> Result<std::vec::IntoIter<ReadRosterResponse>, Refusal> {
        self.check_reads_rosters(caller)?;
        if request.size > MAX_TEXT as u64 {
            let message = format!("A roster is at most {} MiB.", MAX_TEXT >> 20);
            return Err(Refusal::new(
                Reason::LimitExceeded,
                message,
                "Import it in parts.",
            ));
        }
        let _counted = self.usage.start_upload(caller)?;
        let text = gather(request.data, rest, request.size, patience).await?;
        let text = String::from_utf8(text.into()).map_err(|_| {
            Refusal::bad_value(
                "The roster is not UTF-8.",
                "Send its text, and not the file.",
            )
        })?;
        let options = request.options;
        let reading = self.read_roster(
            caller,
            ImportRoster { text, options },
            request.scene,
            request.force,
        );
        Ok(pieces(reading.await?).into_iter())
    }

    /// A reading tells who is in any scene, and on the bench.
    fn check_reads_rosters(&self, caller: &Caller) -> Result<(), Refusal> {
        self.now(caller)?
            .1
            .referee_of(SceneId::BENCH, "read a roster")
    }
}

fn pieces(whole: RosterReading) -> Vec<ReadRosterResponse> {
    let empty = RosterReading::default;
    let (unknown_columns, meanings) = (whole.unknown_columns, whole.meanings);
    let head = RosterReading {
        unknown_columns,
        meanings,
        no_room: whole.no_room,
        ..empty()
    };
    let characters = (whole.characters.chunks(CHARACTERS_IN_A_PIECE)).map(|some| RosterReading {
        characters: some.to_vec(),
        ..empty()
    });
    let parts = (whole.parts.into_iter()).map(|part| RosterReading {
        parts: vec![part],
        ..empty()
    });
    let faulty = (whole.faulty_csv.into_iter()).map(|piece| RosterReading {
        faulty_csv: vec![piece],
        ..empty()
    });
    let all = [head]
        .into_iter()
        .chain(characters)
        .chain(parts)
        .chain(faulty);
    all.map(|it| ReadRosterResponse { reading: Some(it) })
        .collect()
}
