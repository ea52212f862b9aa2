//! Seeded campaigns in which everyone picks at random from what they are offered.

use crate::TestTable;

const CAST: &str = "
setting ammunition on
setting hit-locations on
add Ann --skill marksman:6,first-aid:5,doctor:4 --weapon mauser,le-mat-shotgun,dynamite --bonus 30
add Bob --body 5 --skill martial-arts:6 --weapon nunchuks,gatling --armour kelly-plate --bonus 9
add Cy --body 9 --weapon bite,shuriken --boxes F,F,I,I,I,C
research Ann Paint --with mind --difficulty 3 --final 6 --every \"1d6 days\"
";
const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];
const REFEREE: [&str; 9] = [
    "next",
    "next",
    "fight start",
    "fight end",
    "wait 9 days",
    "worsen",
    "hazard Bob coal-gas",
    "rescue Bob",
    "adventure end",
];

#[test]
fn every_offered_line_is_accepted() {
    for seed in 0..12 {
        println!("seed {seed}");
        let mut table = TestTable::seeded(seed);
        table.script(CAST);
        for _ in 0..80 {
            let name = NAMES[table.pick(NAMES.len())];
            let mut lines = table.offered(name);
            for line in &lines {
                assert_eq!(table.would_accept(line), Ok(()), "{line}");
            }
            if lines.is_empty() || table.pick(3) == 0 {
                lines = REFEREE.map(str::to_owned).to_vec();
                lines.extend([
                    format!("set {name} dead no"),
                    format!("set {name} wounds none"),
                ]);
            }
            let line = &lines[table.pick(lines.len())];
            // The table checks that no refusal follows a roll.
            let _ = table.try_as(&longbox_rules::Viewer::admin(), line);
        }
    }
}
