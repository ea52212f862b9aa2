//! Opening prompts, answering them, and settling those that need nobody.

use longbox_proto::v1::{Answer, PromptClosed, PromptOffered, PromptOpened, PromptOption};

use crate::table::{filled_in, keyword};
use crate::{
    CharacterId, Checking, Decided, Decision, Game, Offer, Prompt, PromptId, Reason, Refusal,
    Secrecy, Telling, names,
};

/// The most prompts that one command answers by itself. Any more stay open for people, so that
/// standing orders which feed each other cannot run for ever.
const MAX_FOREGONE: usize = 500;

impl<G: Game> Checking<'_, G> {
    /// Opens a prompt for a character, or with `None` for the referee. [`GameViews::offer`](crate::GameViews::offer) supplies its
    /// options, and [`Game::answered`] gets the answer, perhaps within this same command.
    pub fn ask(
        &mut self,
        who: impl Into<Option<CharacterId>>,
        topic: &str,
        subject: u32,
    ) -> PromptId {
        let (who, id) = (who.into(), self.prompts.next_id());
        let opened = PromptOpened {
            prompt: id.0,
            character: who.map_or(0, |who| who.0),
            topic: topic.to_owned(),
            subject,
            held: None,
        };
        let secrecy = who.map_or(Secrecy::Referee, Secrecy::Sheet);
        self.record(opened, |_| {
            Telling::bookkeeping(who, format!("prompt {} opens: {topic}", id.0)).seen_by(secrecy)
        });
        id
    }

    /// Withdraws the open prompts that `moot` picks.
    pub fn withdraw(&mut self, moot: impl Fn(&Prompt) -> bool) {
        let withdrawn: Vec<Prompt> = self
            .prompts
            .iter()
            .filter(|open| moot(open))
            .cloned()
            .collect();
        for prompt in &withdrawn {
            self.close(prompt, "");
        }
    }

    /// The answers that `--respond` gives in advance for `who`, as keywords. Check them before
    /// rolling: afterwards one that is not offered is passed over in silence.
    pub fn answers_in_advance(&self, who: CharacterId) -> Decided<Vec<String>> {
        if !self.command.respond.is_empty() {
            self.author_acts_for(who)?;
        }
        Ok(self
            .command
            .respond
            .iter()
            .map(|option| names::key(option))
            .collect())
    }

    /// Refuses, unless forced, while any prompt is open.
    pub fn no_prompt_open(&mut self) -> Decided {
        if self.prompts.iter().next().is_none() {
            return Ok(());
        }
        // The prompt of someone hidden must look like the referee's own.
        let who = (self.prompts.iter().filter_map(|prompt| prompt.character))
            .find(|&who| self.author_knows_of(who))
            .map_or("the referee", |who| self.name(who));
        let message = format!("The table is waiting for {who} to answer a prompt.");
        self.unless_forced(Refusal::new(
            Reason::PromptOpen,
            message,
            "`status` shows its options.",
        ))
    }

    /// An answer as its keyword, its character and its arguments. A line's first word after the
    /// keyword is read as a character, but is an argument if an option is filled in with it, or if
    /// the prompt is the referee's own and so addressed to none.
    fn as_meant(&self, answer: &Answer) -> Answer {
        let open = (self.prompts.iter())
            .filter(|prompt| self.author_may_answer(prompt))
            .filter(|prompt| answer.prompt == 0 || answer.prompt == prompt.id.0);
        let offered = Vec::from_iter(open.flat_map(|prompt| {
            (prompt.offered.options.iter()).map(|option| (prompt.character, option))
        }));
        let (wanted, mut meant) = (names::key(&answer.option), answer.clone());
        if let Some((_, option)) = offered
            .iter()
            .find(|(_, option)| option.name == answer.option)
            && let Some(argument) = filled_in(option)
        {
            keyword(option).clone_into(&mut meant.option);
            meant.arguments.insert(0, argument);
            return meant;
        }
        let alike = Vec::from_iter(
            offered
                .iter()
                .filter(|(_, option)| keyword(option) == wanted),
        );
        let is_filled_with = |word: &str| {
            let mut arguments = alike.iter().filter_map(|(_, option)| filled_in(option));
            arguments.any(|argument| names::key(&argument) == names::key(word))
        };
        if answer.character.is_empty() || alike.is_empty() {
            return meant;
        }
        if answer.arguments.is_empty() && is_filled_with(&answer.character)
            || alike.iter().all(|(addressee, _)| addressee.is_none())
        {
            meant
                .arguments
                .insert(0, std::mem::take(&mut meant.character));
        }
        meant
    }

    fn prompt_meant_by(&self, answer: &Answer) -> Decided<Prompt> {
        let named = match answer.character.as_str() {
            "" => None,
            name => Some(self.own_character(name)?),
        };
        let mut candidates: Vec<&Prompt> = (self.prompts.iter())
            .filter(|prompt| self.author_may_answer(prompt))
            .filter(|prompt| answer.prompt == 0 || answer.prompt == prompt.id.0)
            .filter(|prompt| named.is_none() || prompt.character == named)
            .collect();
        let wanted = names::key(&answer.option);
        let offers_it =
            |prompt: &&Prompt| prompt.offered.options.iter().any(|o| keyword(o) == wanted);
        if candidates.iter().any(offers_it) {
            candidates.retain(offers_it);
        }
        match candidates.split_first() {
            Some((first, rest)) if rest.iter().all(|other| other.character == first.character) => {
                Ok((*first).clone())
            }
            Some(_) => {
                let waiting = candidates.iter().filter_map(|prompt| prompt.character);
                let waiting: Vec<&str> = waiting.map(|who| self.known_as(who)).collect();
                Err(Refusal::new(
                    Reason::AmbiguousName,
                    "More than one character could give that answer.",
                    format!("Name one: {}.", names::list(&waiting, "or")),
                ))
            }
            None => {
                let message = match (answer.prompt, named) {
                    (0, None) => "No prompt is waiting for you.".to_owned(),
                    (0, Some(who)) => format!("{} has no prompt to answer.", self.known_as(who)),
                    (id, _) => format!("Prompt {id} is not open, or is not yours to answer."),
                };
                Err(Refusal::new(
                    Reason::NoSuchPrompt,
                    message,
                    "`status` shows the open prompts.",
                ))
            }
        }
    }

    /// The prompt that an answer is for.
    pub(super) fn prompt_answered_by(&self, answer: &Answer) -> Decided<PromptId> {
        Ok(self.prompt_meant_by(&self.as_meant(answer))?.id)
    }

    pub(super) fn author_may_answer(&self, prompt: &Prompt) -> bool {
        prompt
            .character
            .map_or(self.author.referee, |who| self.author.acts_for(who))
    }

    fn close(&mut self, prompt: &Prompt, option: &str) {
        let closed = PromptClosed {
            prompt: prompt.id.0,
            option: option.to_owned(),
        };
        self.record(closed, |_| {
            let how = if option.is_empty() {
                "withdrawn"
            } else {
                option
            };
            let text = format!("prompt {} closes: {how}", prompt.id.0);
            Telling::bookkeeping(prompt.character, text).seen_by(prompt.secrecy())
        });
    }

    /// The answer that needs nobody's say, if there is one; empty to withdraw the prompt.
    fn foregone_answer(&self, prompt: &Prompt, offer: &Offer, is_new: bool) -> Option<String> {
        match offer.options.as_slice() {
            [] => return Some(String::new()),
            [only] => return Some(keyword(only).to_owned()),
            _ => {}
        }
        let applies = is_new && self.author_may_answer(prompt);
        let in_advance = if applies {
            self.command.respond.as_slice()
        } else {
            &[]
        };
        let orders = prompt
            .character
            .map_or(&[][..], |who| self.prompts.orders(who));
        let mut wishes = in_advance
            .iter()
            .chain(orders)
            .map(|option| names::key(option));
        wishes.find(|option| offer.has(option))
    }

    /// Says why a prompt was not answered as `--respond` would have preferred.
    fn explain_wishes_passed_over(&mut self, prompt: &Prompt, taken: &str) {
        if !self.author_may_answer(prompt) {
            return;
        }
        let mut told = Vec::new();
        let wishes = self.command.respond.iter().map(|wish| names::key(wish));
        for wish in wishes.take_while(|wish| wish != taken) {
            if !told.contains(&wish)
                && let Some(why) = G::why_not(self, prompt, &wish)
            {
                self.remark(|_| {
                    Telling::detail(prompt.character, format!("no {wish}"), why.message)
                        .seen_by(prompt.secrecy())
                });
                told.push(wish);
            }
        }
    }

    /// Logs a prompt's options if they are new, so that what is on offer is always accepted.
    fn announce(&mut self, prompt: &Prompt, unworded: Offer) {
        let Offer {
            question, options, ..
        } = if self.is_silent {
            unworded
        } else {
            self.worded_offer_for(prompt)
        };
        let offered = PromptOffered {
            prompt: prompt.id.0,
            question,
            options,
        };
        if offered == *prompt.offered {
            return;
        }
        let telling = (!self.is_silent).then(|| self.telling_of_offer(prompt, &offered));
        self.record_told(offered.into(), telling);
    }

    fn telling_of_offer(&self, prompt: &Prompt, offered: &PromptOffered) -> Telling {
        let names = Vec::from_iter(offered.options.iter().map(|option| option.name.as_str()));
        let text = format!(
            "{} Choose: {}.",
            offered.question,
            names::list(&names, "or")
        );
        let telling = Telling::prompt(prompt.character, text).seen_by(prompt.secrecy());
        if !prompt.offered.options.is_empty() {
            return telling;
        }
        let who = prompt.character.map_or("the referee", |who| self.name(who));
        telling.or_else(Secrecy::Open, format!("Waiting for {who}."))
    }
}

impl<G: Game> Decision<'_, G> {
    /// Decides `answer`.
    pub(crate) fn answer(&mut self, answer: &Answer) -> Decided {
        let answer = &self.as_meant(answer);
        if let Some(decided) = self.volunteer(answer) {
            return decided;
        }
        let prompt = self.prompt_meant_by(answer)?;
        let unlisted = match answer.arguments.as_slice() {
            [] => Vec::new(),
            _ => self.offer_for(&prompt, false).unlisted(),
        };
        let options = prompt.offered.options.iter().chain(&unlisted);
        let options = options.map(|option| (keyword(option), option));
        let option = names::choose("option", &answer.option, options).map_err(|unknown| Refusal {
            message: format!("{} is not on offer.", names::shown(&answer.option)),
            ..unknown
        });
        let option = match option {
            Ok(option) => option,
            Err(unknown) => {
                return Err(
                    G::why_not(self, &prompt, &names::key(&answer.option)).unwrap_or(unknown)
                );
            }
        };
        if answer.arguments.len() > option.parameters.len() + filled_in(option).iter().len() {
            let usage = format!("{} {}", option.name, option.parameters.join(" "));
            return Err(Refusal::new(
                Reason::BadUsage,
                format!("Too many words follow `{}`.", keyword(option)),
                format!(
                    "The answer is `{}`; put a name with spaces in quotes.",
                    usage.trim_end()
                ),
            ));
        }
        self.close(&prompt, keyword(option));
        G::answered(self, &prompt, keyword(option), &answer.arguments)
    }

    /// Decides an answer that nobody was asked for, if the game takes it.
    fn volunteer(&mut self, answer: &Answer) -> Option<Decided> {
        let who = match answer.character.as_str() {
            "" => None,
            name => Some(self.own_character(name).ok()?),
        };
        let option = names::key(&answer.option);
        let is_asked = (self.prompts.iter())
            .filter(|prompt| self.author_may_answer(prompt))
            .filter(|prompt| who.is_none() || prompt.character == who)
            .any(|prompt| prompt.offered.options.iter().any(|o| keyword(o) == option));
        if is_asked || answer.prompt != 0 {
            return None;
        }
        G::volunteered(self, who, &option, &answer.arguments)
    }

    /// Takes an option just as it is offered, and all that follows from it unasked.
    pub(super) fn take_option(&mut self, prompt: &Prompt, option: &PromptOption) -> Decided {
        let first_new = self.prompts.next_id();
        self.close(prompt, keyword(option));
        G::answered(self, prompt, keyword(option), filled_in(option).as_slice())?;
        self.settle(first_new)
    }

    /// Lets the game carry on and answers what needs nobody, until people must choose; then tells
    /// them their options. Prompts from `first_new` on were opened by this command.
    pub(crate) fn settle(&mut self, first_new: PromptId) -> Decided {
        for answered in 0.. {
            G::carry_on(self)?;
            let may_answer = answered < MAX_FOREGONE && !self.is_full();
            let mut offers = Vec::new();
            let foregone = self.prompts.iter().find_map(|prompt| {
                let offer = self.offer_for(prompt, false);
                let answer = self.foregone_answer(prompt, &offer, prompt.id >= first_new);
                if let Some(answer) = answer.filter(|_| may_answer) {
                    return Some((prompt.clone(), answer));
                }
                offers.push((prompt.clone(), offer));
                None
            });
            let Some((prompt, option)) = foregone else {
                offers
                    .into_iter()
                    .for_each(|(prompt, offer)| self.announce(&prompt, offer));
                break;
            };
            if prompt.id >= first_new && !option.is_empty() {
                self.explain_wishes_passed_over(&prompt, &option);
            }
            self.close(&prompt, &option);
            if !option.is_empty() {
                G::answered(self, &prompt, &option, &[])?;
            }
        }
        Ok(())
    }
}
