//! Where a recap gets its history.

use longbox_proto::v1::{Commit, ListCommitsRequest, ListCommitsResponse, Table, Viewpoint};

/// One campaign, as one caller may see it.
pub trait Source: Sync {
    /// Why a call failed.
    type Error: Send;

    /// A page of its history.
    fn commits(
        &self,
        request: ListCommitsRequest,
    ) -> impl Future<Output = Result<ListCommitsResponse, Self::Error>> + Send;

    /// Its table, or `None` if the viewpoint's scene is unknown then.
    fn table(
        &self,
        viewpoint: Viewpoint,
    ) -> impl Future<Output = Result<Option<Table>, Self::Error>> + Send;
}

/// Why there is no recap.
#[derive(Debug, thiserror::Error)]
pub enum Error<E> {
    /// The source failed.
    #[error(transparent)]
    Source(#[from] E),
    /// No scene has had that name.
    #[error("There has been no scene \"{0}\".")]
    NoScene(String),
    /// There is no fight or scenario to tell.
    #[error("There has been no {what}{}.", if *.in_scene { " in view there" } else { "" })]
    NothingToTell {
        /// Which was asked for.
        what: &'static str,
        /// Only one scene was searched.
        in_scene: bool,
    },
}

/// The pages of one listing, fetched as they are asked for.
pub struct Pages<'a, S> {
    source: &'a S,
    /// Absent once the last page has been read.
    request: Option<ListCommitsRequest>,
}

impl<'a, S: Source> Pages<'a, S> {
    pub fn new(source: &'a S, request: ListCommitsRequest) -> Self {
        let request = Some(request);
        Self { source, request }
    }

    /// The next page less what has been undone, or `None` after the last.
    pub async fn next(&mut self) -> Result<Option<Vec<Commit>>, S::Error> {
        let Some(request) = self.request.take() else {
            return Ok(None);
        };
        let mut page = self.source.commits(request.clone()).await?;
        self.request = (!page.next_page_token.is_empty()).then_some(ListCommitsRequest {
            page_token: page.next_page_token,
            ..request
        });
        page.commits.retain(|commit| commit.undone_by == 0);
        Ok(Some(page.commits))
    }
}
