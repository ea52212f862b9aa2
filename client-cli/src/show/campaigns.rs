//! The list of campaigns.

use longbox_proto::v1::Campaign;

use super::{Page, Text, local_time, style};

/// Campaigns, with a star by the one called `current`.
pub fn campaigns(page: &mut Page, campaigns: &[Campaign], current: &str) {
    if campaigns.is_empty() {
        let advice = "No campaigns yet. `longbox campaign new NAME --game GAME` starts one.";
        return page.line(Text::from(advice));
    }
    let rows = campaigns.iter().map(|campaign| {
        let name = if campaign.name.to_lowercase() == current.to_lowercase() {
            Text::new(style::GOOD.bold(), format!("* {}", campaign.name))
        } else {
            Text::spaces(2).plain(&campaign.name)
        };
        if !campaign.fault.is_empty() {
            let fault = Text::from(&campaign.fault);
            return vec![
                name,
                Text::new(style::BAD, "unreadable"),
                Text::from(""),
                fault,
            ];
        }
        vec![
            name,
            Text::from(&campaign.game).and(
                style::FAINT,
                if campaign.retired { " (retired)" } else { "" },
            ),
            Text::from(format!("#{}", campaign.revision)),
            Text::new(style::FAINT, local_time(campaign.update_time.as_ref())),
        ]
    });
    page.grid(0, &Vec::from_iter(rows));
}
