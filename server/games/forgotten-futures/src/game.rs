//! Where each call from the table goes.

use longbox_proto::v1::Beat;
use longbox_proto::v1::command::Action;
use longbox_rules::beats::InCommand;
use longbox_rules::import::{Column, Entry};
use longbox_rules::verbs::{Choice, Guide};
use longbox_rules::{
    Brief, CharacterId, Correction, Decided, Game, GameState, GameViews, Hidden, Measures, Packing,
    Report, Setting, Sheet, Tactics, TurnOrder, Viewer, Vitals, Worksheets,
};

use crate::commands::{
    add, attack, award, care, choices, correct, creation, damage, deeds, describe, effects, guide,
    hazards, heal, improvement, kit, moving, packing, projects, reload, reports, roster, subjects,
    tactics, tasks, wait, weapon_add, worksheets, wound,
};
use crate::model::armour::Armour;
use crate::model::hazard::HazardKind;
use crate::model::weapon::Weapon;
use crate::model::{Catalogue, settings};
use crate::proto::event::Fact;
use crate::rules::{self, departure, round};
use crate::text::brief;
use crate::{Decision, ForgottenFutures, Table, content, stats, text};

impl Catalogue for ForgottenFutures {
    const WEAPONS: &'static [Weapon] = content::weapons::ALL;
    const OTHER_WEAPON_NAMES: &'static [(&'static str, &'static str)] =
        content::weapons::OTHER_NAMES;
    const ARMOUR: &'static [Armour] = content::armour::ALL;
    const HAZARDS: &'static [HazardKind] = content::hazards::ALL;
}

impl GameState for ForgottenFutures {
    const ID: &'static str = "forgotten-futures";
    const TITLE: &'static str = "Forgotten Futures";
    const RULES_REVISION: u32 = 2;
    const ROLLS_OF_THE_BLOW: &'static [&'static str] = &["damage", "again"];
    const SETTINGS: &'static [Setting] = settings::ALL;

    type Event = Fact;

    longbox_rules::events!(ForgottenFutures);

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
        (self.adventures, self.weapons) = (latest.adventures, latest.weapons.clone());
        self.calendar = latest.calendar;
    }

    fn is_for_every_scene(event: &Fact) -> bool {
        matches!(event, Fact::AdventureEnded(_))
    }

    fn without_hidden(&self) -> Option<Self> {
        self.in_plain_sight()
    }

    fn round(&self) -> u32 {
        self.fight.as_ref().map_or(0, |fight| fight.round)
    }
}

impl GameViews for ForgottenFutures {
    const MEASURES: Measures = Measures::FEET;
    const WORKSHEETS: Worksheets<Self> = worksheets::ALL;
    const REPORTS: &'static [Report<Self>] = &[
        text::reports::WEAPONS,
        text::reports::HAZARDS,
        text::reports::WOUND_TABLE,
    ];

    fn has_turn(table: &Table, who: CharacterId) -> bool {
        stats::turns::may_declare(table, who)
    }

    fn order(table: &Table) -> TurnOrder {
        text::round::order(table)
    }

    fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
        text::sheet::vitals(table, who, vitals);
    }

    fn sheet(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        text::sheet::sheet(table, who, sheet);
    }

    fn charted(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        text::sheet::charted(table, who, sheet);
    }

    fn brief(table: &Table, who: CharacterId, brief: &mut Brief) {
        brief::write(table, who, brief);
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

impl Game for ForgottenFutures {
    const TACTICS: Tactics<Self> = tactics::TACTICS;
    const GUIDE: Guide = guide::GUIDE;
    const PACKING: Packing<Self> = packing::PACKING;

    longbox_rules::commands! {
        ForgottenFutures, crate::proto::command::Action;
        AddCharacter: [add::ADD],
        StartCharacter: [creation::NEW],
        SpendPoints: [creation::BUY],
        BuyAdvantage: [creation::ADVANTAGE],
        FinishCharacter: [creation::FINISH],
        NameSubject: [subjects::LANGUAGE, subjects::FIELD],
        Describe: [describe::DESCRIBE],
        Equip: [kit::GIVE, kit::TAKE_BACK],
        Test: [tasks::TEST],
        Contest: [tasks::CONTEST],
        Attack: [attack::ATTACK],
        Blast: [attack::BLAST],
        Defend: [deeds::DEFEND],
        Move: [moving::MOVE],
        Act: [deeds::ACT],
        Pass: [deeds::PASS],
        Reload: [reload::RELOAD],
        AddWeapon: [reports::WEAPONS, weapon_add::WEAPON_ADD],
        Hazard: [hazards::HAZARD],
        Rescue: [hazards::RESCUE, reports::HAZARDS],
        Inflict: [wound::WOUND],
        RollDamage: [damage::DAMAGE],
        Heal: [heal::HEAL],
        Treat: [care::FIRST_AID, care::DOCTOR],
        Worsen: [care::WORSEN, reports::WOUND_TABLE],
        Wait: [wait::WAIT],
        StartEffect: [effects::START],
        EndEffect: [effects::END],
        StartProject: [projects::ROUTINE, projects::PRACTISE, projects::RESEARCH],
        DropProject: [projects::DROP],
        Award: [award::AWARD],
        Improve: [improvement::IMPROVE],
        Learn: [improvement::LEARN],
        EndAdventure: [award::END_ADVENTURE],
    }

    fn start_fight(cx: &mut Decision) -> Decided {
        round::begin(cx);
        Ok(())
    }

    fn next(cx: &mut Decision) -> Decided {
        round::next(cx)
    }

    fn end_fight(cx: &mut Decision) -> Decided {
        round::end_fight(cx)
    }

    fn correct(cx: &mut Decision, who: CharacterId, field: &str, value: Correction) -> Decided {
        correct::set(cx, who, field, value)
    }

    fn depart(cx: &mut Decision, party: &[CharacterId]) -> Decided {
        party
            .iter()
            .try_for_each(|&who| departure::wind_up(cx, who))
    }

    fn hidden(table: &Table) -> Vec<Hidden> {
        rules::effects::hidden(table)
    }

    fn without_entered_dice(action: &mut Action) {
        attack::keep_rolling_now(action);
    }

    fn beat(event: InCommand) -> Option<Beat> {
        text::beats::of(event)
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
