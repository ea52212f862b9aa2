//! A QR code, for a phone to read off the screen.

use anstyle::AnsiColor;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use super::{Page, Text};

/// Draws it black on white whatever the terminal's colours, since not every phone reads a negative.
pub fn qr_code(page: &mut Page, link: &str) {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else {
        return;
    };
    for row in code.render::<Dense1x2>().build().lines() {
        page.unwrapped(&Text::spaces(4).and(AnsiColor::Black.on(AnsiColor::BrightWhite), row));
    }
}
