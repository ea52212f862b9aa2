//! `log` and `recap`.

use longbox_documents::recap::{self, Post, Source, Span};
use longbox_proto::v1::{CommitFilter, ListCommitsRequest, ListCommitsResponse, Table, Viewpoint};
use longbox_rules::{Reason, Refusal};

use crate::{Caller, Campaign};

/// A campaign, as one caller may see it.
struct Reader<'a>(&'a Campaign, &'a Caller);

impl Source for Reader<'_> {
    type Error = Refusal;

    async fn commits(&self, request: ListCommitsRequest) -> Result<ListCommitsResponse, Refusal> {
        self.0.commits(self.1, request).await
    }

    async fn table(&self, viewpoint: Viewpoint) -> Result<Option<Table>, Refusal> {
        match self.0.table(self.1, Some(viewpoint)).await {
            Err(refusal) if refusal.reason == Reason::UnknownScene => Ok(None),
            table => table.map(Some),
        }
    }
}

impl Campaign {
    /// Writes some play up.
    pub async fn recap(
        &self,
        caller: &Caller,
        request: &recap::Request,
    ) -> Result<Post, recap::Error<Refusal>> {
        let read = recap::read(&Reader(self, caller), &self.summary(caller)?, request).await?;
        Ok(self.work_out(caller, move || read.tell()).await?)
    }

    /// The line `recap`.
    pub(super) async fn recap_at(
        &self,
        caller: &Caller,
        viewpoint: Viewpoint,
        scenario: bool,
        full: bool,
    ) -> Result<Post, Refusal> {
        let request = recap::Request {
            span: if scenario {
                Span::Scenario
            } else {
                Span::Fight
            },
            through: Some(self.revision_meant(caller, &viewpoint).await?),
            scene: Some(viewpoint.scene).filter(|it| !it.is_empty()),
            seen_by: Some(viewpoint.seat).filter(|it| !it.is_empty()),
            full,
        };
        self.recap(caller, &request).await.map_err(|error| {
            let (reason, hint) = match error {
                recap::Error::Source(refusal) => return refusal,
                recap::Error::NoScene(_) => (
                    Reason::UnknownScene,
                    "`scenes` lists those that are not closed.",
                ),
                recap::Error::NothingToTell { .. } => {
                    (Reason::NoFight, "`log` shows what has happened.")
                }
            };
            Refusal::new(reason, error.to_string(), hint)
        })
    }

    /// The line `log`: as many of the last commits as one page holds, oldest first.
    pub(super) async fn log_at(
        &self,
        caller: &Caller,
        viewpoint: Viewpoint,
        last: u32,
        mut filter: CommitFilter,
    ) -> Result<ListCommitsResponse, Refusal> {
        let through_revision = self.revision_meant(caller, &viewpoint).await?;
        filter
            .scenes
            .extend(Some(viewpoint.scene).filter(|it| !it.is_empty()));
        let request = ListCommitsRequest {
            filter: Some(filter),
            through_revision,
            newest_first: true,
            page_size: last,
            as_seat: viewpoint.seat,
            ..ListCommitsRequest::default()
        };
        let mut commits = self.commits(caller, request).await?.commits;
        // To a listing, 0 means the latest.
        commits.retain(|commit| commit.revision <= through_revision);
        commits.reverse();
        Ok(ListCommitsResponse {
            commits,
            next_page_token: String::new(),
        })
    }

    async fn revision_meant(&self, caller: &Caller, viewpoint: &Viewpoint) -> Result<u64, Refusal> {
        let moment = Viewpoint {
            moment: viewpoint.moment.clone(),
            ..Viewpoint::default()
        };
        self.view(caller, Some(moment), |state, _| Ok(state.revision()))
            .await
    }
}
