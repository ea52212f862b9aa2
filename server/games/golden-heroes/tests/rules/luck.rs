//! Probability Manipulation, whose results are told and change no sheet.

use longbox_rules::Reason;

use crate::TestTable;

const CAST: &str = "
add Hex --side heroes --ego 12 --strength 9 --dexterity 12 --vigour 12 --htc 42 --htk 40 --power probability:ipp-jam-gun=1 --power probability-luck:factor=2
";

/// GH-POW-probability
#[test]
fn the_chance_is_ego_times_ten_less_area_degree_and_control() {
    for (arguments, percentage) in [
        ("size=0", 108),
        ("size=1 degree=remote", 72),
        ("size=1 degree=remote refinement=jam-gun", 84),
        ("size=3 harder=2", 48),
        ("size=8 degree=remote control=yes", 24),
        ("size=4 degree=freakish", 12),
        ("size=9", 48),
        ("size=2 degree=impossible", 12),
    ] {
        let text = TestTable::after(CAST)
            .run(&format!("use Hex alter-odds {arguments} --dice 48"))
            .text();
        let verdict = if percentage >= 48 { "lucky" } else { "no luck" };
        assert!(
            text.ends_with(&format!("48, needs {percentage} or less: {verdict}")),
            "{text}"
        );
    }
    TestTable::after(CAST).script(
        "refuse --rule GH-POW-probability use Hex alter-odds size=9 degree=freakish
         refuse --rule GH-POW-probability use Hex alter-odds refinement=cards
         fight start --dice 10,1
         use Hex alter-odds
         expect Hex frames-left 2",
    );
}

/// GH-POW-probability-luck
#[test]
fn a_secret_luck_roll_reaches_no_player() {
    let mut table = TestTable::after(CAST);
    let player = table.player("Hex");
    let secret = table.run("luck Hex --secret --dice 24");
    assert_eq!(secret.outcome, "success");
    assert_eq!(secret.events_for(&player), []);
    let open = table.run("luck Hex --dice 25").text_for(&player);
    assert!(open.ends_with("25, needs 24 or less: no luck"), "{open}");
    assert_eq!(
        table.refusal_as(&player, "luck Hex").reason,
        Reason::NotAllowed
    );
}
