//! Where each call from the table goes.

use longbox_proto::v1::Choice;
use longbox_rules::language::Verb;
use longbox_rules::rosters::Column;
use longbox_rules::{
    CharacterId, Decided, Game, Issuer, Offer, Prompt, Refusal, Report, Setting, Sheet, Tactics,
    TurnOrder, Viewer, Vitals,
};

use crate::armour::{fields, mishaps};
use crate::attack::{self, defence, objects};
use crate::proto::command::Action;
use crate::proto::event::Fact;
use crate::turns::{self, deeds, initiative};
use crate::{
    Decision, Faserip, Table, choices, clock, effects, feats, figures, health, holds, ranks,
    settings, sheet,
};

impl Game for Faserip {
    const ID: &'static str = "faserip";
    const TITLE: &'static str = "FASERIP";
    const RULES_REVISION: u32 = 2;
    const TACTICS: Tactics<Self> = crate::tactics::TACTICS;
    const SETTINGS: &'static [Setting] = settings::ALL;
    const REPORTS: &'static [Report<Self>] = &[ranks::REPORT, objects::REPORT];
    const ANSWERS: &'static [(&'static str, &'static str)] = &[
        ("fighting", "Block a blow in melee"),
        ("agility", "Dodge a shot, a blast or a grapple"),
        (
            "strength",
            "Resist with Strength, if the attack calls for that",
        ),
        (
            "endurance",
            "Stand up to a toxin, or to a blow that armour covers",
        ),
        ("reason", "Resist with Reason, if the attack calls for that"),
        (
            "intuition",
            "Resist with Intuition, if the attack calls for that",
        ),
        ("psyche", "Resist a mental or magical attack"),
        (
            defence::ARMOUR,
            "Defend with the rank of armour that covers the attack",
        ),
        (
            defence::POWER,
            "Defend with the defensive power named, or else the best",
        ),
        (
            defence::ROLL_WITH_BLOW,
            "Be hit by a force or blunt attack, but perhaps for less",
        ),
        (defence::TAKE, "Make no defence"),
        (
            mishaps::PICK,
            "Name the part of an armour that its damage singles out",
        ),
        (mishaps::RANDOM, "Let a die name that part"),
        (
            mishaps::BREAK,
            "Have a Critical break the armour that it hit",
        ),
        (
            mishaps::DENT,
            "Have a Critical roll on the armour damage table",
        ),
        (mishaps::SPARE, "Have a Critical leave the armour as it is"),
    ];

    type Command = Action;
    type Event = Fact;

    longbox_rules::in_the_envelope!(Faserip);

    fn verbs() -> Vec<&'static Verb> {
        vec![
            &sheet::add::ADD,
            &initiative::ENTER,
            &initiative::ROLL,
            &feats::FEAT,
            &attack::ATTACK,
            &attack::GRAPPLE,
            &holds::ESCAPE,
            &holds::RELEASE,
            &objects::SMASH,
            &deeds::ACT,
            &deeds::MOVE,
            &effects::TASK,
            &effects::ABANDON,
            &fields::RAISE,
            &fields::LOWER,
            &mishaps::ROLL,
            &mishaps::WRECK,
            &mishaps::REPAIR,
            &health::DAMAGE,
            &health::HEAL,
            &clock::WAIT,
            &effects::START,
            &effects::END,
            &ranks::LIST,
            &objects::LIST,
        ]
    }

    fn issuer(command: &Action) -> Issuer<'_> {
        match command {
            Action::Feat(order) => Issuer::PlayerOf(&order.character),
            Action::RollInitiative(order) => Issuer::PlayerOf(&order.character),
            Action::Act(order) => Issuer::PlayerOf(&order.character),
            Action::Move(order) => Issuer::PlayerOf(&order.character),
            Action::StartTask(order) => Issuer::PlayerOf(&order.character),
            Action::Escape(order) => Issuer::PlayerOf(&order.character),
            Action::Release(order) => Issuer::PlayerOf(&order.character),
            Action::RaiseField(order) => Issuer::PlayerOf(&order.character),
            Action::EndEffect(order) if order.name.is_empty() => Issuer::PlayerOf(&order.character),
            Action::EnterInitiative(order) => Issuer::PlayerOf(&order.name),
            Action::Attack(order) => Issuer::PlayerOf(&order.attacker),
            Action::Smash(order) => Issuer::PlayerOf(&order.attacker),
            _ => Issuer::Referee,
        }
    }

    fn decide(cx: &mut Decision, command: &Action) -> Decided {
        match command {
            Action::AddCharacter(order) => sheet::add::decide(cx, order),
            Action::AdjustHealth(order) => health::decide_adjust(cx, order),
            Action::Feat(order) => feats::decide(cx, order),
            Action::EnterInitiative(order) => initiative::decide_enter(cx, order),
            Action::RollInitiative(order) => initiative::decide_roll(cx, order),
            Action::Act(order) => deeds::decide_act(cx, order),
            Action::Move(order) => deeds::decide_move(cx, order),
            Action::Wait(order) => clock::decide_wait(cx, order),
            Action::StartEffect(order) => effects::decide_start(cx, order),
            Action::StartTask(order) => effects::decide_task(cx, order),
            Action::EndEffect(order) => effects::decide_end(cx, order),
            Action::Attack(order) => attack::decide(cx, order),
            Action::Smash(order) => objects::decide(cx, order),
            Action::Escape(order) => holds::decide_escape(cx, order),
            Action::Release(order) => holds::decide_release(cx, order),
            Action::RaiseField(order) => fields::decide(cx, order),
            Action::TendArmour(order) => mishaps::decide(cx, order),
        }
    }

    fn start_fight(cx: &mut Decision) -> Decided {
        initiative::roll_for_everyone(cx)
    }

    fn next(cx: &mut Decision) -> Decided {
        turns::next(cx)
    }

    fn end_fight(cx: &mut Decision) -> Decided {
        turns::end(cx)
    }

    fn correct(cx: &mut Decision, who: CharacterId, field: &str, value: &str) -> Decided {
        sheet::correct::decide(cx, who, field, value)
    }

    fn leave(cx: &mut Decision, who: CharacterId) -> Decided {
        attack::call_off(cx, who);
        holds::let_go(cx, who);
        Ok(())
    }

    fn offer(table: &Table, prompt: &Prompt) -> Offer {
        match prompt.topic.as_str() {
            defence::TOPIC => defence::offer(table, prompt.subject),
            _ => mishaps::offer(table, prompt.subject),
        }
    }

    fn why_not(table: &Table, prompt: &Prompt, option: &str) -> Option<Refusal> {
        defence::why_not(table, prompt.subject, option)
    }

    fn answered(cx: &mut Decision, prompt: &Prompt, option: &str, arguments: &[String]) -> Decided {
        match prompt.topic.as_str() {
            defence::TOPIC => defence::answered(cx, prompt.subject, option, arguments),
            _ => mishaps::answered(cx, prompt.subject, option, arguments),
        }
    }

    fn carry_on(cx: &mut Decision) -> Decided {
        holds::carry_on(cx);
        fields::carry_on(cx);
        mishaps::carry_on(cx);
        effects::carry_on(cx);
        turns::carry_on(cx)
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
        table
            .game
            .fight
            .as_ref()
            .is_some_and(|fight| fight.turn == Some(who))
    }

    fn order(table: &Table) -> TurnOrder {
        turns::order(table)
    }

    fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
        sheet::view::vitals(table, who, vitals);
    }

    fn sheet(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        sheet::view::sheet(table, who, sheet);
    }

    fn keywords(placeholder: &str) -> Vec<&'static str> {
        match placeholder {
            "ABILITY" => figures::ABILITIES.map(|(_, key, _)| key).into(),
            "RANK" => ranks::keywords().collect(),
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
