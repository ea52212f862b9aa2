//! A sheet as the values that `get` and `why` name.

use longbox_proto::v1;

use crate::{Refusal, names};

/// How much of a sheet is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// The tracks, the conditions and the [charted](crate::GameViews::charted) fields, which are quick to
    /// work out.
    Outline,
    /// All of it.
    Whole,
}

/// Every key on a sheet, with its value. Of two with one key, the first counts.
pub fn field_values(sheet: v1::Sheet) -> Vec<(String, String)> {
    let mut values = Vec::new();
    let figure = sheet.figure.unwrap_or_default();
    for track in figure.tracks {
        let maximum = (format!("max-{}", track.key), track.maximum.to_string());
        values.extend([(track.key, track.current.to_string()), maximum]);
    }
    let conditions = Vec::from_iter(figure.conditions.into_iter().map(|found| found.name));
    values.push(("conditions".to_owned(), conditions.join(", ")));
    values.push(("name".to_owned(), figure.name));
    values.push(("side".to_owned(), figure.side));
    let fields = sheet
        .sections
        .into_iter()
        .flat_map(|section| section.fields);
    values.extend(fields.map(|found| (found.key, found.value)));
    values
}

/// The key that someone means by `field`, and its value. A field that the viewer may not see is not
/// on their sheet, and is refused just as one that does not exist.
pub fn find_field(sheet: &v1::Sheet, field: &str) -> Result<(String, String), Refusal> {
    let mut values = field_values(sheet.clone());
    // Most callers give the very key, and need not wait for every other to be compared loosely.
    if let Some(place) = values.iter().position(|(key, _)| key == field) {
        return Ok(values.swap_remove(place));
    }
    let by_key = values.iter().map(|found| (&found.0, found));
    let found = names::choose("field", field, by_key).map_err(|unknown| {
        let name = sheet.figure.as_ref().map_or("", |figure| &figure.name);
        let message = format!("{name}'s sheet shows you no field {}.", names::shown(field));
        Refusal { message, ..unknown }
    });
    found.cloned()
}

/// What `get` prints for a field of a sheet.
pub fn field_value(sheet: &v1::Sheet, field: &str) -> Result<String, Refusal> {
    Ok(find_field(sheet, field)?.1)
}
