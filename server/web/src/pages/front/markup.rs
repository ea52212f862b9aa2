//! The front page's markup.

use longbox_campaign::Library;
use longbox_proto::v1::{Campaign, InboxItem};
use longbox_rules::names::{self, MAX_NAME};
use maud::{Markup, html};

use crate::table::Seated;
use crate::table::address::{ADMIN_SEAT, Address, table_path};
use crate::views::menu::sign_out;
use crate::views::{frame, inbox, manual};
use crate::words::{parted, plain, size};

/// The most waits that are shown for one seat.
const MAX_WAITS: usize = 5;

/// A campaign or a seat, with its inbox.
pub type Awaited<T> = (T, Vec<InboxItem>);

pub fn for_anyone(demos: &[String], seated_at: &[String]) -> Markup {
    frame::card(html! {
        (own_seats(seated_at))
        @if !demos.is_empty() {
            section.panel {
                h2 { "The demos" }
                ul.tables { @for name in demos { li { (way_in(name)) } } }
                (sign_out("/session/end"))
            }
        }
        (sign_in())
        p.faint { "Running the game? Open the link that the server prints when it starts, or paste the admin’s token above." }
        (guides())
    })
}

pub fn for_admin(
    library: &Library,
    campaigns: &[Awaited<Campaign>],
    seated_at: &[String],
) -> Markup {
    frame::card(html! {
        .panels #admin {
            .stack {
                @if !campaigns.is_empty() {
                    section.panel #campaigns {
                        h2 { "Campaigns" }
                        ul.tables { @for (place, campaign) in campaigns.iter().enumerate() { (listed(library, campaign, place)) } }
                    }
                }
                (making(library, campaigns.is_empty()))
                (guides())
            }
            .stack {
                (own_seats(seated_at))
                (importing(library))
                @if !campaigns.is_empty() { (backing_up(library)) }
                (sign_in())
                .buttons { span.faint { "You are this server’s admin." } (sign_out("/session/end")) }
            }
        }
    })
}

/// Those held at one table.
pub fn seats(library: &Library, held: &[Awaited<Seated>]) -> Markup {
    html! {
        @for (Seated { summary, address, .. }, waits) in held {
            @let listing = summary.seat.clone().unwrap_or_default();
            p {
                a href=(address.link("")) { bdi { (summary.name) } ", as " bdi { (listing.seat.unwrap_or_default().name) } }
                small { (parted([game_of(library, summary), &listing.description])) } " " (retired(summary))
            }
            (inbox::draw(waits, MAX_WAITS, address))
        }
    }
}

fn own_seats(seated_at: &[String]) -> Markup {
    html! {
        @if !seated_at.is_empty() {
            section.panel #seats {
                h2 { "Your tables" }
                .tables { @for name in seated_at { div data-load={ (table_path(name)) "/held" } {} } }
            }
        }
    }
}

fn guides() -> Markup {
    html! {
        p {
            "New to longbox? There is " (manual::link("tutorial", "a tutorial for referees")) ", "
            (manual::link("player-guide", "a guide for players")) " and " a href="/help" { "the manual" } "."
        }
    }
}

fn sign_in() -> Markup {
    html! {
        section.panel {
            h2 { "Join a table" }
            form #sign-in data-session method="post" action="/session/seat" {
                label for="token" { "Open the link in your invitation, or paste it here" }
                input #token name="token" type="password" autocomplete="off" required;
                button { "Take a seat" }
            }
            #reply role="alert" {}
            noscript { p.refusal { "The table needs JavaScript." } }
        }
    }
}

fn way_in(campaign: &str) -> Markup {
    html! { a href=(Address::new(campaign, ADMIN_SEAT).link("")) { bdi { (campaign) } } }
}

fn game_of<'a>(library: &'a Library, campaign: &Campaign) -> &'a str {
    let game = library.games().find(|game| game.id == campaign.game);
    game.map_or("", |game| game.title)
}

fn retired(campaign: &Campaign) -> Markup {
    html! { @if campaign.retired { span.badge { "retired" } } }
}

fn listed(library: &Library, (campaign, waits): &Awaited<Campaign>, place: usize) -> Markup {
    let name = &campaign.name;
    html! {
        li data-campaign=(name) {
            @if campaign.fault.is_empty() {
                (way_in(name))
                small { (game_of(library, campaign)) } " " (retired(campaign))
                (inbox::draw(waits, MAX_WAITS, &Address::new(name, ADMIN_SEAT)))
                details {
                    summary { @if campaign.retired { "Fork or reopen" } @else { "Fork or retire" } span.unseen { " " (name) } }
                    (forking(campaign, place))
                    (retiring(campaign))
                }
            } @else {
                b { bdi { (name) } } " " span.badge { "cannot be read" }
                p.faint { (plain(&campaign.fault)) }
            }
        }
    }
}

fn name_field(id: &str, label: &str) -> Markup {
    html! {
        .field data-field="campaign" {
            label for=(id) { (label) }
            input #(id) name="campaign" required maxlength=(MAX_NAME) autocomplete="off";
        }
    }
}

fn making(library: &Library, is_first: bool) -> Markup {
    html! {
        section.panel {
            h2 { @if is_first { "Start your first campaign" } @else { "Start a campaign" } }
            @if is_first { p { "Name it and choose its game. Next you invite your players, who need only a browser." } }
            form.stack #make data-post="/campaigns" {
                (name_field("make-name", "Campaign’s name"))
                fieldset.field.choices {
                    legend { "Game" }
                    @for game in library.games() { label { input type="radio" name="game" value=(game.id) required; (game.title) } }
                }
                .buttons { button.primary { "Make the campaign" } }
                div data-answer role="status" {}
            }
        }
    }
}

fn forking(campaign: &Campaign, place: usize) -> Markup {
    let through = format!("fork-through-{place}");
    html! {
        form.stack data-post="/campaigns/fork" {
            p.faint { "A fork is a copy that goes its own way, with no players yet. This campaign stays as it is." }
            input type="hidden" name="from" value=(campaign.name);
            .fields {
                (name_field(&format!("fork-name-{place}"), "Fork’s name"))
                .field data-field="through" {
                    label for=(through) { "Up to entry number" }
                    input #(through) name="through" type="number" min="1" placeholder="the latest";
                }
            }
            .buttons { button { "Fork it" } }
            div data-answer role="status" {}
        }
    }
}

fn retiring(campaign: &Campaign) -> Markup {
    html! {
        form.stack data-post="/campaigns/retire" {
            p.faint { "A retired campaign can be read, and not played until it is reopened. Nothing is lost." }
            input type="hidden" name="campaign" value=(campaign.name);
            input type="hidden" name="reopen" value=(campaign.retired);
            .buttons { button { @if campaign.retired { "Reopen it" } @else { "Retire it" } } }
            div data-answer role="status" {}
        }
    }
}

fn importing(library: &Library) -> Markup {
    let most = library.limits().archive_bytes;
    html! {
        section.panel {
            h2 { "Bring a campaign in" }
            form.stack #import data-post="/campaigns/import" data-most=(most) {
                .field data-field="archive" {
                    label for="archive" { "Archive" }
                    input.drop #archive type="file" required aria-describedby="archive-note";
                    small #archive-note { "A referee’s export of a campaign, of at most " (size(most)) ". It is checked before anything is kept." }
                }
                (name_field("import-name", "Name for it here"))
                .buttons { button { "Import it" } }
                div data-answer role="status" {}
            }
        }
    }
}

fn backing_up(library: &Library) -> Markup {
    let damaged = library.damaged_in_last_backup();
    html! {
        section.panel {
            h2 { "Backup" }
            p { "One file with every campaign, its pictures and its seats. It holds every secret, so keep it to yourself." }
            @if damaged > 0 {
                p.refusal {
                    strong { "The last backup found " (names::counted(damaged, "damaged campaign")) ", and holds only what could be read." }
                    " Keep your earlier backups."
                }
            }
            .buttons { a.button #backup href="/backup" { "Download a backup" } }
        }
    }
}
