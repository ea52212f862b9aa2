//! Looking at a campaign's table, now or at an earlier moment.

use longbox_proto::v1::{
    self, ListBookmarksRequest, ListBookmarksResponse, ListChoicesRequest, ListChoicesResponse,
    ListSettingsRequest, ListSettingsResponse, Viewpoint,
};
use longbox_rules::Refusal;
use longbox_rules::language::Request;

use crate::state::State;
use crate::{Caller, Campaign, paging};

impl Campaign {
    /// The table at a glance.
    pub async fn table(
        &self,
        caller: &Caller,
        viewpoint: Option<Viewpoint>,
    ) -> Result<v1::Table, Refusal> {
        let (state, viewer) = self.look(caller, viewpoint).await?;
        let mut table = state.table.view(&viewer);
        self.caption(&mut table, &state);
        Ok(table)
    }

    /// A character's sheet.
    pub async fn sheet(
        &self,
        caller: &Caller,
        name: &str,
        viewpoint: Option<Viewpoint>,
    ) -> Result<v1::Sheet, Refusal> {
        let (state, viewer) = self.look(caller, viewpoint).await?;
        Ok(v1::Sheet {
            revision: state.revision(),
            ..state.table.sheet(&viewer, name)?
        })
    }

    /// One of the game's reports.
    pub async fn report(
        &self,
        caller: &Caller,
        request: v1::GetReportRequest,
    ) -> Result<v1::Report, Refusal> {
        let (state, viewer) = self.look(caller, request.viewpoint).await?;
        Ok(v1::Report {
            revision: state.revision(),
            ..state
                .table
                .report(&viewer, &request.name, &request.subject)?
        })
    }

    /// What a character can do now.
    pub async fn choices(
        &self,
        caller: &Caller,
        request: &ListChoicesRequest,
    ) -> Result<ListChoicesResponse, Refusal> {
        let (state, viewer) = self.look(caller, request.viewpoint.clone()).await?;
        let all = state.table.choices(&viewer, &request.character)?;
        self.page_of_choices(all, request.page_size, &request.page_token)
    }

    /// A game offers lines, and here each gains its typed command.
    pub(crate) fn page_of_choices(
        &self,
        mut all: ListChoicesResponse,
        page_size: u32,
        page_token: &str,
    ) -> Result<ListChoicesResponse, Refusal> {
        (all.choices, all.next_page_token) = paging::cut(all.choices, page_size, page_token)?;
        for choice in &mut all.choices {
            if let Ok(Request::Command(command)) = self.history.rules.language.read(&choice.line) {
                choice.command = Some(*command);
            }
        }
        Ok(all)
    }

    /// The campaign's options.
    pub fn settings(
        &self,
        caller: &Caller,
        request: &ListSettingsRequest,
    ) -> Result<ListSettingsResponse, Refusal> {
        let all = self.now(caller)?.0.state.table.settings();
        let (settings, next_page_token) = paging::cut(all, request.page_size, &request.page_token)?;
        Ok(ListSettingsResponse {
            settings,
            next_page_token,
        })
    }

    /// A page of the bookmarks.
    pub fn bookmarks(
        &self,
        caller: &Caller,
        request: &ListBookmarksRequest,
    ) -> Result<ListBookmarksResponse, Refusal> {
        bookmarks_page(
            &self.now(caller)?.0.state,
            request.page_size,
            &request.page_token,
        )
    }

    /// A page of the sheets that the caller may see, as a roster.
    pub async fn export_roster(
        &self,
        caller: &Caller,
        request: v1::ExportRosterRequest,
    ) -> Result<v1::ExportRosterResponse, Refusal> {
        let (state, viewer) = self.look(caller, request.viewpoint).await?;
        let mut roster = state.table.export_roster(&viewer);
        (roster.rows, roster.next_page_token) =
            paging::cut(roster.rows, request.page_size, &request.page_token)?;
        Ok(roster)
    }

    pub(crate) fn caption(&self, table: &mut v1::Table, state: &State) {
        table
            .campaign
            .clone_from(&self.present().state.standing.name);
        table.revision = state.revision();
        table.hash = state.standing.head.hash.to_string();
    }
}

pub(crate) fn bookmarks_page(
    state: &State,
    page_size: u32,
    page_token: &str,
) -> Result<ListBookmarksResponse, Refusal> {
    let (bookmarks, next_page_token) =
        paging::cut(state.standing.bookmarks.to_vec(), page_size, page_token)?;
    Ok(ListBookmarksResponse {
        bookmarks,
        next_page_token,
    })
}
