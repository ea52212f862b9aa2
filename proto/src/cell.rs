//! Keeps a cell as text in a spreadsheet, which would take `=Max` for a formula.

fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches('\'')
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// The cell that shows as `text`: with an apostrophe before it, if it needs one.
pub fn guard(text: &str) -> String {
    if looks_like_a_formula(text) && text.parse::<i64>().is_err() {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// The text that [`guard`] was given.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| looks_like_a_formula(text))
        .unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guard_comes_off_again() {
        for (text, cell) in [
            ("=Max", "'=Max"),
            ("'=Max", "''=Max"),
            ("'Tis", "'Tis"),
            ("-3", "-3"),
            ("-x", "'-x"),
        ] {
            assert_eq!(guard(text), cell);
            assert_eq!(unguard(cell), text);
        }
    }
}
