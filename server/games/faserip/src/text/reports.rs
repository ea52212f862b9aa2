//! The chart and the materials, as pages.

use longbox_rules::{Report, names};

use crate::Faserip;
use crate::model::{materials, ranks};

pub const RANKS: Report<Faserip> = Report {
    name: "ranks",
    write: |table, _, _, page| {
        for row in &ranks::CHART {
            let (number, [green, yellow, red]) = (ranks::number(table, row.rank), row.from);
            let value = format!("{number}: Green {green}, Yellow {yellow}, Red {red}");
            page.derived(&names::key(row.name), row.name, value, row.abbreviation());
        }
        Ok("Ranks".to_owned())
    },
};

pub const MATERIALS: Report<Faserip> = Report {
    name: "materials",
    write: |_, _, _, page| {
        for (rank, materials) in materials::ALL {
            let name = ranks::name(rank);
            page.field(&names::key(name), name, materials.join(", "));
        }
        Ok("Materials".to_owned())
    },
};
