//! A new hero's attributes and hits (GH-GEN-01, GH-GEN-02).

use longbox_rules::{CharacterId, Decided, Secrecy};

use super::Maker;
use crate::model::stat_keys::STATS;
use crate::model::{Decision, settings};
use crate::proto::Draft;
use crate::rules::cast::{self, rolling};
use crate::rules::sheet;

impl Maker {
    pub fn begin(cx: &mut Decision, who: CharacterId, rolls: i32) -> Decided<Self> {
        let draft = Draft {
            rolls_left: rolls,
            ..Draft::default()
        };
        let mut maker = Self {
            who,
            sheet: cast::superpowered(),
            draft,
        };
        let count = if cx.settings.value(&settings::ATTRIBUTE_DICE) == "4d6" {
            4
        } else {
            3
        };
        for &(stat, _, label) in STATS {
            let Some(attribute) = sheet::attribute_mut(&mut maker.sheet, stat) else {
                continue;
            };
            let throw = cx.roll_seen_by(Secrecy::Sheet(who), who, label, count, 6)?;
            let dropped = throw.faces.iter().min().filter(|_| count > 3);
            let score = throw.total() - dropped.map_or(0, |face| face.cast_signed());
            *attribute = score;
            maker.say(cx, "attributes", || {
                format!("{label} {} = {score}", throw.shown())
            });
        }
        let vigour = maker.sheet.vigour;
        let hits = rolling::hits_for(cx, who, vigour)?;
        (maker.sheet.max_htc, maker.sheet.max_htk) = (hits.htc, hits.htk);
        maker.say(cx, "hits", || {
            format!(
                "{vigour}d6 = {} HTC; {vigour}d6 = {} HTK",
                hits.htc, hits.htk
            )
        });
        // DUPs and ratings need a sheet to belong to.
        maker.save(cx);
        Ok(maker)
    }
}
