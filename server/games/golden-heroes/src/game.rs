//! Puts the content in the registry, and says where each call from the table goes.

use longbox_proto::v1::Beat;
use longbox_rules::beats::InCommand;
use longbox_rules::geometry::Body;
use longbox_rules::import::{Column, Entry};
use longbox_rules::verbs::{Choice, Guide};
use longbox_rules::{
    Brief, CharacterId, Correction, Decided, Game, GameState, GameViews, Hidden, Offer, Packing,
    Prompt, Refusal, Report, Setting, Sheet, Tactics, TurnOrder, Viewer, Vitals, Worksheets,
};

use crate::commands::calendar::{self, leads, life_events, scenario, week};
use crate::commands::career::{bounty, dups, projects, rate, repute, resources};
use crate::commands::combat::{
    allow, attack, coup, damage, mental_attack, movement, ready, volley,
};
use crate::commands::holds::{binding, lift, orders, struggle};
use crate::commands::making::verbs;
use crate::commands::powers::{luck, release, switch, use_power};
use crate::commands::sheet::{add, correct, define, grant, roster};
use crate::commands::surroundings::{
    falls, handling, hazards, objects, obstacles, smash, vehicles,
};
use crate::commands::time::{acts, costume, pass, wait};
use crate::commands::{choices, effects, guide, heal, packing, tactics, treatment, worksheets};
use crate::content::powers::{self, extras, imposed, table};
use crate::content::{responses, weapons};
use crate::model::cache::Outdates;
use crate::rules::harm::push_back;
use crate::rules::hero_points::{trials, unasked};
use crate::rules::recovery::{self, rest};
use crate::rules::time::initiative;
use crate::stats::hooks::trial::Trial;

use crate::model::tables::Bands;
use crate::model::{Decision, GoldenHeroes, Table, settings};
use crate::proto::command::Action;
use crate::proto::event::Fact;
use crate::rules;
use crate::rules::calendar::review;
use crate::rules::cast::followers;
use crate::rules::criticals::hindrances;
use crate::rules::effects::upkeep;
use crate::rules::making::view;
use crate::rules::time::{round, turn};
use crate::rules::{contest, harm, holds, questions, surroundings};
use crate::stats::derive::Stats;
use crate::stats::hooks::power::{Extra, Power};
use crate::stats::hooks::response::Response;
use crate::stats::hooks::weapon::Weapon;
use crate::stats::places;
use crate::stats::registry::Registry;
use crate::text::{beats, brief, career, sheet};

impl Registry for GoldenHeroes {
    const POWERS: &[Power] = powers::ALL;
    const IMPOSED: &[Power] = imposed::ALL;
    const POWER_TABLE: Bands<&str> = table::TABLE;
    const EXTRAS: &[Extra] = extras::ALL;
    const RESPONSES: &[Response] = responses::COMMON;
    const TRIALS: &[Trial] = &[
        initiative::TRIAL,
        push_back::TRIAL,
        recovery::RECOVERY,
        recovery::HEALING,
        rest::RALLY,
        repute::REACTION,
        repute::LOSING_HEART,
        repute::NERVE,
        holds::rolls::SECOND_GRAB,
        holds::judo::GRAB,
        holds::judo::THROW,
        struggle::STRAIN,
        struggle::WRIGGLE,
        smash::TRIAL,
        rules::criticals::hits::GRIP,
        powers::mass_other::TRIAL,
        powers::intangibility::TRIAL,
        powers::magic::restraint::TRIAL,
        powers::psi::transmutation::TRIAL,
        powers::skills::TRIAL,
        powers::teleport::TRIAL,
    ];
    const WEAPONS: &[(&[&str], Weapon)] = weapons::ALL;
}

impl GameState for GoldenHeroes {
    const ID: &'static str = "golden-heroes";
    const TITLE: &'static str = "Golden Heroes";
    const RULES_REVISION: u32 = 2;
    const WORDING: &'static [&'static str] = &[
        "longbox.golden_heroes.v1.AttackDeclared.metres",
        "longbox.golden_heroes.v1.Check.terms",
        "longbox.golden_heroes.v1.Harm.escape_is_settled",
        "longbox.golden_heroes.v1.Modifier.name",
    ];
    const SETTINGS: &'static [Setting] = settings::ALL;

    type Event = Fact;

    longbox_rules::events!(GoldenHeroes);

    fn evolve(&mut self, event: &Fact) {
        self.apply(event);
    }

    fn forget(&mut self, who: CharacterId) {
        self.drop_character(who);
    }

    fn hand_over(&self, who: CharacterId, to: &mut Self) {
        to.receive(who, self);
    }

    fn follow_campaign(&mut self, latest: &Self) {
        self.share_campaign_of(latest);
    }

    fn is_for_every_scene(event: &Fact) -> bool {
        matches!(event, Fact::ScenarioEnded(_))
    }

    fn without_hidden(&self) -> Option<Self> {
        self.in_plain_sight()
    }

    fn settings_changed(&mut self) {
        self.outdate(Outdates::Everyone);
    }

    fn round(&self) -> u32 {
        self.fight.as_ref().map_or(0, |fight| fight.round)
    }

    fn part_of_round(&self) -> u32 {
        self.fight.as_ref().map_or(0, |fight| fight.part as u32)
    }
}

impl GameViews for GoldenHeroes {
    const ANSWERS: &'static [(&'static str, &'static str)] = questions::ANSWERS;
    const REPORTS: &'static [Report<Self>] = &[review::REPORT];
    const WORKSHEETS: Worksheets<Self> = worksheets::ALL;

    fn body(table: &Table, who: CharacterId) -> Body {
        places::body(Stats::of(table, who))
    }

    fn objects(table: &Table) -> Vec<longbox_rules::Object> {
        places::objects(table)
    }

    fn has_turn(table: &Table, who: CharacterId) -> bool {
        table
            .game
            .fight
            .as_ref()
            .is_some_and(|fight| fight.turn == Some(who))
    }

    fn may_act(table: &Table, who: CharacterId) -> bool {
        Self::has_turn(table, who) || turn::may_go(table, who)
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

    fn brief(table: &Table, who: CharacterId, brief: &mut Brief) {
        brief::write(table, who, brief);
    }

    fn choices(
        table: &Table,
        asker: &Viewer,
        who: CharacterId,
        targets: &[CharacterId],
    ) -> Vec<Choice> {
        choices::of(table, asker, who, targets)
    }

    fn offer(table: &Table, prompt: &Prompt, offer: &mut Offer) {
        questions::offer(table, prompt, offer);
    }
}

impl Game for GoldenHeroes {
    const TACTICS: Tactics<Self> = tactics::TACTICS;
    const GUIDE: Guide = guide::GUIDE;
    const PACKING: Packing<Self> = packing::PACKING;

    longbox_rules::commands! {
        GoldenHeroes, Action;
        AddCharacter: [add::ADD],
        GrantPower: [grant::GRANT],
        Attack: [attack::ATTACK],
        MentalAttack: [mental_attack::MENTAL_ATTACK],
        Volley: [volley::VOLLEY],
        UsePower: [use_power::USE, use_power::CAST],
        SwitchPower: [switch::SWITCH],
        ReleaseEffect: [release::RELEASE],
        Move: [movement::MOVE],
        Act: [acts::ACT],
        Stand: [acts::STAND],
        CoupDeGrace: [coup::COUP],
        Ready: [ready::READY],
        ChangeCostume: [costume::COSTUME],
        AllowResponse: [allow::ALLOW],
        TestLuck: [luck::TEST_LUCK],
        Pass: [pass::PASS],
        AddObject: [objects::ADD],
        RemoveObject: [objects::REMOVE],
        PushObject: [handling::PUSH],
        LiftObject: [handling::LIFT],
        PutDown: [handling::PUT_DOWN],
        Smash: [smash::SMASH],
        Drive: [vehicles::DRIVE],
        Slam: [obstacles::SLAM],
        Fall: [falls::FALL],
        DropObject: [hazards::DROP],
        Collide: [hazards::COLLIDE],
        KeepHold: [orders::GRAB, orders::GRAPPLE, orders::HOLD],
        LetGo: [orders::LET_GO],
        Struggle: [struggle::STRUGGLE],
        LiftBeing: [lift::HOIST],
        ThrowBeing: [lift::FLING],
        Bind: [binding::BIND],
        Unbind: [binding::UNBIND],
        Damage: [damage::DAMAGE],
        RollDamage: [],
        Heal: [heal::HEAL],
        Treat: [treatment::STIMULANT, treatment::FIRST_AID, treatment::REVIVE, treatment::HOSPITAL, treatment::RECOVER],
        DefineAttack: [define::ATTACK],
        DefineModifiers: [define::MODIFIERS],
        Undefine: [define::UNDEFINE],
        StartEffect: [effects::START],
        EndEffect: [effects::END],
        Wait: [wait::WAIT],
        StartHero: [verbs::NEW, verbs::RANDOM],
        MakeHero: [verbs::RESERVE, verbs::ROLL, verbs::PICK, verbs::INVENT, verbs::UPGRADE, verbs::EXTRA, verbs::CHOOSE, verbs::SPARE, verbs::BACKGROUND, verbs::EQUIP],
        DescribeHero: [verbs::DESCRIBE],
        StrikeOff: [verbs::STRIKE],
        ApproveHero: [verbs::APPROVE],
        StartScenario: [scenario::START],
        EndScenario: [scenario::END],
        PassWeeks: [week::WEEK, calendar::review::REVIEW],
        AllocateDups: [dups::ALLOCATE],
        AwardDups: [dups::AWARD],
        ProposeProject: [projects::PROPOSE],
        SetProject: [projects::SET],
        CloseProject: [projects::FINISH, projects::DROP],
        Rate: [rate::RATE],
        Deal: [resources::BUY, resources::HIRE],
        HuntBounties: [bounty::BOUNTY],
        PlantLead: [leads::LEAD],
        DropHook: [leads::DROP],
        AddLifeEvent: [life_events::ADD, life_events::DROP],
        Sway: [repute::SWAY],
        TestMorale: [repute::MORALE],
        PickTarget: [repute::TARGET],
        Approach: [repute::APPROACH],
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

    fn correct(cx: &mut Decision, who: CharacterId, field: &str, value: Correction) -> Decided {
        correct::decide(cx, who, field, value)
    }

    fn leave(cx: &mut Decision, who: CharacterId) -> Decided {
        rules::attack::call_off_against(cx, who);
        contest::call_off_with(cx, who);
        harm::call_off_against(cx, who);
        holds::call_off_with(cx, who);
        Ok(())
    }

    fn depart(cx: &mut Decision, party: &[CharacterId]) -> Decided {
        rules::departure::wind_up(cx, party);
        Ok(())
    }

    fn hidden(table: &Table) -> Vec<Hidden> {
        rules::hidden::all(table)
    }

    fn why_not(table: &Table, prompt: &Prompt, option: &str) -> Option<Refusal> {
        questions::why_not(table, prompt, option)
    }

    fn answered(cx: &mut Decision, prompt: &Prompt, option: &str, arguments: &[String]) -> Decided {
        questions::answered(cx, prompt, option, arguments)
    }

    fn volunteered(
        cx: &mut Decision,
        who: Option<CharacterId>,
        option: &str,
        arguments: &[String],
    ) -> Option<Decided> {
        unasked::volunteered(cx, who, option, arguments)
    }

    /// The order decides the order of dice and events, so changing it changes the rules.
    fn carry_on(cx: &mut Decision) -> Decided {
        // A roll that was waiting for Hero Points is older than anything else in flight.
        trials::carry_on(cx)?;
        // Harm that was waiting for an answer is done before any later blow is rolled.
        harm::carry_on(cx)?;
        rules::attack::carry_on(cx)?;
        contest::carry_on(cx)?;
        // These clear up after the blows: who is gone, and what can no longer be held or kept up.
        followers::carry_on(cx)?;
        surroundings::carry_on(cx)?;
        holds::carry_on(cx)?;
        rules::movement::carry_on(cx)?;
        upkeep::carry_on(cx);
        powers::weather::follow_makers(cx);
        // Only now is it known who can still act.
        turn::carry_on(cx);
        hindrances::carry_on(cx);
        // What has just run out may have taken the last Frames of whoever is up.
        turn::carry_on(cx);
        Ok(())
    }

    fn beat(event: InCommand) -> Option<Beat> {
        beats::of(event)
    }

    fn columns() -> Vec<Column> {
        roster::columns()
    }

    fn finish_entry(table: &Table, entry: &mut Entry) -> Decided {
        roster::finish(table, entry)
    }

    fn cells(table: &Table, who: CharacterId) -> Option<Vec<(&'static str, String)>> {
        roster::cells(table, who)
    }
}
