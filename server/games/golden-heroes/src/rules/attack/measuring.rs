//! Filling in from the map what a referee would type for an attack: its range, cover and height.

use longbox_rules::{CharacterId, Piece, Refusal, Telling};

use super::situation;
use crate::model::{Checking, Table, forms};
use crate::proto::{AttackForm, Quality, Situation, Stat};
use crate::rules::reach;
use crate::stats::derive::Stats;
use crate::stats::hooks::attack::{Aiming, Plan};
use crate::stats::sighting::{self, Sighting, Spot};
use crate::text;

/// How far apart the two targets of a dual blast may be, in metres.
const DUAL_SPREAD: i32 = 6;

/// Completes a plan's situation, and objects to what is in the way. What the order gives is kept.
pub fn fill_in(table: &Table, plan: &mut Plan) {
    let (who, typed) = (plan.attacker, typed(plan));
    let spot = match plan.aiming {
        Aiming::Unmeasured => return,
        _ if plan.order.grip.is_some_and(|grip| grip.kept_up) => return,
        Aiming::At(spot) => spot,
        Aiming::Caught(range) => {
            plan.situation.range = range;
            plan.target.into()
        }
    };
    let missile = plan.form.object.as_ref().map(|object| object.id);
    let unreached = |id| reach::objection(table, who, Piece::Object(id), "GH-WPN-06");
    plan.objections.extend(missile.and_then(unreached));
    let Some(seen) = Sighting::new(table, who, spot, missile) else {
        return;
    };
    plan.sighting = Some(seen);
    plan.situation.above |= seen.is_from_above;
    if gives_range(plan) {
        plan.situation.range = Some(seen.metres());
    }
    if !states_cover(typed) {
        plan.situation.cover = seen.cover;
        plan.situation.obscured |= seen.veil.is_some();
        let unseen = |wall| text::sighting::out_of_sight(table, who, spot, wall);
        let unseen = seen.blocked_by().map(unseen);
        plan.objections
            .extend(unseen.map(|it| it.rule("GH-STRIKE-03")));
    }
    if let Some(pane) = seen.pane.filter(|_| needs_contact(&plan.form)) {
        let refusal = text::sighting::walled_off(table, who, spot, pane);
        plan.objections.push(refusal.rule("GH-WPN-07"));
    }
}

fn typed(plan: &Plan) -> Situation {
    plan.order.situation.unwrap_or_default()
}

fn states_cover(typed: Situation) -> bool {
    typed.cover != 0 || typed.in_the_open
}

/// Whether a plan's range is the distance that the map gives to its own target.
pub fn gives_range(plan: &Plan) -> bool {
    plan.sighting.is_some() && matches!(plan.aiming, Aiming::At(_)) && typed(plan).range.is_none()
}

/// Whether nothing leaves the attacker's hands.
fn needs_contact(form: &AttackForm) -> bool {
    let is = |quality| forms::has_quality(form, quality);
    form.range == 0 || is(Quality::Reach) || is(Quality::RunsOver)
}

/// Whether distance alone does not rule an attack out. Asking this first saves looking at each of a crowd.
pub fn is_in_range(attacker: Stats, target: CharacterId, form: &AttackForm) -> bool {
    sighting::distance(attacker.table, attacker.who, target.into()).is_none_or(|distance| {
        situation::span(form, attacker.get(Stat::Reach)).contains(&sighting::metres(distance))
    })
}

/// The rule against splitting a blast between two who are far apart.
pub fn too_far_apart(table: &Table, first: CharacterId, second: CharacterId) -> Option<Refusal> {
    let metres = sighting::metres(table.board.distance(first, second)?);
    (metres > DUAL_SPREAD).then(|| {
        let limit = format!("a dual blast's targets must be within {DUAL_SPREAD} m of each other");
        Refusal {
            hint: "Name a nearer one with --also, or leave it out.".to_owned(),
            ..text::sighting::too_far(table, second, first.into(), metres, &limit)
        }
        .rule("GH-POW-energy-dual")
    })
}

/// `12 m, cover 6 from the crates`: all that the map supplied. `None` if it supplied nothing.
pub fn supplied(table: &Table, plan: &Plan) -> Option<String> {
    let (seen, typed) = (plan.sighting.as_ref()?, typed(plan));
    let mut parts = Vec::from_iter(gives_range(plan).then(|| format!("{} m", seen.metres())));
    // Nothing is rolled against a point. Those who are caught there are each measured in turn.
    if matches!(seen.of, Spot::Piece(_)) {
        parts.extend(text::sighting::view(table, seen).filter(|_| !states_cover(typed)));
        parts.extend((seen.is_from_above && !typed.above).then(|| "from above".to_owned()));
    }
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Says what the map supplied, under the attack's headline.
pub fn tell(cx: &mut Checking, plan: &Plan) {
    let (Some(seen), Some(supplied)) = (plan.sighting, supplied(cx, plan)) else {
        return;
    };
    cx.remark(|table| {
        let (attacker, target) = (
            table.name(plan.attacker),
            text::sighting::spot(table, seen.of),
        );
        // The attacks of a volley are all measured before the first has its headline.
        let text = match plan.in_volley {
            true => format!("{attacker} to {target}: {supplied}"),
            false => format!("{target}: {supplied}"),
        };
        let about = [plan.attacker].into_iter().chain(seen.of.character());
        Telling::detail(about, text::sighting::LABEL, text)
    });
}

/// Declares the flags by which a player would do better than the map allows.
pub fn claim(cx: &mut Checking, plan: &Plan) {
    let (Some(seen), typed) = (plan.sighting, typed(plan)) else {
        return;
    };
    cx.claim(plan.attacker, |table, claims| {
        let (target, metres) = (text::sighting::spot(table, seen.of), seen.metres());
        let has_least_range = forms::has_quality(&plan.form, Quality::Reach);
        let is_better = |range| range < metres || (has_least_range && range > metres);
        claims.helping(
            matches!(plan.aiming, Aiming::At(_)) && typed.range.is_some_and(is_better),
            format_args!("that {target} is not {metres} m off, as on the map"),
        );
        let is_clearer = typed.cover < seen.cover
            || seen.blocked_by().is_some()
            || (seen.veil.is_some() && !typed.obscured);
        claims.helping(
            states_cover(typed) && is_clearer,
            format_args!("a clearer view of {target} than on the map"),
        );
    });
}
