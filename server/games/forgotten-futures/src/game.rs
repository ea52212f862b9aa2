//! Where each call from the table goes.

use longbox_proto::v1::Choice;
use longbox_rules::language::Verb;
use longbox_rules::rosters::Column;
use longbox_rules::{
    CharacterId, Decided, Game, Issuer, Report, Setting, Sheet, Tactics, TurnOrder, Viewer, Vitals,
};

use crate::combat::{self, ammunition, attack, deeds};
use crate::proto::command::Action;
use crate::proto::event::Fact;
use crate::wounds::{self, care};
use crate::{
    Decision, ForgottenFutures, Table, bonus, choices, clock, creation, effects, hazards,
    improvement, projects, settings, sheet, skills, subjects, tasks, weapons,
};

impl Game for ForgottenFutures {
    const ID: &'static str = "forgotten-futures";
    const TITLE: &'static str = "Forgotten Futures";
    const RULES_REVISION: u32 = 2;
    const TACTICS: Tactics<Self> = crate::tactics::TACTICS;
    const SETTINGS: &'static [Setting] = settings::ALL;
    const REPORTS: &'static [Report<Self>] =
        &[weapons::view::REPORT, hazards::REPORT, wounds::view::REPORT];

    type Command = Action;
    type Event = Fact;

    longbox_rules::in_the_envelope!(ForgottenFutures);

    fn verbs() -> Vec<&'static Verb> {
        vec![
            &sheet::add::ADD,
            &creation::NEW,
            &creation::BUY,
            &creation::ADVANTAGE,
            &creation::FINISH,
            &subjects::LANGUAGE,
            &subjects::FIELD,
            &sheet::DESCRIBE,
            &tasks::TEST,
            &tasks::CONTEST,
            &attack::ATTACK,
            &attack::BLAST,
            &deeds::DEFEND,
            &deeds::MOVE,
            &deeds::ACT,
            &deeds::PASS,
            &ammunition::RELOAD,
            &weapons::view::LIST,
            &weapons::custom::ADD,
            &hazards::HAZARD,
            &hazards::RESCUE,
            &hazards::LIST,
            &wounds::INFLICT,
            &care::FIRST_AID_VERB,
            &care::DOCTOR_VERB,
            &care::WORSEN,
            &wounds::view::TABLE,
            &clock::WAIT,
            &effects::START,
            &effects::END,
            &projects::ROUTINE,
            &projects::PRACTISE,
            &projects::RESEARCH,
            &projects::DROP,
            &bonus::AWARD,
            &improvement::IMPROVE,
            &improvement::LEARN,
            &bonus::END_ADVENTURE,
        ]
    }

    fn issuer(command: &Action) -> Issuer<'_> {
        match command {
            Action::SpendPoints(order) => Issuer::PlayerOf(&order.character),
            Action::FinishCharacter(order) => Issuer::PlayerOf(&order.character),
            Action::Describe(order) => Issuer::PlayerOf(&order.character),
            Action::NameSubject(order) => Issuer::PlayerOf(&order.character),
            Action::Improve(order) => Issuer::PlayerOf(&order.character),
            Action::Learn(order) => Issuer::PlayerOf(&order.character),
            Action::Test(order) => Issuer::PlayerOf(&order.character),
            Action::DropProject(order) => Issuer::PlayerOf(&order.character),
            Action::Move(order) => Issuer::PlayerOf(&order.character),
            Action::Act(order) => Issuer::PlayerOf(&order.character),
            Action::Reload(order) => Issuer::PlayerOf(&order.character),
            Action::Pass(order) => Issuer::PlayerOf(&order.character),
            Action::Defend(order) => Issuer::PlayerOf(&order.character),
            Action::Attack(order) => Issuer::PlayerOf(&order.attacker),
            Action::Treat(order) => Issuer::PlayerOf(&order.healer),
            _ => Issuer::Referee,
        }
    }

    fn decide(cx: &mut Decision, command: &Action) -> Decided {
        match command {
            Action::AddCharacter(order) => sheet::add::decide(cx, order),
            Action::StartCharacter(order) => creation::decide_start(cx, order),
            Action::SpendPoints(order) => creation::decide_spend(cx, order),
            Action::BuyAdvantage(order) => creation::decide_advantage(cx, order),
            Action::FinishCharacter(order) => creation::decide_finish(cx, order),
            Action::Describe(order) => sheet::decide_describe(cx, order),
            Action::NameSubject(order) => subjects::decide(cx, order),
            Action::Award(order) => bonus::decide_award(cx, order),
            Action::Improve(order) => improvement::decide_improve(cx, order),
            Action::Learn(order) => improvement::decide_learn(cx, order),
            Action::Test(order) => tasks::decide_test(cx, order),
            Action::Contest(order) => tasks::decide_contest(cx, order),
            Action::StartProject(order) => projects::decide_start(cx, order),
            Action::DropProject(order) => projects::decide_drop(cx, order),
            Action::Wait(order) => clock::decide_wait(cx, order),
            Action::StartEffect(order) => effects::decide_start(cx, order),
            Action::EndEffect(order) => effects::decide_end(cx, order),
            Action::Move(order) => deeds::decide_move(cx, order),
            Action::Act(order) => deeds::decide_act(cx, order),
            Action::Reload(order) => ammunition::decide_reload(cx, order),
            Action::Pass(order) => deeds::decide_pass(cx, order),
            Action::Defend(order) => deeds::decide_defend(cx, order),
            Action::Attack(order) => attack::decide(cx, order),
            Action::Blast(order) => attack::decide_blast(cx, order),
            Action::AddWeapon(order) => weapons::custom::decide(cx, order),
            Action::Inflict(order) => wounds::decide_inflict(cx, order),
            Action::Treat(order) => care::decide_treat(cx, order),
            Action::Worsen(order) => care::decide_worsen(cx, order),
            Action::Hazard(order) => hazards::decide(cx, order),
            Action::Rescue(order) => hazards::decide_rescue(cx, order),
            Action::EndAdventure(_) => bonus::decide_end_adventure(cx),
        }
    }

    fn start_fight(cx: &mut Decision) -> Decided {
        combat::begin_round(cx)
    }

    fn next(cx: &mut Decision) -> Decided {
        combat::next(cx)
    }

    fn end_fight(cx: &mut Decision) -> Decided {
        combat::end(cx)
    }

    fn correct(cx: &mut Decision, who: CharacterId, field: &str, value: &str) -> Decided {
        sheet::correct::decide(cx, who, field, value)
    }

    fn evolve(&mut self, event: &Fact) {
        self.apply(event);
    }

    fn forget(&mut self, who: CharacterId) {
        self.drop_character(who);
    }

    fn round(&self) -> u32 {
        self.fight.as_ref().map_or(0, |fight| fight.round)
    }

    fn has_turn(table: &Table, who: CharacterId) -> bool {
        crate::combat::may_declare(table, who)
    }

    fn order(table: &Table) -> TurnOrder {
        combat::order(table)
    }

    fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
        sheet::view::vitals(table, who, vitals);
    }

    fn sheet(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        sheet::view::sheet(table, who, sheet);
    }

    fn charted(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        sheet::view::charted(table, who, sheet);
    }

    fn keywords(placeholder: &str) -> Vec<&'static str> {
        match placeholder {
            "WEAPON" => weapons::book_keys().collect(),
            "SKILL" => skills::KEYS.into(),
            "WITH" => skills::CHARACTERISTICS
                .map(|(key, _)| key)
                .into_iter()
                .chain(skills::KEYS)
                .collect(),
            _ => Vec::new(),
        }
    }

    fn columns() -> Vec<Column> {
        sheet::roster::columns()
    }

    fn cells(table: &Table, who: CharacterId) -> Option<Vec<(&'static str, String)>> {
        sheet::roster::cells(table, who)
    }

    fn choices(
        table: &Table,
        _: &Viewer,
        who: CharacterId,
        targets: &[CharacterId],
    ) -> Vec<Choice> {
        choices::of(table, who, targets)
    }
}
