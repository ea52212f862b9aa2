//! The changes to one value, a page at a time.

use std::time::{Duration, Instant};

use longbox_proto::v1::{ListChangesRequest, ListChangesResponse};
use longbox_rules::{Extent, Refusal, field_values, find_field, names};

use super::index::Index;
use crate::calls::paging::{self, Room};
use crate::{Caller, Campaign};

/// A page closes after this long, if the index has still to be made. The next carries on from there.
const PATIENCE: Duration = Duration::from_secs(15);

impl Campaign {
    /// A page of the changes to a value, latest first.
    pub async fn changes(
        &self,
        caller: &Caller,
        request: ListChangesRequest,
    ) -> Result<ListChangesResponse, Refusal> {
        let deadline = Instant::now() + PATIENCE;
        let read = async move |campaign: &Self, caller: &Caller| {
            campaign.page_of_changes(caller, request, deadline).await
        };
        self.heavy(caller, read).await
    }

    async fn page_of_changes(
        &self,
        caller: &Caller,
        request: ListChangesRequest,
        deadline: Instant,
    ) -> Result<ListChangesResponse, Refusal> {
        let (end, viewer) = self.look(caller, request.viewpoint).await?;
        let who = end.table.cast().resolve(&request.character, &viewer)?;
        let (field, value) = find_field(
            &end.table.sheet(&viewer, &request.character)?,
            &request.field,
        )?;
        let mut page = ListChangesResponse {
            character: who.0,
            character_name: end.table.cast().name(who).to_owned(),
            field: names::key(&request.field),
            value,
            ..ListChangesResponse::default()
        };
        let outline = end.table.sheet_of(&viewer, who, Extent::Outline);
        let is_in_outline =
            (outline.into_iter().flat_map(field_values)).any(|(key, _)| key == field);
        let extent = if is_in_outline {
            Extent::Outline
        } else {
            Extent::Whole
        };
        let mut index = Index::load(&self.history, &end, who, extent).await?;

        let start = paging::position(&request.page_token)?.unwrap_or(u64::MAX);
        let (mut through, mut room) = (start.min(end.revision()), Room::new(request.page_size));
        // Backwards a block at a time, since folding only goes forwards.
        while through > 0 {
            let stretch = index.stretch_to(through);
            let block = index.block(stretch).await?;
            let changes = index
                .trace(stretch, &block, &viewer, &[&field])
                .await?
                .concat();
            through = if block.is_first { 0 } else { stretch.after };
            for commit in changes
                .chunk_by(|one, next| one.revision == next.revision)
                .rev()
            {
                if room.is_full() {
                    through = commit[0].revision;
                    break;
                }
                commit.iter().for_each(|change| room.take(change));
                page.changes.extend(commit.iter().rev().cloned());
            }
            if room.is_full() || Instant::now() >= deadline {
                break;
            }
        }
        index.save().await?;
        if through > 0 {
            page.next_page_token = through.to_string();
        }
        Ok(page)
    }
}
