//! The list of commands, and where each other call from the table goes.

use longbox_proto::v1::Beat;
use longbox_rules::beats::InCommand;
use longbox_rules::import::{Adapter, Column, Entry};
use longbox_rules::verbs::{Choice, Guide};
use longbox_rules::{
    Brief, CharacterId, Correction, Decided, Game, GameViews, Hidden, Offer, Packing, Prompt,
    Refusal, Report, Sheet, Tactics, TurnOrder, Viewer, Vitals, Worksheets,
};

use crate::commands::{
    add, aid, armour, attack, choices, correct, counters, deeds, effects, feat, fields, guide,
    health, holds, initiative, making, moving, packing, rank, reports, roster, smash, submit,
    tactics, wait, worksheets,
};
use crate::model::armour_damage::{BREAK, DENT, PICK, RANDOM, SPARE};
use crate::model::defence::{self, Defence};
use crate::model::gathering;
use crate::text::brief;
use crate::{Decision, Faserip, Table, proto, rules, text};

impl Game for Faserip {
    const TACTICS: Tactics<Self> = tactics::TACTICS;
    const GUIDE: Guide = guide::GUIDE;
    const PACKING: Packing<Self> = packing::PACKING;

    longbox_rules::commands! {
        Faserip, proto::command::Action;
        AddCharacter: [add::ADD],
        StartCharacter: [making::NEW],
        ChangeSheet: [making::RANKS, making::POWER, making::WEAPON, making::ARMOUR, making::TALENT, making::COUNTER, making::DROP],
        SubmitCharacter: [submit::SUBMIT],
        ApproveCharacter: [making::APPROVE],
        ChangeCounter: [counters::GAIN, counters::SPEND],
        EnterInitiative: [initiative::ENTER],
        RollInitiative: [initiative::ROLL],
        GatherInitiative: [initiative::GATHER],
        Feat: [feat::FEAT],
        RollRank: [rank::RANK],
        UsePower: [aid::USE],
        Attack: [attack::ATTACK, attack::GRAPPLE],
        Escape: [holds::ESCAPE],
        Release: [holds::RELEASE],
        Smash: [smash::SMASH],
        Act: [deeds::ACT],
        Move: [moving::MOVE],
        StartTask: [effects::TASK, effects::ABANDON],
        RaiseField: [fields::RAISE, fields::LOWER],
        TendArmour: [armour::DAMAGE, armour::WRECK, armour::REPAIR],
        AdjustHealth: [health::DAMAGE, health::HEAL],
        RollDamage: [],
        Wait: [wait::WAIT],
        StartEffect: [effects::START],
        EndEffect: [effects::END, reports::RANKS, reports::MATERIALS],
    }

    fn start_fight(cx: &mut Decision) -> Decided {
        rules::initiative::roll_for_everyone(cx)
    }

    fn next(cx: &mut Decision) -> Decided {
        match cx.game.is_gathering() {
            true => rules::gathering::end(cx),
            false => rules::turns::next(cx),
        }
    }

    fn end_fight(cx: &mut Decision) -> Decided {
        rules::gathering::stop_asking(cx);
        rules::turns::end_fight(cx)
    }

    fn correct(cx: &mut Decision, who: CharacterId, field: &str, value: Correction) -> Decided {
        correct::decide(cx, who, field, value)
    }

    fn leave(cx: &mut Decision, who: CharacterId) -> Decided {
        rules::defence::call_off(cx, who);
        rules::holds::let_go(cx, who);
        Ok(())
    }

    fn depart(cx: &mut Decision, party: &[CharacterId]) -> Decided {
        rules::departure::wind_up(cx, party);
        Ok(())
    }

    fn join_fight(cx: &mut Decision, who: CharacterId) -> Decided {
        rules::initiative::roll_if_needed(cx, who)
    }

    fn hidden(table: &Table) -> Vec<Hidden> {
        rules::effects::hidden(table)
    }

    fn why_not(table: &Table, prompt: &Prompt, option: &str) -> Option<Refusal> {
        // Attacks and mishaps are numbered together, so another prompt's subject finds no attack.
        rules::defence::why_not(table, table.game.attacks.get(&prompt.subject)?, option)
    }

    fn answered(cx: &mut Decision, prompt: &Prompt, option: &str, arguments: &[String]) -> Decided {
        match prompt.topic.as_str() {
            defence::TOPIC => rules::defence::answered(cx, prompt.subject, option, arguments),
            gathering::TOPIC => rules::gathering::answered(cx, prompt.character, option),
            _ => rules::armour_damage::answered(cx, prompt.subject, option, arguments),
        }
    }

    fn carry_on(cx: &mut Decision) -> Decided {
        rules::holds::carry_on(cx);
        rules::fields::carry_on(cx);
        rules::armour_damage::carry_on(cx);
        rules::effects::carry_on(cx);
        rules::flight::carry_on(cx);
        rules::gathering::carry_on(cx)?;
        // Last, because a new Round may wake someone or finish a task. Whoever is down must first have
        // lost their hold, their field and their task.
        rules::turns::carry_on(cx)
    }

    fn beat(event: InCommand) -> Option<Beat> {
        text::beats::of(event)
    }

    fn columns() -> Vec<Column> {
        roster::columns()
    }

    const ADAPTER: Adapter = roster::adapt;

    fn finish_entry(table: &Table, entry: &mut Entry) -> Decided {
        roster::finish(table, entry)
    }

    fn cells(table: &Table, who: CharacterId) -> Option<Vec<(&'static str, String)>> {
        roster::cells(table, who)
    }
}

impl GameViews for Faserip {
    const REPORTS: &'static [Report<Self>] = &[text::reports::RANKS, text::reports::MATERIALS];
    const WORKSHEETS: Worksheets<Self> = worksheets::ALL;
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
            Defence::Armour.key(),
            "Defend with the rank of armour that covers the attack",
        ),
        (
            Defence::Power.key(),
            "Defend with the defensive power named, or else the best",
        ),
        (
            Defence::RollWithBlow.key(),
            "Be hit by a force or blunt attack, but perhaps for less",
        ),
        (Defence::Take.key(), "Make no defence"),
        (
            PICK,
            "Name the part of an armour that its damage singles out",
        ),
        (RANDOM, "Let a die name that part"),
        (BREAK, "Have a Critical break the armour that it hit"),
        (DENT, "Have a Critical roll on the armour damage table"),
        (SPARE, "Have a Critical leave the armour as it is"),
        (gathering::ROLL, "Roll an initiative that is being gathered"),
        (gathering::GO_LAST, "Take an initiative of 0, with no roll"),
    ];

    fn has_turn(table: &Table, who: CharacterId) -> bool {
        table.game.has_turn(who)
    }

    fn order(table: &Table) -> TurnOrder {
        text::turns::order(table)
    }

    fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
        text::sheet::vitals(table, who, vitals);
    }

    fn sheet(table: &Table, who: CharacterId, sheet: &mut Sheet) {
        text::sheet::sheet(table, who, sheet);
    }

    fn charted(table: &Table, who: CharacterId, page: &mut Sheet) {
        if let Some(sheet) = &table.game.character(who).sheet {
            text::sheet::counters(sheet, page);
        }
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
        match prompt.topic.as_str() {
            defence::TOPIC => rules::defence::offer(table, prompt.subject, offer),
            gathering::TOPIC => rules::gathering::offer(table, prompt.character, offer),
            _ => rules::armour_damage::offer(table, prompt.subject, offer),
        }
    }
}
