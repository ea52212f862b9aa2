//! For one character, the commits that changed each field of their sheet.
//!
//! It only says where to look. Values are read afresh through the asker's own eyes, so it has no
//! secrets to keep. It is a cache, made a block at a time, and a block is the commits between two
//! snapshots.

use std::collections::BTreeMap;

use longbox_ledger::Link;
use longbox_proto::v1::event::Fact;
use longbox_rules::{AnyTable, CharacterId, Extent, Refusal, Viewer, field_values};
use serde::{Deserialize, Serialize};

use super::watching::{Stretch, fold_watching};
use crate::faults;
use crate::history::History;
use crate::state::{State, made_by};

/// So that a caller who leaves loses no more blocks than this.
const SAVE_EVERY: usize = 8;

/// An index, in use for the history as it stands at `end`.
pub(super) struct Index<'a> {
    pub history: &'a History,
    pub end: &'a State,
    pub who: CharacterId,
    pub extent: Extent,
    stored: Stored,
    /// The revisions undone by `end`, rising.
    undone: Vec<u64>,
    unsaved: usize,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    made_by: String,
    /// No block goes past this commit, whose hash therefore vouches for them all.
    head: Link,
    /// By the revision that each comes after.
    blocks: BTreeMap<u64, Block>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Block {
    /// The last commit examined.
    through: u64,
    /// How many commits up to that one had been undone. That only grows, so it tells which.
    undone: usize,
    /// The character was not at the table before this block.
    pub is_first: bool,
    by_field: BTreeMap<String, Vec<u64>>,
    /// The commits that may have changed who sees the sheet, and so any value for someone.
    sight: Vec<u64>,
    /// The commits that began a fight.
    pub fights: Vec<u64>,
}

impl Block {
    /// The commits that may have changed a field, in no order.
    pub fn changes_to(&self, field: &str) -> impl Iterator<Item = u64> {
        let own = self.by_field.get(field).into_iter().flatten();
        own.chain(&self.sight).copied()
    }
}

impl<'a> Index<'a> {
    /// Whatever is in the cache, unless it is of another history or other code made it.
    pub async fn load(
        history: &'a History,
        end: &'a State,
        who: CharacterId,
        extent: Extent,
    ) -> Result<Self, Refusal> {
        let mut index = Self {
            history,
            end,
            who,
            extent,
            stored: Stored {
                made_by: format!("{}/{}", made_by(&history.rules), history.snapshot_interval),
                ..Stored::default()
            },
            undone: end.lasting.undone.keys().copied().collect(),
            unsaved: 0,
        };
        let bytes = history.log.index(history.id, &index.name()).await;
        if let Some(stored) = bytes.and_then(|bytes| rmp_serde::from_slice::<Stored>(&bytes).ok())
            && stored.made_by == index.stored.made_by
            && history.holds(stored.head).await?
        {
            index.stored = stored;
        }
        Ok(index)
    }

    fn name(&self) -> String {
        match self.extent {
            Extent::Outline => format!("outline-changes-{}", self.who.0),
            Extent::Whole => format!("sheet-changes-{}", self.who.0),
        }
    }

    pub async fn save(&mut self) -> Result<(), Refusal> {
        if std::mem::take(&mut self.unsaved) > 0 {
            let bytes = rmp_serde::to_vec(&self.stored).map_err(|_| faults::internal())?;
            let History { log, id, .. } = self.history;
            log.save_index(*id, &self.name(), bytes.into()).await;
        }
        Ok(())
    }

    /// The part of a block that ends with revision `through`, which is not 0.
    pub fn stretch_to(&self, through: u64) -> Stretch<'a> {
        Stretch {
            history: self.history,
            after: (through - 1) - (through - 1) % self.history.snapshot_interval,
            through,
            end: self.end,
        }
    }

    fn undone_through(&self, revision: u64) -> usize {
        self.undone.partition_point(|&undone| undone <= revision)
    }

    /// What is known of a stretch's block, if no undo has overtaken it.
    fn known(&self, stretch: Stretch) -> Option<&Block> {
        let block = self.stored.blocks.get(&stretch.after)?;
        (block.undone == self.undone_through(block.through)).then_some(block)
    }

    /// The block that covers a stretch, and perhaps more, if it needs no work.
    pub fn ready(&self, stretch: Stretch) -> Option<&Block> {
        (self.known(stretch)).filter(|block| block.through >= stretch.through)
    }

    /// Like [`ready`](Self::ready), examining whatever has not been.
    pub async fn block(&mut self, stretch: Stretch<'_>) -> Result<Block, Refusal> {
        if let Some(block) = self.ready(stretch) {
            return Ok(block.clone());
        }
        let block = self.examine(stretch, self.known(stretch).cloned()).await?;
        // A view of the past knows of fewer undos, and must not oust what the present needs.
        let is_newer = |old: &Block| old.undone > self.undone_through(old.through);
        if !self.stored.blocks.get(&stretch.after).is_some_and(is_newer) {
            self.stored.blocks.insert(stretch.after, block.clone());
            if self.end.revision() > self.stored.head.revision {
                self.stored.head = self.end.lasting.head;
            }
            self.unsaved += 1;
        }
        if self.unsaved >= SAVE_EVERY {
            self.save().await?;
        }
        Ok(block)
    }

    async fn examine(&self, stretch: Stretch<'_>, begun: Option<Block>) -> Result<Block, Refusal> {
        let stretch = Stretch {
            after: begun.as_ref().map_or(stretch.after, |block| block.through),
            ..stretch
        };
        let mut table = stretch.table_before().await?;
        let mut block = begun.unwrap_or_else(|| Block {
            is_first: table.cast().anywhere(self.who).is_none(),
            ..Block::default()
        });
        let mut before = self.read(&*table);
        let examined = stretch.each_entry(|entry| {
            let revision = entry.revision();
            for passage in entry.passages() {
                fold_watching(&mut *table, passage.told, self.who, |table, _| {
                    let now = self.read(table);
                    for field in differences(&before, &now) {
                        mark(block.by_field.entry(field.clone()).or_default(), revision);
                    }
                    before = now;
                });
            }
            for fact in entry.facts() {
                match fact {
                    Fact::FightOpened(_) => mark(&mut block.fights, revision),
                    _ if changes_sight_of(self.who, fact) => mark(&mut block.sight, revision),
                    _ => {}
                }
            }
        });
        examined.await?;
        (block.through, block.undone) = (stretch.through, self.undone_through(stretch.through));
        Ok(block)
    }

    /// Each field, with its value for a referee and then for an outsider, who sees fewer conditions.
    fn read(&self, table: &dyn AnyTable) -> Readings {
        let mut readings = Readings::new();
        for (viewer, extent) in [
            (Viewer::admin(), self.extent),
            (Viewer::spectator(), Extent::Outline),
        ] {
            let sheet = table.sheet_of(&viewer, self.who, extent);
            for (field, value) in sheet.into_iter().flat_map(field_values) {
                readings.entry(field).or_default().push(value);
            }
        }
        readings
    }
}

type Readings = BTreeMap<String, Vec<String>>;

fn differences<'r>(before: &'r Readings, now: &'r Readings) -> impl Iterator<Item = &'r String> {
    let changed = (now.iter()).filter(|(field, values)| before.get(*field) != Some(values));
    let gone = before.keys().filter(|field| !now.contains_key(*field));
    changed.map(|(field, _)| field).chain(gone)
}

fn mark(revisions: &mut Vec<u64>, revision: u64) {
    if revisions.last() != Some(&revision) {
        revisions.push(revision);
    }
}

fn changes_sight_of(who: CharacterId, fact: &Fact) -> bool {
    match fact {
        Fact::SettingChanged(_) => true,
        Fact::CharacterAppeared(appeared) => appeared.character == who.0,
        Fact::CharacterChanged(changed) => changed.character == who.0,
        Fact::SheetNotesWritten(written) => {
            written.character == who.0 && written.identity.is_some()
        }
        _ => false,
    }
}
