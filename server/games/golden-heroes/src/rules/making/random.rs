//! A hero or villain whose every choice is left to the dice. It takes the steps that a player would.

use longbox_rules::{Decided, Secrecy};

use super::Maker;
use crate::model::Decision;
use crate::proto::make_hero::Step;

/// A house default: one roll in this many goes on what the hero has already, if any could.
const IMPROVES_ONE_IN: usize = 4;
/// Another: the backgrounds for each face of a d4.
const BACKGROUNDS: [i32; 4] = [0, 0, 1, 2];

impl Maker {
    pub fn leave_to_chance(&mut self, cx: &mut Decision) -> Decided {
        let reserved =
            BACKGROUNDS[self.toss(cx, BACKGROUNDS.len())?].min(self.draft.rolls_left - 1);
        if reserved > 0 {
            self.take(cx, &Step::Reserve(reserved))?;
        }
        while let Some(step) = self.any_step(cx)? {
            self.take(cx, &step)?;
        }
        Ok(())
    }

    fn any_step(&self, cx: &mut Decision) -> Decided<Option<Step>> {
        let waiting = [Self::picking, Self::choosing, Self::finishing].into_iter();
        let mut steps = match waiting
            .map(|steps| steps(self))
            .find(|steps| !steps.is_empty())
        {
            Some(steps) => steps,
            None if self.rolls_are_spent() => return Ok(None),
            None => match self.improving() {
                steps if !steps.is_empty() && self.toss(cx, IMPROVES_ONE_IN)? == 0 => steps,
                _ => return Ok(Some(Step::Roll(Default::default()))),
            },
        };
        let place = self.toss(cx, steps.len())?;
        Ok(Some(steps.swap_remove(place).step))
    }

    fn toss(&self, cx: &mut Decision, count: usize) -> Decided<usize> {
        cx.pick(Secrecy::Sheet(self.who), Some(self.who), "choice", count)
    }
}
