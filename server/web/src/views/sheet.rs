//! The fields of a sheet or a report.

use longbox_proto::v1::Section;
use maud::{Markup, html};

/// A value longer than this goes under its label.
const SHORT: usize = 18;

/// The working goes under a field that would be longer than this.
const LINE: usize = 26;

pub fn sections(sections: &[Section]) -> Markup {
    html! {
        .sections {
            @for section in sections {
                section {
                    h2 { (section.title) }
                    dl {
                        @for field in &section.fields {
                            div.long[field.value.len() > SHORT] {
                                dt { (field.label) }
                                dd { b { @if field.value.is_empty() { "none" } @else { (field.value) } } }
                                @if !field.working.is_empty() { dd.working.long[field.label.len() + field.working.len() + field.value.len() > LINE] { (field.working) } }
                            }
                        }
                    }
                }
            }
        }
    }
}
