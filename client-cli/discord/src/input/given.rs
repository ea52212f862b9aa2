//! A slash command, as someone filled it in.

use twilight_model::application::interaction::application_command::{
    CommandData, CommandDataOption, CommandOptionValue,
};

use crate::slash::Filled;

#[derive(Debug, Default)]
pub struct Given {
    /// With its subcommand, as in `fight start`.
    pub name: String,
    pub filled: Filled,
    /// The option that is being typed, if this asks for suggestions.
    pub focused: String,
}

impl Given {
    pub fn read(data: &CommandData) -> Self {
        let mut given = Self {
            name: data.name.clone(),
            ..Self::default()
        };
        given.fill(&data.options);
        given
    }

    fn fill(&mut self, options: &[CommandDataOption]) {
        for CommandDataOption { name, value } in options {
            let value = match value {
                CommandOptionValue::SubCommand(options) => {
                    self.name = format!("{} {name}", self.name);
                    return self.fill(options);
                }
                CommandOptionValue::Focused(text, _) => {
                    self.focused.clone_from(name);
                    text.clone()
                }
                CommandOptionValue::String(text) => text.clone(),
                CommandOptionValue::Boolean(switch) => switch.to_string(),
                CommandOptionValue::User(user) => user.to_string(),
                _ => continue,
            };
            self.filled.insert(name.clone(), value);
        }
    }

    /// Empty if it was left out.
    pub fn get(&self, option: &str) -> &str {
        self.filled.get(option).map_or("", String::as_str)
    }
}
