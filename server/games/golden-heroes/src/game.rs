//! Where each call from the table goes.

use longbox_proto::v1::Choice;
use longbox_rules::language::Verb;
use longbox_rules::rosters::Column;
use longbox_rules::{
    CharacterId, Decided, Game, Issuer, Offer, Prompt, Refusal, Report, Setting, Sheet, Tactics,
    TurnOrder, Viewer, Vitals,
};

use crate::calendar::{self, hooks, leads, life_events, review, scenario};
use crate::career::{bounty, dups, projects, rate, ratings, repute, resources};
use crate::cast::followers;
use crate::character::SIDES;
use crate::criticals::hindrances;
use crate::movement;
use crate::powers::probability_luck;
use crate::proto::command::Action;
use crate::proto::event::Fact;
use crate::recovery::treatment;
use crate::responses::allowed;
use crate::surroundings::{self, falls, handling, hazards, objects, obstacles, smash, vehicles};
use crate::time::costume;
use crate::time::{acts, clock, round, turn};
use crate::{
    Decision, GoldenHeroes, Table, attack, choices, contest, effects, harm, holds, making, powers,
    questions, settings, sheet, uses, weapons,
};

impl Game for GoldenHeroes {
    const ID: &'static str = "golden-heroes";
    const TITLE: &'static str = "Golden Heroes";
    const RULES_REVISION: u32 = 2;
    const TACTICS: Tactics<Self> = crate::tactics::TACTICS;
    const SETTINGS: &'static [Setting] = settings::ALL;
    const ANSWERS: &'static [(&'static str, &'static str)] = questions::ANSWERS;
    const REPORTS: &'static [Report<Self>] = &[review::REPORT];

    type Command = Action;
    type Event = Fact;

    longbox_rules::in_the_envelope!(GoldenHeroes);

    fn verbs() -> Vec<&'static Verb> {
        vec![
            &sheet::add::ADD,
            &sheet::grant::GRANT,
            &attack::declare::ATTACK,
            &contest::unowned::MENTAL_ATTACK,
            &attack::volley::VOLLEY,
            &uses::command::USE,
            &uses::command::CAST,
            &uses::switch::SWITCH,
            &effects::upkeep::RELEASE,
            &movement::MOVE,
            &acts::ACT,
            &acts::STAND,
            &attack::coup::COUP,
            &hindrances::READY,
            &costume::COSTUME,
            &allowed::ALLOW,
            &probability_luck::TEST_LUCK,
            &turn::PASS,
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
            &holds::orders::GRAB,
            &holds::orders::GRAPPLE,
            &holds::orders::HOLD,
            &holds::orders::LET_GO,
            &holds::struggle::STRUGGLE,
            &holds::lift::HOIST,
            &holds::lift::FLING,
            &holds::binding::BIND,
            &holds::binding::UNBIND,
            &harm::injury::DAMAGE,
            &treatment::STIMULANT,
            &treatment::FIRST_AID,
            &treatment::REVIVE,
            &treatment::HOSPITAL,
            &treatment::RECOVER,
            &sheet::define::ATTACK,
            &sheet::define::MODIFIERS,
            &sheet::define::UNDEFINE,
            &effects::command::START,
            &effects::command::END,
            &clock::WAIT,
            &making::verbs::NEW,
            &making::verbs::RANDOM,
            &making::verbs::RESERVE,
            &making::verbs::ROLL,
            &making::verbs::PICK,
            &making::verbs::INVENT,
            &making::verbs::UPGRADE,
            &making::verbs::EXTRA,
            &making::verbs::CHOOSE,
            &making::verbs::SPARE,
            &making::verbs::BACKGROUND,
            &making::verbs::EQUIP,
            &making::verbs::DESCRIBE,
            &making::verbs::STRIKE,
            &making::verbs::APPROVE,
            &scenario::START,
            &scenario::END,
            &calendar::WEEK,
            &review::REVIEW,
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
            Action::AddCharacter(order) => sheet::add::decide(cx, order),
            Action::Attack(order) => attack::declare::decide(cx, order),
            Action::MentalAttack(order) => contest::unowned::decide(cx, order),
            Action::Volley(order) => attack::volley::decide(cx, order),
            Action::DefineAttack(order) => sheet::define::decide_attack(cx, order),
            Action::DefineModifiers(order) => sheet::define::decide_modifiers(cx, order),
            Action::Undefine(order) => sheet::define::decide_undefine(cx, order),
            Action::UsePower(order) => uses::command::decide(cx, order),
            Action::SwitchPower(order) => uses::switch::decide(cx, order),
            Action::ReleaseEffect(order) => effects::upkeep::decide_release(cx, order),
            Action::GrantPower(order) => sheet::grant::decide(cx, order),
            Action::Move(order) => movement::decide(cx, order),
            Action::Act(order) => acts::decide_act(cx, order),
            Action::Stand(order) => acts::decide_stand(cx, order),
            Action::CoupDeGrace(order) => attack::coup::decide(cx, order),
            Action::Ready(order) => hindrances::decide_ready(cx, order),
            Action::ChangeCostume(order) => costume::decide(cx, order),
            Action::AllowResponse(order) => allowed::decide(cx, order),
            Action::TestLuck(order) => probability_luck::decide_test(cx, order),
            Action::KeepHold(order) => holds::orders::decide_hold(cx, order),
            Action::LetGo(order) => holds::orders::decide_let_go(cx, order),
            Action::Struggle(order) => holds::struggle::decide(cx, order),
            Action::LiftBeing(order) => holds::lift::decide_lift(cx, order),
            Action::ThrowBeing(order) => holds::lift::decide_throw(cx, order),
            Action::Bind(order) => holds::binding::decide_bind(cx, order),
            Action::Unbind(order) => holds::binding::decide_unbind(cx, order),
            Action::Pass(order) => turn::decide_pass(cx, order),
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
            Action::Damage(order) => harm::injury::decide_damage(cx, order),
            Action::Treat(order) => treatment::decide(cx, order),
            Action::StartEffect(order) => effects::command::decide_start(cx, order),
            Action::EndEffect(order) => effects::command::decide_end(cx, order),
            Action::Wait(order) => clock::decide_wait(cx, order),
            Action::StartHero(order) => making::start::decide(cx, order),
            Action::MakeHero(order) => making::decide(cx, order),
            Action::DescribeHero(order) => making::kit::decide_describe(cx, order),
            Action::StrikeOff(order) => making::approval::decide_strike(cx, order),
            Action::ApproveHero(order) => making::approval::decide(cx, order),
            Action::StartScenario(order) => scenario::decide_start(cx, order),
            Action::EndScenario(order) => scenario::decide_end(cx, order),
            Action::PassWeeks(order) => calendar::decide_week(cx, order),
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
        sheet::correct::decide(cx, who, field, value)
    }

    fn leave(cx: &mut Decision, who: CharacterId) -> Decided {
        attack::call_off_against(cx, who);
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

    fn carry_on(cx: &mut Decision) -> Decided {
        harm::carry_on(cx)?;
        attack::carry_on(cx)?;
        contest::carry_on(cx)?;
        followers::carry_on(cx)?;
        surroundings::carry_on(cx)?;
        holds::carry_on(cx)?;
        effects::upkeep::carry_on(cx);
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
        sheet::view::vitals(table, who, vitals);
    }

    fn sheet(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        sheet::view::sheet(table, who, sheet);
    }

    fn charted(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        crate::career::view::charted(table, who, sheet);
    }

    fn keywords(placeholder: &str) -> Vec<&'static str> {
        match placeholder {
            "WEAPON" | "ATTACK" => weapons::keywords().collect(),
            "POWER" => powers::ALL.iter().map(|power| power.key).collect(),
            "RATING" => ratings::ALL.iter().map(|scale| scale.key).collect(),
            "SIDE" => SIDES.map(|(name, _)| name).into(),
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
        asker: &Viewer,
        who: CharacterId,
        targets: &[CharacterId],
    ) -> Vec<Choice> {
        choices::of(table, asker, who, targets)
    }
}
