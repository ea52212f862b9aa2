//! Reading the changes that an index points to, as one viewer sees them.

use std::collections::BTreeSet;

use longbox_proto::transcript;
use longbox_proto::v1::FieldChange;
use longbox_rules::{AnyTable, Refusal, Told, Viewer, field_values};

use super::index::{Block, Index};
use super::watching::{Stretch, fold_watching};

const MAX_HEADLINE: usize = 200;

impl Index<'_> {
    /// For each of `fields`, its changes in a stretch of `block`, oldest first. If none of them
    /// changed there, the log is not read.
    pub(super) async fn trace(
        &self,
        stretch: Stretch<'_>,
        block: &Block,
        viewer: &Viewer,
        fields: &[&str],
    ) -> Result<Vec<Vec<FieldChange>>, Refusal> {
        let marks = fields.iter().flat_map(|field| block.changes_to(field));
        let marks: BTreeSet<u64> = marks.filter(|&at| at <= stretch.through).collect();
        let mut changes = vec![Vec::new(); fields.len()];
        let Some(&through) = marks.last() else {
            return Ok(changes);
        };
        let read = |table: &dyn AnyTable| {
            let sheet = table.sheet_of(viewer, self.who, self.extent);
            let all = sheet.map(field_values).unwrap_or_default();
            let value = |field| all.iter().find(|(key, _)| key == field);
            let values = fields
                .iter()
                .map(|field| value(field).map(|(_, value)| value.clone()));
            Vec::from_iter(values.map(Option::unwrap_or_default))
        };

        let mut table = stretch.table_before().await?;
        // Only a marked commit changes them, so they hold from one to the next.
        let mut values = read(&*table);
        let traced = Stretch { through, ..stretch }.each_entry(|entry| {
            if !marks.contains(&entry.revision()) {
                return entry.told.iter().for_each(|told| table.evolve(&told.event));
            }
            for passage in entry.passages() {
                fold_watching(&mut *table, passage.told, self.who, |table, cause| {
                    for ((after, value), changes) in
                        read(table).into_iter().zip(&mut values).zip(&mut changes)
                    {
                        if after != *value {
                            changes.push(FieldChange {
                                revision: entry.revision(),
                                before: std::mem::replace(value, after.clone()),
                                after,
                                headline: headline(passage.told, viewer),
                                event: viewer.sift(cause).pop(),
                            });
                        }
                    }
                });
            }
        });
        traced.await?;
        Ok(changes)
    }
}

fn headline(told: &[Told], viewer: &Viewer) -> String {
    let first = transcript::lines(&viewer.sift(told)).into_iter().next();
    first.map_or_else(String::new, |line| {
        line.text.chars().take(MAX_HEADLINE).collect()
    })
}
