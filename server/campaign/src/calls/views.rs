//! Looking at a campaign's table, now or at an earlier moment.

use std::collections::BTreeMap;

use longbox_proto::map::v1::Map;
use longbox_proto::v1::{
    self, ListBookmarksRequest, ListBookmarksResponse, ListChoicesRequest, ListChoicesResponse,
    ListSettingsRequest, ListSettingsResponse, Viewpoint,
};
use longbox_rules::{Purpose, Refusal, SceneId, Viewer, Wait, Worksheet};

use crate::calls::paging;
use crate::heavy::checkpoint;
use crate::state::State;
use crate::{Caller, Campaign, faults};

impl Campaign {
    /// The table at a glance.
    pub async fn table(
        &self,
        caller: &Caller,
        viewpoint: Option<Viewpoint>,
    ) -> Result<v1::Table, Refusal> {
        let name = self.present().state.lasting.name.clone();
        self.view(caller, viewpoint, |state, viewer| {
            Ok(state.captioned(state.table.view(viewer), name, viewer))
        })
        .await
    }

    /// A character's sheet.
    pub async fn sheet(
        &self,
        caller: &Caller,
        name: &str,
        viewpoint: Option<Viewpoint>,
    ) -> Result<v1::Sheet, Refusal> {
        let name = name.to_owned();
        self.view(caller, viewpoint, move |state, viewer| {
            Ok(v1::Sheet {
                revision: state.revision(),
                ..state.table.sheet(viewer, &name)?
            })
        })
        .await
    }

    /// A screen for making a character, for the time between fights, or for a sheet. It has steps
    /// only where the caller could take them: in the present, and from their own seat.
    pub async fn worksheet(
        &self,
        caller: &Caller,
        purpose: Purpose,
        viewpoint: Option<Viewpoint>,
    ) -> Result<Worksheet, Refusal> {
        let is_own_present =
            (viewpoint.as_ref()).is_none_or(|it| it.moment.is_none() && it.seat.is_empty());
        let may_act = is_own_present && !self.now(caller)?.0.state.author(caller)?.read_only;
        // However small the table, trying every step is too much for an async worker.
        let read = async move |campaign: &Self, caller: &Caller| {
            let (state, viewer) = campaign.look(caller, viewpoint).await?;
            let mut page =
                faults::contained(|| state.table.worksheet(&viewer, purpose, &checkpoint))?;
            page.retain_steps(|_| may_act);
            Ok(page)
        };
        self.heavy(caller, read).await
    }

    /// A scene's map.
    pub async fn map(&self, caller: &Caller, viewpoint: Option<Viewpoint>) -> Result<Map, Refusal> {
        self.view(caller, viewpoint, |state, viewer| {
            Ok(Map {
                revision: state.revision(),
                ..state.table.map(viewer)?
            })
        })
        .await
    }

    /// A measurement on a map.
    pub async fn distance(
        &self,
        caller: &Caller,
        request: v1::GetDistanceRequest,
    ) -> Result<v1::GetDistanceResponse, Refusal> {
        self.view(caller, request.viewpoint, move |state, viewer| {
            let mut measured = state.table.distance(viewer, [&request.from, &request.to])?;
            measured.report.get_or_insert_default().revision = state.revision();
            Ok(measured)
        })
        .await
    }

    /// One of the game's reports.
    pub async fn report(
        &self,
        caller: &Caller,
        request: v1::GetReportRequest,
    ) -> Result<v1::Report, Refusal> {
        self.view(caller, request.viewpoint, move |state, viewer| {
            Ok(v1::Report {
                revision: state.revision(),
                ..state
                    .table
                    .report(viewer, &request.name, &request.subject)?
            })
        })
        .await
    }

    /// What a character can do now.
    pub async fn choices(
        &self,
        caller: &Caller,
        request: &ListChoicesRequest,
    ) -> Result<ListChoicesResponse, Refusal> {
        let request = request.clone();
        self.view(caller, request.viewpoint, move |state, viewer| {
            let all = state.table.choices(viewer, &request.character)?;
            page_of_choices(all, request.page_size, &request.page_token)
        })
        .await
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
        let read = async move |campaign: &Self, caller: &Caller| {
            let names_scene = (request.viewpoint.as_ref()).is_some_and(|it| !it.scene.is_empty());
            let (state, viewer) = campaign.look(caller, request.viewpoint).await?;
            let scene = names_scene.then(|| state.table.cast().scene());
            let mut roster = state.table.export_roster(&viewer, scene, &checkpoint)?;
            (roster.rows, roster.next_page_token) =
                paging::cut(roster.rows, request.page_size, &request.page_token)?;
            Ok(roster)
        };
        self.heavy(caller, read).await
    }

    /// One whole character, as a file.
    pub async fn export_character(
        &self,
        caller: &Caller,
        request: v1::ExportCharacterRequest,
    ) -> Result<v1::ExportCharacterResponse, Refusal> {
        self.view(caller, request.viewpoint, move |state, viewer| {
            let text = state.table.export_character(viewer, &request.character)?;
            Ok(v1::ExportCharacterResponse { text })
        })
        .await
    }

    /// The scene that a name means now, or with no name the current one. `seat` is as in a [`Viewpoint`].
    pub fn scene_meant(&self, caller: &Caller, name: &str, seat: &str) -> Result<SceneId, Refusal> {
        let (present, own) = self.now(caller)?;
        let viewer = present.state.stand_in(own, seat)?;
        present.state.table.scene_meant(name, &viewer)
    }
}

pub(crate) fn page_of_choices(
    mut all: ListChoicesResponse,
    page_size: u32,
    page_token: &str,
) -> Result<ListChoicesResponse, Refusal> {
    (all.choices, all.next_page_token) = paging::cut(all.choices, page_size, page_token)?;
    Ok(all)
}

impl State {
    /// `campaign` is its present name, which a fork's past does not know.
    pub(crate) fn captioned(
        &self,
        mut table: v1::Table,
        campaign: String,
        viewer: &Viewer,
    ) -> v1::Table {
        self.complete_prompts(&mut table.prompts, viewer);
        self.time_turns(&mut table);
        v1::Table {
            campaign,
            revision: self.revision(),
            hash: self.lasting.head.hash.to_string(),
            ..table
        }
    }

    /// The referee's `next` is given no time, since its absence would show that someone hidden has the turn.
    fn time_turns(&self, table: &mut v1::Table) {
        let Some(there) = self.lasting.clocks.of(SceneId(table.scene_id)) else {
            return;
        };
        let turns = BTreeMap::from_iter(there.clocks.iter().filter_map(|clock| match clock.wait {
            Wait::Turn(_, Some(who)) => Some((who.0, self.due_time(there, clock)?)),
            _ => None,
        }));
        for figure in &mut table.figures {
            figure.due_time = turns.get(&figure.id).map(|&time| time.into());
        }
    }
}

pub(crate) fn bookmarks_page(
    state: &State,
    page_size: u32,
    page_token: &str,
) -> Result<ListBookmarksResponse, Refusal> {
    let (bookmarks, next_page_token) = paging::cut(
        state.lasting.bookmarks.iter().cloned(),
        page_size,
        page_token,
    )?;
    Ok(ListBookmarksResponse {
        bookmarks,
        next_page_token,
    })
}
