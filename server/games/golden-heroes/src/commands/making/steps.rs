//! One step in the making of a hero.

use longbox_rules::{Decided, Reason, Refusal, Telling};

use crate::model::Decision;
use crate::proto::MakeHero;
use crate::proto::make_hero::Step;
use crate::rules::making::Maker;

pub fn decide(cx: &mut Decision, order: &MakeHero) -> Decided {
    let who = cx.character(&order.character)?;
    let mut maker = Maker::of(cx, who)?;
    let Some(step) = order.step.as_ref() else {
        return Err(Refusal::new(
            Reason::BadUsage,
            "No step is given.",
            "`options` lists those that are open.",
        ));
    };
    let does = match step {
        Step::Reserve(_) => "keeps rolls back for backgrounds",
        Step::Roll(_) => "rolls for a power",
        Step::Pick(_) | Step::Invent(_) => "picks a power",
        Step::Upgrade(_) | Step::Extra(_) => "improves a power",
        Step::Choose(_) => "shapes a power",
        Step::Spare(_) => "turns rolls into DUPs",
        Step::Background(_) => "takes a background",
        Step::Equip(_) | Step::Unequip(_) => "sees to their equipment",
    };
    cx.remark(Telling::headline([who], format!("{} {does}", cx.name(who))));
    maker.take(cx, step)?;
    maker.put_aside(cx);
    Ok(())
}
