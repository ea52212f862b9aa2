//! Where an attack or a contest stops for Hero Points.

use crate::model::attack::AttackInFlight;
use crate::model::contest::ContestInFlight;
use crate::model::settings;
use crate::proto::AlterableRoll;
use crate::rules::hero_points::question::{self, QUESTION};
use crate::rules::pipeline::Stage;

pub const STRIKE: Stage<AttackInFlight> = Stage {
    due: |table, attack| question::is_due(table, attack.id, AlterableRoll::Strike),
    run: |cx, attack| {
        question::ask(cx, attack.id, AlterableRoll::Strike);
        Ok(())
    },
    asks: Some(&QUESTION),
};

pub const RESPONSE: Stage<AttackInFlight> = Stage {
    due: |table, attack| question::is_due(table, attack.id, AlterableRoll::Response),
    run: |cx, attack| {
        question::ask(cx, attack.id, AlterableRoll::Response);
        Ok(())
    },
    asks: Some(&QUESTION),
};

pub const DAMAGE: Stage<AttackInFlight> = Stage {
    due: |table, attack| {
        table.settings.is_on(&settings::HERO_POINTS_ON_DAMAGE)
            && question::is_due(table, attack.id, AlterableRoll::Damage)
    },
    run: |cx, attack| {
        question::ask(cx, attack.id, AlterableRoll::Damage);
        Ok(())
    },
    asks: Some(&QUESTION),
};

pub const CONTEST: Stage<ContestInFlight> = Stage {
    due: |table, contest| question::is_due(table, contest.id, AlterableRoll::Contest),
    run: |cx, contest| {
        question::ask(cx, contest.id, AlterableRoll::Contest);
        Ok(())
    },
    asks: Some(&QUESTION),
};
