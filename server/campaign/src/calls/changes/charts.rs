//! The numbers on a sheet, over time.

use longbox_proto::v1::{FieldChange, Sheet, Viewpoint};
use longbox_rules::{Extent, Refusal};

use super::index::Index;
use crate::{Caller, Campaign};

/// A chart has this many of the latest changes at most.
const MAX_CHANGES: usize = 1000;

/// Every value that a number has had in some span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    /// What the sheet calls it.
    pub label: String,
    /// How far back it goes.
    pub span: ChartSpan,
    /// Oldest first. The last is the value now.
    pub points: Vec<ChartPoint>,
}

/// How far back a [`Chart`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartSpan {
    /// To the start of the latest fight.
    Fight,
    /// To when the character joined.
    Campaign,
    /// Only so many changes, since there are more.
    Latest(usize),
}

/// A value, and how it was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChartPoint {
    /// The value.
    pub value: i64,
    /// The commit that brought it about, with its first line; `None` if the span starts with it.
    pub cause: Option<(u64, String)>,
}

/// A chart being gathered, backwards.
struct Series {
    field: String,
    label: String,
    now: String,
    is_track: bool,
    latest_first: Vec<FieldChange>,
}

impl Campaign {
    /// A character's tracks since the latest fight began, and the fields that their game charts over
    /// the whole campaign.
    pub async fn charts(
        &self,
        caller: &Caller,
        character: &str,
        viewpoint: Option<Viewpoint>,
    ) -> Result<Vec<Chart>, Refusal> {
        let character = character.to_owned();
        let read = async move |campaign: &Self, caller: &Caller| {
            campaign.gather_charts(caller, &character, viewpoint).await
        };
        self.heavy(caller, read).await
    }

    async fn gather_charts(
        &self,
        caller: &Caller,
        character: &str,
        viewpoint: Option<Viewpoint>,
    ) -> Result<Vec<Chart>, Refusal> {
        let (end, viewer) = self.look(caller, viewpoint).await?;
        let who = end.table.cast().resolve(character, &viewer)?;
        let outline = end.table.sheet_of(&viewer, who, Extent::Outline);
        let mut all = Series::of(outline.unwrap_or_default());
        let mut index = Index::load(&self.history, &end, who, Extent::Outline).await?;
        let (mut through, mut fight) = (end.revision(), None);
        while through > 0 {
            let is_open = |series: &&mut Series| {
                series.latest_first.len() <= MAX_CHANGES && !(series.is_track && fight.is_some())
            };
            let open = Vec::from_iter(all.iter_mut().filter(is_open));
            if open.is_empty() {
                break;
            }
            let stretch = index.stretch_to(through);
            let block = index.block(stretch).await?;
            let fields = Vec::from_iter(open.iter().map(|series| series.field.as_str()));
            let changes = index.trace(stretch, &block, &viewer, &fields).await?;
            for (series, changes) in open.into_iter().zip(changes) {
                series.latest_first.extend(changes.into_iter().rev());
            }
            fight = fight.or(block
                .fights
                .iter()
                .copied()
                .rfind(|&began| began <= through));
            through = if block.is_first { 0 } else { stretch.after };
        }
        index.save().await?;
        let is_fighting = end.table.view(&viewer).round > 0;
        // One who joined a fight late was in none of the blocks in which it could have begun.
        let fight = fight.or(is_fighting.then_some(0));
        Ok(all
            .into_iter()
            .filter_map(|series| series.chart(fight))
            .collect())
    }
}

impl Series {
    fn of(outline: Sheet) -> Vec<Self> {
        let series = |field, label, now, is_track| Self {
            field,
            label,
            now,
            is_track,
            latest_first: Vec::new(),
        };
        let tracks = outline.figure.unwrap_or_default().tracks.into_iter();
        let mut all = Vec::from_iter(
            tracks.map(|track| series(track.key, track.label, track.current.to_string(), true)),
        );
        for section in outline.sections {
            for field in section.fields.into_iter().filter(|field| field.charted) {
                let label = if field.label == "Total" {
                    section.title.clone()
                } else {
                    field.label
                };
                all.push(series(field.key, label, field.value, false));
            }
        }
        all
    }

    /// `None` for a track that has seen neither a fight nor a change.
    fn chart(mut self, fight: Option<u64>) -> Option<Chart> {
        let mut span = ChartSpan::Campaign;
        if let Some(began) = fight.filter(|_| self.is_track) {
            self.latest_first.retain(|change| change.revision >= began);
            span = ChartSpan::Fight;
        } else if self.is_track && self.latest_first.len() < 2 {
            return None;
        }
        if self.latest_first.len() > MAX_CHANGES {
            self.latest_first.truncate(MAX_CHANGES);
            span = ChartSpan::Latest(MAX_CHANGES);
        }
        let start = self
            .latest_first
            .last()
            .map_or(self.now, |first| first.before.clone());
        let changes = (self.latest_first.into_iter().rev())
            .map(|change| (change.after, Some((change.revision, change.headline))));
        // A value is empty where there was none to see.
        let point = |(value, cause): (String, _)| {
            Some(ChartPoint {
                value: value.parse().ok()?,
                cause,
            })
        };
        Some(Chart {
            label: self.label,
            span,
            points: std::iter::once((start, None))
                .chain(changes)
                .filter_map(point)
                .collect(),
        })
    }
}
