//! What the server is to do about deadlines, and when. Play and the audit both go by this.

use std::time::Duration;

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{self, Command, EnforceDeadline, PauseDeadlines, Remind};

use crate::state::State;
use crate::state::clocks::{Clock, Moment, SceneClocks};

/// A reminder comes with this share of the deadline left: a quarter.
const REMINDER_DIVISOR: u32 = 4;

/// A scene is paused once this many of its players' deadlines have fallen with nobody playing.
const MAX_PLAYERS_FALLS: u32 = 3;

/// Or this many of anyone's, since players whose characters are down are never waited for.
const MAX_FALLS_IN_A_ROW: u32 = 20;

/// The most waits in one command.
const MAX_WAITS: usize = 1000;

impl State {
    /// The deadline, unless nothing can fall.
    pub fn deadline(&self) -> Option<Duration> {
        self.table.deadline().filter(|_| !self.lasting.is_retired)
    }

    /// When the server next has something to do, unless someone plays first.
    pub fn alarm(&self) -> Option<Moment> {
        let deadline = self.deadline()?;
        let scenes = self.lasting.clocks.iter();
        scenes.filter_map(|(_, it)| it.alarm(deadline)).min()
    }

    /// The command that the server must give next, if it is `now`.
    pub fn due_at(&self, now: Moment) -> Option<Command> {
        let deadline = self.deadline()?;
        self.lasting.clocks.iter().find_map(|(scene, clocks)| {
            Some(Command {
                action: Some(clocks.due_at(now, deadline)?),
                scene: format!("@{}", scene.0),
                ..Command::default()
            })
        })
    }

    /// When one of a scene's waits will fall.
    pub fn due_time(&self, scene: &SceneClocks, clock: &Clock) -> Option<Moment> {
        let deadline = self.deadline().filter(|_| !scene.is_paused)?;
        Some(clock.started.plus(deadline))
    }
}

impl SceneClocks {
    fn alarm(&self, deadline: Duration) -> Option<Moment> {
        let running = self.clocks.iter().filter(|_| !self.is_paused);
        let next = running.map(|clock| match clock.is_reminded {
            true => clock.started.plus(deadline),
            false => clock.reminder_time(deadline),
        });
        next.min()
            .map(|next| if self.is_deserted() { Moment(0) } else { next })
    }

    fn is_deserted(&self) -> bool {
        self.players_falls >= MAX_PLAYERS_FALLS || self.falls_in_a_row >= MAX_FALLS_IN_A_ROW
    }

    /// A wait that an outage has made overdue falls with no reminder, which would be untrue by now.
    fn due_at(&self, now: Moment, deadline: Duration) -> Option<Action> {
        self.alarm(deadline).filter(|&alarm| alarm <= now)?;
        if self.is_deserted() {
            return Some(PauseDeadlines {}.into());
        }
        let left = |clock: &Clock| now.until(clock.started.plus(deadline));
        let waits = waits_of(self.clocks.iter().filter(|clock| left(clock).is_zero()));
        if !waits.is_empty() {
            return Some(EnforceDeadline { waits }.into());
        }
        let near = (self.clocks.iter())
            .filter(|clock| !clock.is_reminded && clock.reminder_time(deadline) <= now);
        let seconds_left = near.clone().map(left).min()?.as_secs_f64().ceil() as u32;
        let waits = waits_of(near);
        Some(
            Remind {
                waits,
                seconds_left,
            }
            .into(),
        )
    }
}

impl Clock {
    fn reminder_time(&self, deadline: Duration) -> Moment {
        self.started.plus(deadline - deadline / REMINDER_DIVISOR)
    }
}

fn waits_of<'a>(clocks: impl Iterator<Item = &'a Clock>) -> Vec<v1::Awaited> {
    (clocks.take(MAX_WAITS).map(|clock| clock.wait.into())).collect()
}
