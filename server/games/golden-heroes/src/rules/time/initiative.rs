//! The roll that says which side leads a Round, and by how much (GH-TIME-02).

use longbox_rules::{Decided, Telling};

use crate::model::character::side_name;
use crate::model::frames::Frames;
use crate::model::noted_roll::NotedRoll;
use crate::model::{Checking, Decision, tables};
use crate::proto::{AlterableRoll, RollAltered, RollNoted, RoundBegan, Side};
use crate::rules::career;
use crate::rules::hero_points::trials;
use crate::stats::hooks::trial::{Course, Trial};

/// Its total is the heroes' margin. Any hero may spend on it, and is asked if they could take the
/// lead (GH-R91).
pub const TRIAL: Trial = Trial {
    key: "initiative",
    results: &[
        "the villains' by 4 frames",
        "the villains' by 3 frames",
        "the villains' by 2 frames",
        "the villains' by 1 frame",
        "a tie",
        "the heroes' by 1 frame",
        "the heroes' by 2 frames",
        "the heroes' by 3 frames",
        "the heroes' by 4 frames",
    ],
    course: Course::IsAmended {
        amend,
        is_worth_asking: |margin, altered| margin < 0 && altered > 0,
    },
};

/// The heroes' d10 and the villains', rolled until they differ.
pub fn roll(cx: &mut Decision) -> Decided<[i32; 2]> {
    loop {
        let heroes = cx.roll(None, "heroes' initiative", 1, 10)?.total();
        let villains = cx.roll(None, "villains' initiative", 1, 10)?.total();
        if heroes != villains {
            return Ok([heroes, villains]);
        }
        cx.remark(|_| {
            let text = format!("Both sides roll {heroes} for initiative, and roll again");
            Telling::headline([], text)
        });
    }
}

/// How a Round begins, given the heroes' margin.
pub fn opening(round: u32, margin: i32) -> RoundBegan {
    let winners = if margin > 0 {
        Side::Heroes
    } else {
        Side::Villains
    };
    RoundBegan {
        round,
        winners: winners.into(),
        lead_frames: tables::LEAD.at(margin.abs()),
    }
}

pub fn telling([heroes, villains]: [i32; 2], began: &RoundBegan) -> Telling {
    let text = format!(
        "Round {}: heroes roll {heroes}, villains {villains}; the {} lead by {}",
        began.round,
        side_name(began.winners()),
        Frames::whole(began.lead_frames),
    );
    Telling::headline([], text)
}

/// Leaves the roll open to Hero Points until someone acts.
pub fn note(cx: &mut Checking, [heroes, villains]: [i32; 2]) {
    if !cx.game.has_hero_points() {
        return;
    }
    let mut team = career::team(cx);
    team.retain(|&who| !cx.game.character(who).is_down());
    let leads = tables::LEAD.0.iter().map(|&(least, _)| least);
    let roll = RollNoted {
        raisers: team.iter().map(|who| who.0).collect(),
        total: heroes - villains,
        steps: (leads.clone().rev().map(|least| 1 - least))
            .chain(leads)
            .collect(),
        ..RollNoted::default()
    };
    trials::note(cx, &TRIAL, &NotedRoll(roll));
}

fn amend(cx: &mut Decision, noted: &NotedRoll, _: i32) -> Decided {
    let round = cx.game.fight.as_ref().map_or(1, |fight| fight.round);
    let restart = |began| RollAltered {
        subject: noted.id,
        roll: AlterableRoll::Noted.into(),
        round: Some(began),
        ..RollAltered::default()
    };
    if noted.total != 0 {
        cx.record(restart(opening(round, noted.total)), |_| {
            Telling::bookkeeping([], format!("Round {round} begins again"))
        });
        return Ok(());
    }
    trials::close(cx, noted);
    let faces = roll(cx)?;
    let began = opening(round, faces[0] - faces[1]);
    cx.record(restart(began), |_| telling(faces, &began));
    note(cx, faces);
    Ok(())
}
