//! Puts the content in the registry, and says where each call from the table goes.

use longbox_proto::v1::Choice;
use longbox_rules::language::Verb;
use longbox_rules::rosters::Column;
use longbox_rules::{
    CharacterId, Decided, Game, Issuer, Offer, Prompt, Refusal, Report, Setting, Sheet, Tactics,
    TurnOrder, Viewer, Vitals,
};

use crate::commands::calendar::{self, hooks, leads, life_events, scenario, week};
use crate::commands::career::{bounty, dups, projects, rate, repute, resources};
use crate::commands::combat::{
    allow, attack, coup, damage, mental_attack, movement, ready, volley,
};
use crate::commands::holds::{binding, lift, orders, struggle};
use crate::commands::making::{approval, describe, start, steps, verbs};
use crate::commands::powers::{luck, release, switch, use_power};
use crate::commands::sheet::{add, correct, define, grant, roster};
use crate::commands::surroundings::{
    falls, handling, hazards, objects, obstacles, smash, vehicles,
};
use crate::commands::time::{acts, costume, pass, wait};
use crate::commands::{choices, effects, tactics, treatment};
use crate::content::powers::{self, extras, imposed, table};
use crate::content::{responses, weapons};
use crate::model::character::SIDES;
use crate::model::tables::Bands;
use crate::model::{Decision, GoldenHeroes, Table, ratings, settings};
use crate::proto::command::Action;
use crate::proto::event::Fact;
use crate::rules::calendar::review;
use crate::rules::cast::followers;
use crate::rules::criticals::hindrances;
use crate::rules::effects::upkeep;
use crate::rules::making::view;
use crate::rules::time::{round, turn};
use crate::rules::{contest, harm, holds, questions, surroundings};
use crate::stats::hooks::power::{Extra, Power};
use crate::stats::hooks::response::Response;
use crate::stats::hooks::weapon::Weapon;
use crate::stats::registry::Registry;
use crate::text::{career, sheet};
use crate::{rules, stats};

impl Registry for GoldenHeroes {
    const POWERS: &[Power] = powers::ALL;
    const IMPOSED: &[Power] = imposed::ALL;
    const POWER_TABLE: Bands<&str> = table::TABLE;
    const EXTRAS: &[Extra] = extras::ALL;
    const RESPONSES: &[Response] = responses::COMMON;
    const WEAPONS: &[(&[&str], Weapon)] = weapons::ALL;
}

impl Game for GoldenHeroes {
    const ID: &'static str = "golden-heroes";
    const TITLE: &'static str = "Golden Heroes";
    const RULES_REVISION: u32 = 2;
    const TACTICS: Tactics<Self> = tactics::TACTICS;
    const SETTINGS: &'static [Setting] = settings::ALL;
    const ANSWERS: &'static [(&'static str, &'static str)] = questions::ANSWERS;
    const REPORTS: &'static [Report<Self>] = &[review::REPORT];

    type Command = Action;
    type Event = Fact;

    longbox_rules::in_the_envelope!(GoldenHeroes);

    fn verbs() -> Vec<&'static Verb> {
        vec![
            &add::ADD,
            &grant::GRANT,
            &attack::ATTACK,
            &mental_attack::MENTAL_ATTACK,
            &volley::VOLLEY,
            &use_power::USE,
            &use_power::CAST,
            &switch::SWITCH,
            &release::RELEASE,
            &movement::MOVE,
            &acts::ACT,
            &acts::STAND,
            &coup::COUP,
            &ready::READY,
            &costume::COSTUME,
            &allow::ALLOW,
            &luck::TEST_LUCK,
            &pass::PASS,
            &objects::ADD,
            &objects::REMOVE,
            &handling::PUSH,
            &handling::LIFT,
            &handling::PUT_DOWN,
            &smash::SMASH,
            &vehicles::DRIVE,
            &obstacles::SLAM,
            &falls::FALL,
            &hazards::DROP,
            &hazards::COLLIDE,
            &orders::GRAB,
            &orders::GRAPPLE,
            &orders::HOLD,
            &orders::LET_GO,
            &struggle::STRUGGLE,
            &lift::HOIST,
            &lift::FLING,
            &binding::BIND,
            &binding::UNBIND,
            &damage::DAMAGE,
            &treatment::STIMULANT,
            &treatment::FIRST_AID,
            &treatment::REVIVE,
            &treatment::HOSPITAL,
            &treatment::RECOVER,
            &define::ATTACK,
            &define::MODIFIERS,
            &define::UNDEFINE,
            &effects::START,
            &effects::END,
            &wait::WAIT,
            &verbs::NEW,
            &verbs::RANDOM,
            &verbs::RESERVE,
            &verbs::ROLL,
            &verbs::PICK,
            &verbs::INVENT,
            &verbs::UPGRADE,
            &verbs::EXTRA,
            &verbs::CHOOSE,
            &verbs::SPARE,
            &verbs::BACKGROUND,
            &verbs::EQUIP,
            &verbs::DESCRIBE,
            &verbs::STRIKE,
            &verbs::APPROVE,
            &scenario::START,
            &scenario::END,
            &week::WEEK,
            &calendar::review::REVIEW,
            &dups::ALLOCATE,
            &dups::AWARD,
            &projects::PROPOSE,
            &projects::SET,
            &projects::FINISH,
            &projects::DROP,
            &rate::RATE,
            &resources::BUY,
            &resources::HIRE,
            &bounty::BOUNTY,
            &leads::LEAD,
            &leads::DROP,
            &life_events::ADD,
            &life_events::DROP,
            &repute::SWAY,
            &repute::MORALE,
            &repute::TARGET,
            &repute::APPROACH,
        ]
    }

    fn issuer(command: &Action) -> Issuer<'_> {
        match command {
            Action::Attack(attack) => Issuer::PlayerOf(&attack.attacker),
            Action::Move(order) => Issuer::PlayerOf(&order.character),
            Action::Act(order) => Issuer::PlayerOf(&order.character),
            Action::PushObject(order) => Issuer::PlayerOf(&order.character),
            Action::LiftObject(order) => Issuer::PlayerOf(&order.character),
            Action::PutDown(order) => Issuer::PlayerOf(&order.character),
            Action::Smash(order) => Issuer::PlayerOf(&order.character),
            Action::Drive(order) => Issuer::PlayerOf(&order.character),
            Action::Stand(order) => Issuer::PlayerOf(&order.character),
            Action::CoupDeGrace(order) => Issuer::PlayerOf(&order.attacker),
            Action::Ready(order) => Issuer::PlayerOf(&order.character),
            Action::ChangeCostume(order) => Issuer::PlayerOf(&order.character),
            Action::KeepHold(order) => Issuer::PlayerOf(&order.holder),
            Action::LetGo(order) => Issuer::PlayerOf(&order.holder),
            Action::Struggle(order) => Issuer::PlayerOf(&order.character),
            Action::LiftBeing(order) => Issuer::PlayerOf(&order.lifter),
            Action::ThrowBeing(order) => {
                Issuer::PlayerOf(order.lift.as_ref().map_or("", |lift| &lift.lifter))
            }
            Action::Pass(order) if !order.whole_side => Issuer::PlayerOf(&order.character),
            Action::UsePower(order) => Issuer::PlayerOf(&order.character),
            Action::SwitchPower(order) => Issuer::PlayerOf(&order.character),
            Action::ReleaseEffect(order) => Issuer::PlayerOf(&order.character),
            Action::MakeHero(order) => Issuer::PlayerOf(&order.character),
            Action::DescribeHero(order) => Issuer::PlayerOf(&order.character),
            Action::AllocateDups(order) => Issuer::PlayerOf(&order.character),
            Action::ProposeProject(order) => Issuer::PlayerOf(&order.character),
            Action::Deal(order) => Issuer::PlayerOf(&order.character),
            Action::HuntBounties(order) => Issuer::PlayerOf(&order.character),
            Action::Sway(order) => Issuer::PlayerOf(&order.character),
            Action::CloseProject(order) if order.dropped => Issuer::PlayerOf(&order.character),
            _ => Issuer::Referee,
        }
    }

    fn decide(cx: &mut Decision, command: &Action) -> Decided {
        match command {
            Action::AddCharacter(order) => add::decide(cx, order),
            Action::Attack(order) => attack::decide(cx, order),
            Action::MentalAttack(order) => mental_attack::decide(cx, order),
            Action::Volley(order) => volley::decide(cx, order),
            Action::DefineAttack(order) => define::decide_attack(cx, order),
            Action::DefineModifiers(order) => define::decide_modifiers(cx, order),
            Action::Undefine(order) => define::decide_undefine(cx, order),
            Action::UsePower(order) => use_power::decide(cx, order),
            Action::SwitchPower(order) => switch::decide(cx, order),
            Action::ReleaseEffect(order) => release::decide_release(cx, order),
            Action::GrantPower(order) => grant::decide(cx, order),
            Action::Move(order) => movement::decide(cx, order),
            Action::Act(order) => acts::decide_act(cx, order),
            Action::Stand(order) => acts::decide_stand(cx, order),
            Action::CoupDeGrace(order) => coup::decide(cx, order),
            Action::Ready(order) => ready::decide_ready(cx, order),
            Action::ChangeCostume(order) => costume::decide(cx, order),
            Action::AllowResponse(order) => allow::decide(cx, order),
            Action::TestLuck(order) => luck::decide_test(cx, order),
            Action::KeepHold(order) => orders::decide_hold(cx, order),
            Action::LetGo(order) => orders::decide_let_go(cx, order),
            Action::Struggle(order) => struggle::decide(cx, order),
            Action::LiftBeing(order) => lift::decide_lift(cx, order),
            Action::ThrowBeing(order) => lift::decide_throw(cx, order),
            Action::Bind(order) => binding::decide_bind(cx, order),
            Action::Unbind(order) => binding::decide_unbind(cx, order),
            Action::Pass(order) => pass::decide_pass(cx, order),
            Action::AddObject(order) => objects::decide_add(cx, order),
            Action::RemoveObject(order) => objects::decide_remove(cx, order),
            Action::PushObject(order) => handling::decide_push(cx, order),
            Action::LiftObject(order) => handling::decide_lift(cx, order),
            Action::PutDown(order) => handling::decide_put_down(cx, order),
            Action::Smash(order) => smash::decide(cx, order),
            Action::Drive(order) => vehicles::decide_drive(cx, order),
            Action::Slam(order) => obstacles::decide_slam(cx, order),
            Action::Fall(order) => falls::decide(cx, order),
            Action::DropObject(order) => hazards::decide_drop(cx, order),
            Action::Collide(order) => hazards::decide_collide(cx, order),
            Action::Damage(order) => damage::decide_damage(cx, order),
            Action::Treat(order) => treatment::decide(cx, order),
            Action::StartEffect(order) => effects::decide_start(cx, order),
            Action::EndEffect(order) => effects::decide_end(cx, order),
            Action::Wait(order) => wait::decide_wait(cx, order),
            Action::StartHero(order) => start::decide(cx, order),
            Action::MakeHero(order) => steps::decide(cx, order),
            Action::DescribeHero(order) => describe::decide_describe(cx, order),
            Action::StrikeOff(order) => approval::decide_strike(cx, order),
            Action::ApproveHero(order) => approval::decide(cx, order),
            Action::StartScenario(order) => scenario::decide_start(cx, order),
            Action::EndScenario(order) => scenario::decide_end(cx, order),
            Action::PassWeeks(order) => week::decide_week(cx, order),
            Action::PlantLead(order) => leads::decide(cx, order),
            Action::AddLifeEvent(order) => life_events::decide_add(cx, order),
            Action::DropHook(order) => hooks::decide_drop(cx, order),
            Action::AwardDups(order) => dups::decide_award(cx, order),
            Action::AllocateDups(order) => dups::decide_allocate(cx, order),
            Action::ProposeProject(order) => projects::decide_propose(cx, order),
            Action::SetProject(order) => projects::decide_set(cx, order),
            Action::CloseProject(order) => projects::decide_close(cx, order),
            Action::Rate(order) => rate::decide(cx, order),
            Action::Deal(order) => resources::decide(cx, order),
            Action::HuntBounties(order) => bounty::decide(cx, order),
            Action::Sway(order) => repute::decide_sway(cx, order),
            Action::TestMorale(order) => repute::decide_morale(cx, order),
            Action::PickTarget(order) => repute::decide_target(cx, order),
            Action::Approach(order) => repute::decide_approach(cx, order),
        }
    }

    fn start_fight(cx: &mut Decision) -> Decided {
        round::begin(cx)
    }

    fn next(cx: &mut Decision) -> Decided {
        turn::next(cx)
    }

    fn end_fight(cx: &mut Decision) -> Decided {
        round::end_fight(cx)
    }

    fn correct(cx: &mut Decision, who: CharacterId, field: &str, value: &str) -> Decided {
        correct::decide(cx, who, field, value)
    }

    fn leave(cx: &mut Decision, who: CharacterId) -> Decided {
        rules::attack::call_off_against(cx, who);
        contest::call_off_with(cx, who);
        harm::call_off_against(cx, who);
        holds::call_off_with(cx, who);
        Ok(())
    }

    fn offer(table: &Table, prompt: &Prompt) -> Offer {
        questions::offer(table, prompt)
    }

    fn why_not(table: &Table, prompt: &Prompt, option: &str) -> Option<Refusal> {
        questions::why_not(table, prompt, option)
    }

    fn answered(cx: &mut Decision, prompt: &Prompt, option: &str, arguments: &[String]) -> Decided {
        questions::answered(cx, prompt, option, arguments)
    }

    /// The order decides the order of dice and events, so changing it changes the rules.
    fn carry_on(cx: &mut Decision) -> Decided {
        // Harm that was waiting for an answer is done before any later blow is rolled.
        harm::carry_on(cx)?;
        rules::attack::carry_on(cx)?;
        contest::carry_on(cx)?;
        // These clear up after the blows: who is gone, and what can no longer be held or kept up.
        followers::carry_on(cx)?;
        surroundings::carry_on(cx)?;
        holds::carry_on(cx)?;
        upkeep::carry_on(cx);
        // Only now is it known who can still act.
        turn::carry_on(cx);
        hindrances::carry_on(cx);
        Ok(())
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
        turn::order(table)
    }

    fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
        sheet::vitals(table, who, vitals);
    }

    fn sheet(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        sheet::sheet(table, who, sheet, view::sheet);
    }

    fn charted(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        career::charted(table, who, sheet);
    }

    fn keywords(placeholder: &str) -> Vec<&'static str> {
        match placeholder {
            "WEAPON" | "ATTACK" => stats::weapons::keywords().collect(),
            "POWER" => powers::ALL.iter().map(|power| power.key).collect(),
            "RATING" => ratings::ALL.iter().map(|scale| scale.key).collect(),
            "SIDE" => SIDES.map(|(name, _)| name).into(),
            _ => Vec::new(),
        }
    }

    fn columns() -> Vec<Column> {
        roster::columns()
    }

    fn cells(table: &Table, who: CharacterId) -> Option<Vec<(&'static str, String)>> {
        roster::cells(table, who)
    }

    fn choices(
        table: &Table,
        asker: &Viewer,
        who: CharacterId,
        targets: &[CharacterId],
    ) -> Vec<Choice> {
        choices::of(table, asker, who, targets)
    }
}
