//! A prompt's question and its legal answers.

use longbox_proto::line;
use longbox_proto::v1::PromptOption;

use crate::table::keyword;
use crate::verbs::Parameter;

/// The form that a game fills in for a prompt. It is asked what is legal far more often than anyone is
/// shown it, so wording comes in closures, which are called only then. Whoever may see the addressee's
/// sheet sees all of it.
#[derive(Debug)]
pub struct Offer {
    is_worded: bool,
    pub(crate) question: String,
    pub(crate) options: Vec<PromptOption>,
    /// For each of the options.
    pub(crate) parameters: Vec<&'static [Parameter]>,
    unlisted: Vec<(&'static str, &'static [Parameter])>,
}

impl Offer {
    pub(crate) fn new(is_worded: bool) -> Self {
        Self {
            is_worded,
            question: String::new(),
            options: Vec::new(),
            parameters: Vec::new(),
            unlisted: Vec::new(),
        }
    }

    fn worded<S: Into<String>>(&self, words: impl FnOnce() -> S) -> String {
        if self.is_worded {
            words().into()
        } else {
            String::new()
        }
    }

    /// Words its options as another offer does, where that has them too.
    pub(crate) fn take_words_of(&mut self, other: Self) {
        for same in other.options {
            if let Some(option) = self.options.iter_mut().find(|it| it.name == same.name) {
                option.description = same.description;
            }
        }
    }

    /// Puts the question: a sentence, such as `Ironclad is hit.`
    pub fn ask<S: Into<String>>(&mut self, question: impl FnOnce() -> S) {
        self.question = self.worded(question);
    }

    /// Adds an option. `name` is a keyword, such as `stand-firm`.
    pub fn add<S: Into<String>>(&mut self, name: &str, description: impl FnOnce() -> S) {
        self.add_with(name, &[], description);
    }

    /// Adds an option that takes arguments, all of which must have defaults.
    pub fn add_with<S: Into<String>>(
        &mut self,
        name: &str,
        parameters: &'static [Parameter],
        description: impl FnOnce() -> S,
    ) {
        self.options
            .push(option(name, parameters, self.worded(description)));
        self.parameters.push(parameters);
    }

    /// Adds an option whose argument is filled in, as `pick jets`, so that a client which shows
    /// options as buttons leaves no choice to a default. [`Game::answered`](crate::Game::answered)
    /// gets the keyword and the argument apart.
    pub fn add_filled<S: Into<String>>(
        &mut self,
        keyword: &str,
        argument: &str,
        description: impl FnOnce() -> S,
    ) {
        self.add(&line::join([keyword, argument]), description);
    }

    /// Allows an answer that only its arguments can make legal, such as a parry with a weapon that is
    /// on no sheet. It is not announced, and keeps no prompt open. [`Game::answered`](crate::Game::answered)
    /// must check the arguments.
    pub fn allow_with(&mut self, name: &'static str, parameters: &'static [Parameter]) {
        self.unlisted.push((name, parameters));
    }

    /// What [`allow_with`](Self::allow_with) has allowed.
    pub(crate) fn unlisted(&self) -> Vec<PromptOption> {
        let unlisted = self.unlisted.iter();
        unlisted
            .map(|(name, parameters)| option(name, parameters, String::new()))
            .collect()
    }

    /// Whether any option has this keyword.
    pub fn has(&self, wanted: &str) -> bool {
        self.options.iter().any(|option| keyword(option) == wanted)
    }

    /// Whether there is no option yet.
    pub fn is_empty(&self) -> bool {
        self.options.is_empty()
    }
}

fn option(name: &str, parameters: &[Parameter], description: String) -> PromptOption {
    PromptOption {
        name: name.to_owned(),
        description,
        parameters: parameters
            .iter()
            .map(|it| it.placeholder.to_owned())
            .collect(),
        form: None,
    }
}
