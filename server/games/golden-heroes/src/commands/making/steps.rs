//! One step in the making of a hero.

use longbox_rules::{Decided, GameCommand, Issuer, Reason, Refusal, Telling};

use crate::model::{Checking, Decision, GoldenHeroes};
use crate::proto::MakeHero;
use crate::rules::making::{Maker, Unrolled};
use crate::text::making;

impl GameCommand<GoldenHeroes> for MakeHero {
    type Plan<'a> = (Maker, Unrolled);

    fn issuer(&self) -> Issuer<'_> {
        Issuer::PlayerOf(&self.character)
    }

    fn check(&self, cx: &mut Checking) -> Decided<(Maker, Unrolled)> {
        let who = cx.character(&self.character)?;
        let mut maker = Maker::of(cx, who)?;
        let Some(step) = self.step.as_ref() else {
            return Err(Refusal::new(
                Reason::BadUsage,
                "No step is given.",
                "`options` lists those that are open.",
            ));
        };
        cx.remark(|table| {
            Telling::headline([who], format!("{} {}", table.name(who), making::deed(step)))
        });
        let unrolled = maker.begin_step(cx, step)?;
        Ok((maker, unrolled))
    }

    fn apply(&self, (mut maker, unrolled): (Maker, Unrolled), cx: &mut Decision) -> Decided {
        maker.finish_step(cx, &unrolled)?;
        maker.put_aside(cx);
        Ok(())
    }
}
