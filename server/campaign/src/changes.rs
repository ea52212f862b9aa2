//! Why a value is what it is.
//!
//! No game says which events touch which fields. The history is folded again, and the sheet is read
//! after each event.

use longbox_proto::transcript;
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{
    Event, FieldChange, ListChangesRequest, ListChangesResponse, Sheet, Viewpoint,
};
use longbox_rules::{AnyTable, CharacterId, Refusal, Viewer, field_value, names};

use crate::entry::Entry;
use crate::listing::Walk;
use crate::state::State;
use crate::{Caller, Campaign, paging};

/// The most commits examined for one page.
const MAX_EXAMINED: u64 = 20_000;

const MAX_HEADLINE: usize = 200;

/// One field of one sheet, as one viewer sees it.
struct Watched<'a> {
    viewer: &'a Viewer,
    who: CharacterId,
    field: &'a str,
}

impl Campaign {
    /// A page of the changes to a value, latest first.
    pub async fn changes(
        &self,
        caller: &Caller,
        request: ListChangesRequest,
    ) -> Result<ListChangesResponse, Refusal> {
        let (end, viewer) = self.look(caller, request.viewpoint).await?;
        let who = end.table.roster().resolve(&request.character, &viewer)?;
        let mut page = ListChangesResponse {
            character: who.0,
            character_name: end.table.roster().name(who).to_owned(),
            field: names::key(&request.field),
            value: field_value(
                &end.table.sheet(&viewer, &request.character)?,
                &request.field,
            )?,
            ..ListChangesResponse::default()
        };
        let watched = Watched {
            viewer: &viewer,
            who,
            field: &request.field,
        };
        let start = paging::position(&request.page_token)?
            .unwrap_or(u64::MAX)
            .min(end.revision());
        let (size, mut through) = (paging::size(request.page_size), start);

        // Backwards a snapshot at a time, since folding only goes forwards.
        while through > 0 && page.changes.len() < size && start - through < MAX_EXAMINED {
            let after =
                (through - 1) / self.history.snapshot_interval * self.history.snapshot_interval;
            let (changes, was_there) = self.changes_between(after, through, &end, &watched).await?;
            through = if was_there { after } else { 0 };
            for change in changes.into_iter().rev() {
                let next_commit = page
                    .changes
                    .last()
                    .is_some_and(|last| last.revision != change.revision);
                if page.changes.len() >= size && next_commit {
                    through = change.revision;
                    break;
                }
                page.changes.push(change);
            }
        }
        if through > 0 {
            page.next_page_token = through.to_string();
        }
        Ok(page)
    }

    /// A sheet at up to `count` moments, evenly spread from revision `first` to the viewpoint, with
    /// whatever had been undone by then left out. It costs the same however long that stretch is.
    pub async fn course(
        &self,
        caller: &Caller,
        name: &str,
        viewpoint: Option<Viewpoint>,
        first: u64,
        count: u64,
    ) -> Result<Vec<Sheet>, Refusal> {
        let (end, viewer) = self.look(caller, viewpoint).await?;
        let who = end.table.roster().resolve(name, &viewer)?;
        let span = end.revision().saturating_sub(first);
        let steps = span.min(count.saturating_sub(1));
        let mut sheets = Vec::new();
        for step in (0..=steps).rev() {
            let revision = end.revision() - span * step / steps.max(1);
            let sheet = self
                .table_as_it_stands(revision, &end)
                .await?
                .sheet_of(&viewer, who);
            sheets.extend(sheet.map(|sheet| Sheet { revision, ..sheet }));
        }
        Ok(sheets)
    }

    /// The table just after `revision`, without the commits that have been undone by `end`.
    async fn table_as_it_stands(
        &self,
        revision: u64,
        end: &State,
    ) -> Result<Box<dyn AnyTable>, Refusal> {
        let undone_later = (end.standing.undone.range(..=revision))
            .filter(|(_, by)| **by > revision)
            .map(|(undone, _)| *undone);
        Ok(self
            .history
            .state_without(revision, undone_later.collect())
            .await?
            .table)
    }

    /// The changes in a stretch of history as it stands at `end`, and whether the viewer knew of the
    /// character before it.
    async fn changes_between(
        &self,
        after: u64,
        through: u64,
        end: &State,
        watched: &Watched<'_>,
    ) -> Result<(Vec<FieldChange>, bool), Refusal> {
        let undone = &end.standing.undone;
        let mut table = self.table_as_it_stands(after, end).await?;
        let was_there = table.sheet_of(watched.viewer, watched.who).is_some();
        let (mut value, mut changes) = (watched.value(&*table), Vec::new());
        let mut walk = Walk::new(after, through, false);
        while let Some(entry) = walk.next(self).await? {
            if !undone.contains_key(&entry.revision()) {
                watched.follow(&entry, &mut *table, &mut value, &mut changes);
            }
        }
        Ok((changes, was_there))
    }
}

impl Watched<'_> {
    fn value(&self, table: &dyn AnyTable) -> String {
        let sheet = table.sheet_of(self.viewer, self.who);
        sheet
            .and_then(|sheet| field_value(&sheet, self.field).ok())
            .unwrap_or_default()
    }

    /// Folds a commit into `table`, noting each change to the value.
    fn follow(
        &self,
        entry: &Entry,
        table: &mut dyn AnyTable,
        value: &mut String,
        changes: &mut Vec<FieldChange>,
    ) {
        let mut note = |table: &dyn AnyTable, event: Option<Event>| {
            let after = self.value(table);
            if after != *value {
                let lines = transcript::lines(&entry.events_for(self.viewer));
                changes.push(FieldChange {
                    revision: entry.revision(),
                    before: std::mem::replace(value, after.clone()),
                    after,
                    headline: lines
                        .into_iter()
                        .next()
                        .map(|line| line.text.chars().take(MAX_HEADLINE).collect())
                        .unwrap_or_default(),
                    event,
                });
            }
        };
        for with_glimpses in entry.told.chunk_by(|_, next| next.event.glimpse) {
            let event = &with_glimpses[0].event;
            table.evolve(event);
            // A character who has just been added has no sheet until the next event.
            let is_arriving = matches!(event.fact, Some(Fact::CharacterAdded(_)));
            if event.characters.contains(&self.who.0) && !is_arriving {
                note(table, self.viewer.sift(with_glimpses).pop());
            }
        }
        // A new Round or a changed setting can move a value without being about its character.
        note(table, None);
    }
}
