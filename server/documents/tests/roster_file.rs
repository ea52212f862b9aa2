//! Reading roster files. `tests/rosters/workbooks/make.py` makes the workbooks.
#![allow(clippy::unwrap_used)]

use std::io::{Cursor, Read, Write};

use longbox_documents::roster_file::{MAX_TEXT, Unreadable, read, read_upload};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const MAKES: [&str; 4] = [
    "openpyxl.xlsx",
    "libreoffice.xlsx",
    "libreoffice.ods",
    "libreoffice.xls",
];
const DAMAGED: &str = "it is damaged, or is no spreadsheet";
const SHEET: &str = "xl/worksheets/sheet1.xml";

type Parts = Vec<(String, Vec<u8>)>;

fn fixture(name: &str) -> Vec<u8> {
    let root = env!("CARGO_MANIFEST_DIR");
    std::fs::read(format!("{root}/../../tests/rosters/workbooks/{name}")).unwrap()
}

fn assert_sheet(makes: &[&str], sheet: &str, expected: &str) {
    for make in makes {
        let text = read(&fixture(&format!("cells-{make}")), Some(sheet));
        assert_eq!(text.as_deref(), Ok(expected), "{make}");
    }
}

fn unzipped(file: &[u8]) -> Parts {
    let mut archive = ZipArchive::new(Cursor::new(file)).unwrap();
    let part = |place| {
        let (mut part, mut bytes) = (archive.by_index(place).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        (part.name().unwrap().to_string(), bytes)
    };
    (0..ZipArchive::new(Cursor::new(file)).unwrap().len())
        .map(part)
        .collect()
}

fn zipped(parts: &Parts) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in parts {
        writer.start_file(name, stored).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A fixture with `more` put into one of its parts, in front of `mark`.
fn edited(name: &str, part: &str, mark: &str, more: &str) -> Vec<u8> {
    let mut parts = unzipped(&fixture(name));
    let (_, bytes) = parts.iter_mut().find(|(name, _)| name == part).unwrap();
    let at = str::from_utf8(bytes).unwrap().find(mark).unwrap();
    bytes.splice(at..at, more.bytes());
    zipped(&parts)
}

fn xlsx_with_cell(at: &str) -> Vec<u8> {
    let row = format!(r#"<row><c r="{at}"><v>7</v></c></row>"#);
    edited("hidden-sheet-openpyxl.xlsx", SHEET, "</sheetData>", &row)
}

fn ods_with_block(rows: u32, columns: u32, text: &str) -> Vec<u8> {
    let row = format!(
        r#"<table:table-row table:number-rows-repeated="{rows}">
        <table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p>
        </table:table-cell></table:table-row>"#
    );
    edited("bare-odfpy.ods", "content.xml", "</table:table>", &row)
}

fn too_far(row: u32, column: u32) -> Result<String, Unreadable> {
    Err(format!(
        "in the sheet Sheet, the cell in row {row}, column {column} is too far out: \
         a sheet may have 6000 rows by 500 columns, or 500 by 6000"
    )
    .into())
}

#[test]
fn json_passes_through() {
    for text in [r#"{"characters": [{"Name": "Wren"}]}"#, "[{ cut off"] {
        assert_eq!(read(text.as_bytes(), None).as_deref(), Ok(text));
    }
}

#[test]
fn text_may_be_8_mib() {
    assert_eq!(
        read(&vec![b'a'; 8 << 20], None).map(|it| it.len()),
        Ok(MAX_TEXT)
    );
    assert_eq!(
        read(&vec![b'a'; (8 << 20) + 1], None),
        Err("it has over 8 MiB of text".into())
    );
}

#[test]
fn dates_times_and_percentages_are_as_shown_and_other_numbers_plain() {
    let expected = "date,10/08/1962\nlong date,10 August 1962\ntime,2:30 PM\nduration,36:00\n\
        percent,35%\n\
        fine percent,12.5%\nthousands,12345.5\nmoney,2500\ndays,3\nyes,TRUE\nno,FALSE\n";
    assert_sheet(&MAKES, "Numbers", expected);
}

#[test]
fn half_a_percent_rounds_up() {
    // Not for ods, which holds the text that its maker showed.
    assert_sheet(&["openpyxl.xlsx", "libreoffice.xls"], "Half", "29%\n");
}

#[test]
fn a_date_in_the_readers_own_format_is_year_first_in_either_epoch() {
    let text = read(&fixture("1904-openpyxl.xlsx"), None);
    assert_eq!(text.as_deref(), Ok("1962-08-10,#REF!,-1\n"));
    // xlwt stores the empty string as the value of a formula, which so leaves no cell.
    let text = read(&fixture("1904-xlwt.xls"), None);
    assert_eq!(text.as_deref(), Ok("1962-08-10,#REF!,35%\n"));
}

#[test]
fn a_formula_gives_its_stored_value_or_error() {
    assert_sheet(
        &MAKES[1..],
        "Formulas",
        "sum,0.3\nempty,\nzero,#DIV/0!\nlost,#REF!\n",
    );
}

#[test]
fn a_formula_with_no_stored_value_is_marked() {
    let rows = ["sum", "empty", "zero", "lost"].map(|label| format!("{label},#UNCALCULATED!\n"));
    assert_sheet(&MAKES[..1], "Formulas", &rows.concat());
    let text = read_upload(&fixture("bare-odfpy.ods"), None);
    assert_eq!(text.as_deref(), Ok("1962-08-10,35%,#UNCALCULATED!,Ex,Ex\n"));
}

#[test]
fn a_merged_cell_fills_its_rows_but_not_its_columns() {
    let expected = "Cast,,\nWren,Heroes,\nAda,Heroes,\n\"Ogre & co,  ltd\",Foes,x\n";
    assert_sheet(&MAKES, "Merged", expected);
}

#[test]
fn a_hidden_sheet_is_read_only_by_name() {
    for make in MAKES {
        let file = fixture(&format!("hidden-sheet-{make}"));
        assert_eq!(read(&file, None).as_deref(), Ok("Name,Side\n"), "{make}");
        assert_eq!(
            read(&file, Some("HELPER")).as_deref(),
            Ok("Rank,30\n"),
            "{make}"
        );
    }
}

#[test]
fn only_visible_sheets_with_something_on_them_are_offered() {
    for make in MAKES {
        for wanted in [None, Some("Blank"), Some("Missing")] {
            let names = ["Numbers", "Formulas", "Merged"].map(String::from).into();
            let text = read(&fixture(&format!("cells-{make}")), wanted);
            assert_eq!(text, Err(Unreadable::WhichSheet(names)), "{make}");
        }
    }
}

#[test]
fn either_side_of_a_sheet_may_be_the_long_one() {
    // Column SF is the 500th, and HVT the 6,000th.
    for (corner, rows, columns) in [("SF6000", 6000, 500), ("HVT500", 500, 6000)] {
        let text = read_upload(&xlsx_with_cell(corner), None).unwrap();
        assert_eq!(text.lines().count(), rows);
        assert!(text.lines().all(|line| line.len() >= columns - 1));
        assert_eq!(text.matches(',').count(), rows * (columns - 1));
        assert!(text.ends_with(",7\n"));
    }
    for (at, row, column) in [("A6001", 6001, 1), ("HVU1", 1, 6001), ("SG501", 501, 501)] {
        assert_eq!(read_upload(&xlsx_with_cell(at), None), too_far(row, column));
    }
}

#[test]
fn repeats_and_merges_stop_at_the_limits() {
    let upload = |file: Vec<u8>| read_upload(&file, None);
    assert_eq!(
        upload(ods_with_block(u32::MAX, u32::MAX, "x")),
        too_far(2, 6001)
    );
    assert_eq!(upload(ods_with_block(u32::MAX, 1, "x")), too_far(6001, 1));
    assert_eq!(
        upload(ods_with_block(u32::MAX, u32::MAX, "")),
        upload(fixture("bare-odfpy.ods"))
    );
    assert_eq!(
        upload(ods_with_block(100, 100, &"x".repeat(1000))),
        Err("in the sheet Sheet, it has over 8 MiB of text".into())
    );
    assert_eq!(
        upload(ods_with_block(1, 1, r#"<text:s text:c="4000000000"/>"#)),
        Err("it has over 8 MiB of text".into())
    );
    let merge = r#"<mergeCells><mergeCell ref="A1:A1048576"/></mergeCells>"#;
    assert_eq!(
        upload(edited(
            "hidden-sheet-openpyxl.xlsx",
            SHEET,
            "</worksheet>",
            merge
        )),
        too_far(6001, 1)
    );
}

#[test]
fn an_upload_is_refused_if_it_could_fill_the_memory() {
    let swollen = zipped(&vec![(
        "xl/sharedStrings.xml".into(),
        vec![b' '; 161 << 20],
    )]);
    assert_eq!(
        read_upload(&swollen, None),
        Err("it unpacks to over 160 MiB".into())
    );

    let font = format!(
        r#"<fonts><font><name val="{}"/></font></fonts>"#,
        "x".repeat(100_000)
    );
    let styles = format!(
        "{font}<cellXfs>{}</cellXfs>",
        r#"<xf fontId="1"/>"#.repeat(1000)
    );
    let copied = edited(
        "hidden-sheet-openpyxl.xlsx",
        "xl/styles.xml",
        "</styleSheet>",
        &styles,
    );
    assert_eq!(
        read_upload(&copied, None),
        Err("it has too many styles, names or strings".into())
    );

    assert_eq!(
        read_upload(&fixture("1904-xlwt.xls"), None),
        Err("it is a kind of workbook other than xlsx or ods, or is damaged".into())
    );
}

#[test]
fn one_part_is_not_read_again_for_each_of_many_sheets() {
    let with_twins = |count| {
        let twins = r#"<sheet name="Twin" r:id="rId2"/>"#.repeat(count);
        read_upload(
            &edited(
                "hidden-sheet-openpyxl.xlsx",
                "xl/workbook.xml",
                "</sheets>",
                &twins,
            ),
            None,
        )
    };
    assert_eq!(
        with_twins(100),
        Err(format!("in the sheet Twin, {DAMAGED}").into())
    );
    assert_eq!(with_twins(1000), Err("it has over 1000 sheets".into()));
}

#[test]
fn a_file_that_is_cut_off_is_damaged() {
    for make in MAKES {
        let file = fixture(&format!("cells-{make}"));
        assert_eq!(
            read(&file[..file.len() / 2], None),
            Err(DAMAGED.into()),
            "{make}"
        );
    }
}

#[test]
fn a_file_that_makes_calamine_panic_is_damaged() {
    let mut file = fixture("cells-libreoffice.xls");
    // The record of merged cells: its kind, its 18 bytes and its count of 2.
    let record = [0xE5, 0, 18, 0, 2, 0];
    let at = file.windows(6).position(|bytes| bytes == record).unwrap();
    file[at + 4] = 3;
    assert_eq!(read(&file, Some("Merged")), Err(DAMAGED.into()));
}

#[test]
fn no_mutation_of_a_workbook_panics() {
    for make in MAKES {
        let original = fixture(&format!("cells-{make}"));
        // Changed inside the zip too, since a checksum would stop nearly every other change.
        let parts = original.starts_with(b"PK").then(|| unzipped(&original));
        for seed in 0..250 {
            let mut random = fastrand::Rng::with_seed(seed);
            let file = match parts.clone().filter(|_| seed % 5 > 0) {
                Some(mut parts) => {
                    parts.retain(|(_, bytes)| !bytes.is_empty());
                    let content = parts.iter().position(|(name, _)| name == "content.xml");
                    let place = content.unwrap_or_else(|| random.usize(..parts.len()));
                    mutate(&mut parts[place].1, &mut random);
                    zipped(&parts)
                }
                None => {
                    let mut file = original.clone();
                    (0..4).for_each(|_| mutate(&mut file, &mut random));
                    file
                }
            };
            let sheet = random.choice(["Numbers", "Formulas", "Merged"]);
            let outcome = std::panic::catch_unwind(|| read(&file, sheet));
            assert!(outcome.is_ok(), "{make}, seed {seed}");
        }
    }
}

fn mutate(bytes: &mut [u8], random: &mut fastrand::Rng) {
    for _ in 0..random.usize(1..5) {
        let byte = &mut bytes[random.usize(..bytes.len())];
        *byte = match random.u8(..4) {
            0 => random.u8(..),
            1 => random.digit(10) as u8,
            _ => *byte ^ (1 << random.u8(..7)),
        };
    }
}
