//! The plain lists: options, conditions, settings and the inbox.

use std::time::SystemTime;

use longbox_proto::v1::{Condition, InboxItem, PromptOption, Setting};
use longbox_proto::waits;

use super::{Page, Text, style};

/// The answers that a prompt takes.
pub fn prompt_options(page: &mut Page, indent: usize, options: &[PromptOption]) {
    let rows = options.iter().map(|option| {
        let parameters =
            (option.parameters.iter()).map(|name| Text::new(style::FAINT, format!("[{name}]")));
        let name = Text::new(style::LABEL, &option.name);
        vec![
            Text::join([name].into_iter().chain(parameters), " "),
            Text::from(&option.description),
        ]
    });
    page.grid(indent, &Vec::from_iter(rows));
}

/// What waits on a seat, with each prompt's answers.
pub fn inbox(page: &mut Page, items: &[InboxItem]) {
    if items.is_empty() {
        return page.line(Text::from(waits::NOTHING_WAITS));
    }
    let now = SystemTime::now();
    for item in items {
        let id = (item.prompt.as_ref()).map(|prompt| format!("prompt {}, ", prompt.id));
        let more = format!(
            " ({}{})",
            id.unwrap_or_default(),
            waits::circumstances(item, now)
        );
        page.line(Text::new(style::WAITING, &item.text).and(style::FAINT, more));
        if let Some(prompt) = &item.prompt {
            prompt_options(page, 2, &prompt.options);
        }
    }
}

/// Conditions or effects, with what each does.
pub fn conditions(page: &mut Page, conditions: &[Condition]) {
    let rows = (conditions.iter()).map(|found| {
        vec![
            Text::new(style::NOTABLE, &found.name),
            Text::from(&found.detail),
        ]
    });
    page.grid(2, &Vec::from_iter(rows));
}

/// The campaign's options. Those that have been changed stand out.
pub fn settings(page: &mut Page, settings: &[Setting]) {
    let rows = settings.iter().map(|setting| {
        let changed = setting.value != setting.default_value;
        let takes = format!(" ({}; default {})", setting.takes, setting.default_value);
        vec![
            Text::new(style::LABEL, &setting.key),
            Text::new(
                if changed {
                    style::NOTABLE.bold()
                } else {
                    style::STRONG
                },
                &setting.value,
            ),
            Text::from(&setting.description).and(style::FAINT, takes),
        ]
    });
    page.grid(0, &Vec::from_iter(rows));
}
