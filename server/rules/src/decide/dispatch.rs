//! Deciding a command, and the commands that every game shares.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{
    ChangeSetting, CharacterChanged, CharacterRemoved, ClaimStatus, Command, GiveStandingOrders,
    Overridden, SetField, SettingChanged, StandingOrdersGiven,
};

use super::authorising::known_answer;
use super::enrolling::checked_side;
use crate::table::settings;
use crate::{
    CharacterId, Checking, Correction, Decided, Decision, Dice, Game, Reason, Refusal, SceneId,
    Secrecy, Table, Telling, Told, Viewer, names,
};

/// The events that a command brings about, or its refusal. Changes nothing but `dice`.
pub(crate) fn decide<G: Game>(
    table: &Table<G>,
    author: &Viewer,
    command: &Command,
    dice: &mut dyn Dice,
) -> Decided<Vec<Told>> {
    let told = decide_from(table.current_scene(author), table, author, command, dice)?;
    super::following::follow(table, told, dice)
}

/// Like [`decide`], for an author whose current scene is `usual`, and with nothing played that is queued.
pub(crate) fn decide_from<G: Game>(
    usual: SceneId,
    table: &Table<G>,
    author: &Viewer,
    command: &Command,
    dice: &mut dyn Dice,
) -> Decided<Vec<Told>> {
    table.where_it_runs(usual, author, command, |table| {
        decide_here(table, author, command, dice)
    })
}

/// Decides or holds a command in the scene that the table shows.
pub(super) fn decide_here<G: Game>(
    table: &Table<G>,
    author: &Viewer,
    command: &Command,
    dice: &mut dyn Dice,
) -> Decided<Vec<Told>> {
    match table.holding(author, command)? {
        Some(told) => Ok(told),
        None => decide_on_trust(table, author, command, dice),
    }
}

/// Decides a command in the scene that the table shows, with no claim waiting for the referee.
pub(crate) fn decide_on_trust<G: Game>(
    table: &Table<G>,
    author: &Viewer,
    command: &Command,
    dice: &mut dyn Dice,
) -> Decided<Vec<Told>> {
    let author = table.empowered(author, command);
    let mut cx = Decision::new(table.clone(), &author, command, dice);
    let action = cx.authorised_action()?;
    cx.play_as_given(action)?;
    cx.account_for_unused_faces()?;
    cx.mark_claims(ClaimStatus::Trusted);
    cx.narrate(action);
    cx.drop_overtaken_claims(action);
    cx.mark_defeats(table);
    // Closing a scene has said so already.
    if !matches!(action, Action::CloseScene(_)) {
        cx.mark_fight(table.game.round());
    }
    if command.force && !cx.told.iter().any(|told| told.event.kind == "overridden") {
        let what = "--force was given, and passed over nothing".to_owned();
        cx.record(Overridden { what: what.clone() }, |_| {
            Telling::bookkeeping([], what)
        });
    }
    table.confine(&author, &cx.told)?;
    Ok(std::mem::take(&mut cx.told))
}

impl<G: Game> Table<G> {
    /// See [`AnyTable::scene_to_run`](crate::AnyTable::scene_to_run).
    pub(crate) fn scene_to_run(&self, author: &Viewer, command: &Command) -> Option<SceneId> {
        if super::is_campaign_wide::<G>(command) {
            return None;
        }
        let found = self.where_it_runs(self.current_scene(author), author, command, |table| {
            match decide_on_trust(table, author, command, &mut super::ScratchDice::default()) {
                Err(refusal) if refusal.reason == Reason::OtherScene => Err(refusal),
                _ => Ok(table.scene()),
            }
        });
        found.ok()
    }
}

impl<G: Game> Decision<'_, G> {
    /// Does what an authorised command says, and all that follows from it unasked.
    pub(crate) fn play(&mut self, action: &Action) -> Decided {
        let first_new = self.prompts.next_id();
        self.dispatch(action)?;
        // No undo takes these back, so they must change nothing.
        if matches!(action, Action::Remind(_) | Action::PauseDeadlines(_)) {
            return Ok(());
        }
        self.settle(first_new)
    }

    fn dispatch(&mut self, action: &Action) -> Decided {
        match action {
            Action::Roll(roll) => self.roll_freely(roll),
            Action::WriteNote(note) => self.write_note(note),
            Action::Speak(speak) => self.speak(speak),
            Action::RemoveCharacter(remove) => self.remove(self.character(&remove.character)?),
            Action::SetField(set) => self.set_field(set),
            Action::StartFight(_) => self.start_fight(),
            Action::Next(_) => self.next_turn(),
            Action::EndFight(_) => {
                self.fight_is_running()?;
                G::end_fight(self)
            }
            Action::Answer(answer) if self.is_a_verdict(answer) => self.give_verdict(answer),
            Action::Answer(answer) => self.answer(answer),
            Action::GiveStandingOrders(orders) => self.give_orders(orders),
            Action::Queue(order) => self.queue(order),
            Action::ShareIdentity(share) => self.share_identity(share),
            Action::ChangeSetting(change) => self.change_setting(change),
            Action::Autoplay(auto) => self.autoplay(auto),
            Action::Remind(order) => self.remind(order),
            Action::EnforceDeadline(order) => self.enforce_deadline(order),
            Action::PauseDeadlines(_) => self.pause_deadlines(),
            Action::Several(several) => self.play_several(several),
            Action::ImportRoster(import) => self.import_roster(import),
            Action::ImportCharacter(order) => self.import_character(order),
            Action::CopyCharacter(order) => self.copy(order),
            Action::RenameCharacter(order) => self.rename_character(order),
            Action::SetPortrait(order) => self.set_portrait(order),
            Action::Map(command) => self.decide_on_map(command),
            Action::NewScene(order) => self.new_scene(order),
            Action::OpenScene(order) => self.open_scene(&order.scene),
            Action::CloseScene(order) => self.close_scene(&order.scene),
            Action::UseScene(order) => self.use_scene(&order.scene),
            Action::SendCharacters(order) => self.send(order),
            Action::HideCharacters(order) => self.hide(&order.characters),
            Action::SetBystanders(order) => self.set_bystanders(order),
            _ => match G::command(action) {
                Some(command) => command.decide(self),
                None => Err(Refusal::new(
                    Reason::WrongGame,
                    format!(
                        "That is not a command of {}, which this campaign plays.",
                        G::TITLE
                    ),
                    "`help` lists this game's commands.",
                )),
            },
        }
    }

    /// Takes a character off the table, after the game has wound up their affairs.
    pub fn remove(&mut self, who: CharacterId) -> Decided {
        self.withdraw(|prompt| prompt.character == Some(who));
        G::leave(self, who)?;
        let telling = Telling::headline([who], format!("{} leaves the table", self.name(who)));
        self.record(CharacterRemoved { character: who.0 }, |_| telling);
        Ok(())
    }

    fn set_field(&mut self, set: &SetField) -> Decided {
        let who = self.character(&set.character)?;
        let field = names::key(&set.field);
        let name = self.name(who);
        let value = Correction::typed(&set.value);
        // Only the game knows whether a sign makes it a step.
        let is = value.step().map_or("is set to", |_| "is corrected with");
        let what = format!("{name}'s {field} {is} {}", names::shown(&set.value));
        // The field may be one that only the referee sees.
        let telling = Telling::headline([who], format!("Override: {what}"))
            .seen_by(Secrecy::Referee)
            .or_else(
                Secrecy::Open,
                format!("Override: the referee corrects {name}'s sheet"),
            );
        self.record(Overridden { what }, |_| telling);
        match field.as_str() {
            "name" => self.rename(who, &set.value),
            "notes" => self.write_notes(who, &set.value),
            _ => G::correct(self, who, &field, value),
        }
    }

    fn start_fight(&mut self) -> Decided {
        self.fight_may_start()?;
        G::start_fight(self)?;
        // `fight start` names nobody, so it is easily given in the wrong scene.
        if self.scenes.iter().any(|scene| scene.id > SceneId::BENCH) {
            self.remark(|table| {
                let text = format!("This fight is {}.", table.whereabouts(table.scene()));
                Telling::footer([], text).seen_by(Secrecy::HeadReferee)
            });
        }
        Ok(())
    }

    fn next_turn(&mut self) -> Decided {
        self.fight_is_running()?;
        let is_own_turn = || {
            let mut acting = self
                .acting()
                .filter(|&who| self.author_knows_of(who))
                .peekable();
            acting.peek().is_some() && acting.all(|who| self.author.acts_for(who))
        };
        if !self.author.referee && !is_own_turn() {
            let hint = "`status` shows who may act.";
            return Err(Refusal::new(
                Reason::NotYourTurn,
                "It is not your turn to end.",
                hint,
            ));
        }
        // It may bring anyone's roll due.
        self.dice_depend_on_a_secret();
        G::next(self)
    }
}

impl<G: Game> Checking<'_, G> {
    fn rename(&mut self, who: CharacterId, name: &str) -> Decided {
        let name = self.new_name(who, name)?;
        let telling = Telling::detail([who], self.name(who), format!("is now called {name}"));
        self.record_name(who, name, telling);
        Ok(())
    }

    /// Moves a character to another side, for a game's `set NAME side`.
    pub fn change_side(&mut self, who: CharacterId, side: &str) -> Decided {
        let (name, side) = (self.name(who).to_owned(), checked_side(side)?);
        let text = match side.as_str() {
            "" => "is now on no side".to_owned(),
            side => format!("is now with the {side}"),
        };
        let telling = Telling::detail([who], &name, text);
        self.record(
            CharacterChanged {
                character: who.0,
                name,
                side,
            },
            |_| telling,
        );
        Ok(())
    }

    /// Refuses outside a fight.
    pub fn fight_is_running(&self) -> Decided {
        if self.game.round() > 0 {
            return Ok(());
        }
        let mut known = self.scenes.known_to(self.author);
        let hint = match known.find(|scene| self.in_scene(scene.id).game.round() > 0) {
            Some(scene) => format!(
                "There is one in {}: add `--scene {}`.",
                scene.name,
                longbox_proto::line::join(std::slice::from_ref(&scene.name))
            ),
            None => "`fight start` starts one.".to_owned(),
        };
        Err(Refusal::new(Reason::NoFight, "No fight is running.", hint))
    }

    /// Refuses in a fight, and on the bench.
    pub fn fight_may_start(&self) -> Decided {
        if self.game.round() > 0 {
            let hint = "`status` shows it, and `fight end` ends it.";
            return Err(Refusal::new(
                Reason::FightRunning,
                "A fight is already running.",
                hint,
            ));
        }
        self.no_fight_on_the_bench()
    }

    /// Refuses in a fight.
    pub fn no_fight_is_running(&self) -> Decided {
        if self.game.round() == 0 {
            return Ok(());
        }
        let hint = "`next` moves it on, and `fight end` ends it.";
        Err(Refusal::new(
            Reason::FightRunning,
            "That cannot be done in a fight.",
            hint,
        ))
    }

    fn give_orders(&mut self, orders: &GiveStandingOrders) -> Decided {
        let who = self.character(&orders.character)?;
        let mut options: Vec<String> = Vec::new();
        for option in &orders.options {
            let option = known_answer::<G>(option)?.to_owned();
            if !options.contains(&option) {
                options.push(option);
            }
        }
        let text = if options.is_empty() {
            format!(
                "{} has no standing orders, and will be asked",
                self.name(who)
            )
        } else {
            format!(
                "{}'s standing orders: {}",
                self.name(who),
                options.join(", or else ")
            )
        };
        let telling = Telling::headline([who], text).seen_by(Secrecy::Sheet(who));
        self.record(
            StandingOrdersGiven {
                character: who.0,
                options,
            },
            |_| telling,
        );
        Ok(())
    }

    fn change_setting(&mut self, change: &ChangeSetting) -> Decided {
        let all = settings::SHARED.iter().chain(G::SETTINGS);
        let setting = names::choose("setting", &change.key, all.map(|found| (found.key, found)))?;
        let changed = SettingChanged {
            key: setting.key.to_owned(),
            before: self.settings.value(setting).to_owned(),
            after: setting.checked(&change.value)?,
        };
        let text = format!(
            "Setting {}: {} → {}",
            changed.key, changed.before, changed.after
        );
        self.record(changed, |_| Telling::headline([], text));
        Ok(())
    }
}
