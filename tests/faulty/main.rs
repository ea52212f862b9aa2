//! The server with a game whose rules panic: in deciding `fight start`, in folding a bookmark, and in
//! showing the table.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::event::Fact;
use longbox_rules::import::Column;
use longbox_rules::verbs::{Choice, Verb};
use longbox_rules::*;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Faulty;

impl GameState for Faulty {
    const ID: &'static str = "faulty";
    const TITLE: &'static str = "Faulty";
    const RULES_REVISION: u32 = 1;
    const SETTINGS: &'static [Setting] = &[];

    type Event = ();

    fn event(fact: &Fact) -> Option<&()> {
        matches!(fact, Fact::Bookmarked(_)).then_some(&())
    }
    fn evolve(&mut self, (): &()) {
        panic!("in folding")
    }
    fn forget(&mut self, _: CharacterId) {}

    fn hand_over(&self, _: CharacterId, _: &mut Self) {}

    fn follow_campaign(&mut self, _: &Self) {}

    fn round(&self) -> u32 {
        0
    }
}

impl GameViews for Faulty {
    fn order(_: &Table<Self>) -> TurnOrder {
        panic!("in showing")
    }
    fn has_turn(_: &Table<Self>, _: CharacterId) -> bool {
        false
    }
    fn vitals(_: &Table<Self>, _: CharacterId, _: &mut Vitals) {}
    fn sheet(_: &Table<Self>, _: CharacterId, _: &mut Sheet) {}
    fn choices(_: &Table<Self>, _: &Viewer, _: CharacterId, _: &[CharacterId]) -> Vec<Choice> {
        Vec::new()
    }
}

impl Game for Faulty {
    const VERBS: &'static [Verb] = &[];
    const TACTICS: Tactics<Self> = Tactics {
        summary: "",
        fate: |_, _| None,
        moves: |_, _, _| Vec::new(),
        answers: |_, _| &[],
        defences: &[],
        variants: |_| Vec::new(),
    };

    fn start_fight(_: &mut Decision<Self>) -> Decided {
        panic!("in deciding \u{1b}[2J")
    }
    fn command(_: &Action) -> Option<&dyn AnyCommand<Self>> {
        None
    }
    fn next(_: &mut Decision<Self>) -> Decided {
        Ok(())
    }
    fn end_fight(_: &mut Decision<Self>) -> Decided {
        Ok(())
    }
    fn correct(
        _: &mut Decision<Self>,
        _: CharacterId,
        _: &str,
        _: longbox_rules::Correction,
    ) -> Decided {
        Ok(())
    }
    fn columns() -> Vec<Column> {
        Vec::new()
    }
    fn cells(_: &Table<Self>, _: CharacterId) -> Option<Vec<(&'static str, String)>> {
        None
    }
}

fn main() -> std::process::ExitCode {
    longbox_server::main_with(
        longbox_server::games()
            .into_iter()
            .chain([Ruleset::of::<Faulty>()])
            .collect(),
    )
}
