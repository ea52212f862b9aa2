//! The one try that each adventure gives at a skill or a language, and the roll for a skill (FF-IMP-04).

use longbox_rules::{CharacterId, Decided, Secrecy, Telling, forbidden};

use super::{sheet, wounds};
use crate::model::skills::{self, Skill};
use crate::proto::TryUsed;
use crate::stats::check::Check;
use crate::stats::values;
use crate::{Checking, Decision, stats, text};

/// The roll that bars a skill for ever.
const PEAKED: i32 = 12;

/// Uses this adventure's one try at something.
pub fn use_try(cx: &mut Checking, who: CharacterId, key: &str) -> Decided {
    wounds::require_able(cx, who)?;
    cx.no_fight_is_running()?;
    if cx.game.character(who).tried.contains(key) {
        let message = format!(
            "{} has had their one try at `{key}` in this adventure.",
            cx.name(who)
        );
        cx.unless_forced(forbidden(
            "FF-IMP-04",
            message,
            "The referee's `adventure end` allows another.",
        ))?;
    }
    cx.record(
        TryUsed {
            character: who.0,
            skill: key.to_owned(),
        },
        |_| {
            Telling::bookkeeping([who], format!("this adventure's try at {key}"))
                .seen_by(Secrecy::Sheet(who))
        },
    );
    Ok(())
}

/// A try at a skill, which has been paid for.
pub struct Training {
    pub who: CharacterId,
    pub skill: Skill,
    pub difficulty: i32,
    /// Their rating; 0 for a new skill.
    pub before: i32,
    /// The rating that a success brings.
    pub after: i32,
}

impl Training {
    /// Neither wounds nor bonus points touch this roll (FF-R06).
    pub fn roll(self, cx: &mut Decision) -> Decided {
        let Self {
            who,
            skill,
            difficulty,
            before,
            after,
        } = self;
        let mut sheet = cx.game.sheet_of(who).clone();
        let (aptitude, difficulty) = (skill.aptitude(&sheet), values::difficulty(difficulty));
        let rolled = Check::new("training", who, &aptitude, &difficulty).roll(cx)?;
        let (succeeded, peaked) = (rolled.succeeded(), rolled.total() == PEAKED);
        rolled.tell(cx, true, |_| text::rolls::success_or_failure(succeeded));
        if succeeded {
            skills::write_rating(&mut sheet.skills, skill.key, after);
            stats::skills::allow_for_growth(&mut sheet, skill, before, after);
        } else if peaked {
            sheet.barred.push(skill.key.to_owned());
        } else {
            return Ok(());
        }
        sheet::record(cx, who, sheet, |table| {
            let text = if succeeded {
                format!("{} {before} → {after}", skill.label)
            } else {
                format!("will never get further with {}", skill.label)
            };
            Telling::detail([who], table.name(who), text)
        });
        Ok(())
    }
}
