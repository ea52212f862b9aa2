//! One of a game's own commands.

use crate::{Checking, Decided, Decision, Game, Reason};

/// Implemented by the command's protobuf message, and listed once in [`commands!`](crate::commands).
///
/// A refusal logs nothing, so one that depended on a roll would let a player fish for the next. That is
/// why there are two steps, and the one that refuses has no dice.
pub trait GameCommand<G: Game> {
    /// All that [`check`](Self::check) has settled: the names resolved and the numbers in bounds.
    type Plan<'a>
    where
        Self: 'a;

    /// Who may give it besides the referee.
    fn issuer(&self) -> Issuer<'_> {
        Issuer::Referee
    }

    /// The name that says which scene it runs in. Without one it is tried in the author's scene, and
    /// then in that of the first name which is refused for being elsewhere; so give one if `check` may
    /// refuse for anything in the scene before it looks a name up.
    fn first_named(&self) -> Option<&str> {
        match self.issuer() {
            Issuer::PlayerOf(name) => Some(name),
            Issuer::Referee | Issuer::AnyPlayer => None,
        }
    }

    /// How much of the campaign it concerns.
    fn scope(&self) -> Scope {
        Scope::Scene
    }

    /// Makes every check. It may record what comes before any die, such as an override or the time
    /// that the deed takes, since later checks may rest on that.
    fn check<'a>(&'a self, cx: &mut Checking<G>) -> Decided<Self::Plan<'a>>;

    /// Rolls, and records the outcome. It fails only over physical dice that do not fit.
    fn apply(&self, plan: Self::Plan<'_>, cx: &mut Decision<G>) -> Decided;
}

/// A [`GameCommand`], whatever its plan.
pub trait AnyCommand<G> {
    /// See [`GameCommand::issuer`].
    fn given_by(&self) -> Issuer<'_>;
    /// See [`GameCommand::first_named`].
    fn first_named(&self) -> Option<&str>;
    /// See [`GameCommand::scope`].
    fn scope(&self) -> Scope;
    /// Checks it, and applies it.
    fn decide(&self, cx: &mut Decision<G>) -> Decided {
        self.decide_noting(cx, &mut || ())
    }
    /// Like [`decide`](Self::decide), and calls `on_checked` between the two steps.
    fn decide_noting(&self, cx: &mut Decision<G>, on_checked: &mut dyn FnMut()) -> Decided;
}

impl<G: Game, C: GameCommand<G>> AnyCommand<G> for C {
    fn given_by(&self) -> Issuer<'_> {
        self.issuer()
    }

    fn first_named(&self) -> Option<&str> {
        GameCommand::first_named(self)
    }

    fn scope(&self) -> Scope {
        GameCommand::scope(self)
    }

    fn decide_noting(&self, cx: &mut Decision<G>, on_checked: &mut dyn FnMut()) -> Decided {
        let plan = self.check(cx)?;
        on_checked();
        self.apply(plan, cx).inspect_err(|refusal| {
            if !matches!(refusal.reason, Reason::ImpossibleFace | Reason::DiceNeeded) {
                cx.dice.refused_late(refusal);
            }
        })
    }
}

/// How much of the campaign a command concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// One scene, or the bench. It may read what belongs to the campaign.
    Scene,
    /// It changes what belongs to the campaign, or characters anywhere. It runs in `main`, may name
    /// anyone, and reaches them by [`visiting`](Decision::visit) their scenes. No undo passes over it.
    Campaign,
    /// The campaign, unless it is given with `--scene`.
    CampaignUnlessTold,
}

impl Scope {
    /// That of a wait: a day or more passes for the whole campaign, and less in one scene.
    pub fn of_wait(time: u64, day: u64) -> Self {
        match time < day {
            true => Self::Scene,
            false => Self::CampaignUnlessTold,
        }
    }
}

/// Who may give a command besides the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Issuer<'a> {
    /// Nobody.
    Referee,
    /// The player of the character named.
    PlayerOf(&'a str),
    /// Any player.
    AnyPlayer,
}

/// Lists a game's commands, inside its `impl Game`.
///
/// It takes the game's arm in `longbox.v1` and the oneof of its commands. Then comes each arm of that,
/// with the verbs to list at that place in `help`. A command that is left out fails to compile.
#[macro_export]
macro_rules! commands {
    ($arm:ident, $oneof:ty; $($command:ident: [$($verb:expr),* $(,)?],)*) => {
        const VERBS: &'static [$crate::verbs::Verb] = &[$($($verb,)*)*];

        fn command(action: &longbox_proto::v1::command::Action) -> Option<&dyn $crate::AnyCommand<Self>> {
            type Own = $oneof;
            let longbox_proto::v1::command::Action::$arm(command) = action else {
                return None;
            };
            Some(match command.action.as_ref()? {
                $(Own::$command(order) => order,)*
            })
        }
    };
}
