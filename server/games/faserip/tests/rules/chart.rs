//! Every cell of the colour chart and of the opposed-roll table.

use longbox_rules::{AnyTable, Viewer};

use crate::TestTable;

/// Each rank, an abbreviation, its number, and its lowest Green, Yellow and Red.
const RANKS: [(&str, &str, u32, [u32; 3]); 17] = [
    ("Shift 0", "sh0", 0, [66, 95, 100]),
    ("Feeble", "fe", 2, [61, 91, 100]),
    ("Poor", "pr", 4, [56, 86, 100]),
    ("Typical", "ty", 6, [51, 81, 98]),
    ("Good", "gd", 10, [46, 76, 98]),
    ("Excellent", "ex", 20, [41, 71, 95]),
    ("Remarkable", "rm", 30, [36, 66, 95]),
    ("Incredible", "in", 40, [31, 61, 91]),
    ("Amazing", "am", 50, [26, 56, 91]),
    ("Monstrous", "mn", 75, [21, 51, 86]),
    ("Unearthly", "un", 100, [16, 46, 86]),
    ("Shift X", "shx", 150, [11, 41, 81]),
    ("Shift Y", "shy", 300, [7, 41, 81]),
    ("Shift Z", "shz", 500, [4, 36, 76]),
    ("Class 1000", "cl1000", 1000, [2, 36, 76]),
    ("Class 3000", "cl3000", 3000, [2, 31, 71]),
    ("Class 5000", "cl5000", 5000, [2, 26, 66]),
];

/// FA-RANK-01, FA-FEAT-01, FA-R01
#[test]
fn every_roll_on_every_rank_has_its_colour() {
    let mut table = TestTable::after("add Ace");
    for (rank, _, _, [green, yellow, red]) in RANKS {
        for face in 1..=100 {
            let bands = [
                (red, "red"),
                (yellow, "yellow"),
                (green, "green"),
                (6, "white"),
                (1, "blue"),
            ];
            let expected = bands.iter().find(|(from, _)| face >= *from).unwrap().1;
            assert_eq!(
                table
                    .run(&format!("feat Ace \"{rank}\" --dice {face}"))
                    .outcome,
                expected,
                "{face} on {rank}"
            );
        }
    }
    table.run("setting blue 0");
    assert_eq!(table.run("feat Ace good --dice 1").outcome, "white");
}

/// FA-RANK-01, FA-RANK-02, FA-RANK-06, FA-R24
#[test]
fn a_rank_is_a_word_an_abbreviation_or_a_number() {
    let mut table = TestTable::after("add Ace");
    for (rank, short, number, _) in RANKS {
        for typed in [
            rank.to_uppercase(),
            rank.replace(' ', "-"),
            short.to_owned(),
            number.to_string(),
            format!("{short}({number})"),
        ] {
            table.script(&format!("set Ace strength \"{typed}\"\nexpect Ace strength \"{rank}\"\nexpect Ace max-health {}", 18 + number));
        }
    }
    table.script("set Ace strength 200\nsetting shift-y 200\nexpect Ace max-health 218\nset Ace reasoning rm+1cs\nexpect Ace reason Incredible");
    for bad in ["remarkble", "35", "rm(40)", "()", "rm+cs"] {
        let refusal = table.refusal(&format!("set Ace strength {bad}"));
        assert!(
            refusal.hint.contains("class-5000") || refusal.hint.contains("+2cs"),
            "{refusal}"
        );
    }
    assert!(
        table
            .refusal("add Bad --armour worn:good:pointy")
            .hint
            .contains("edged")
    );
    table.script("refuse --reason BAD_USAGE add Bad --ranks ex,gd");
    table.script("refuse --reason BAD_VALUE add Bad --power grapple:good");
}

/// FA-RANK-04, FA-FEAT-02, FA-FEAT-03, FA-R10
#[test]
fn shifts_add_up_and_stop_at_the_ends() {
    for (flags, told) in [
        (
            "--shift +2cs --dice 41",
            "Reason Typical, shift +2CS → Excellent: 41 Green; half effect",
        ),
        (
            "--shift -9cs,+9cs --dice 81",
            "Reason Typical: 81 Yellow; full effect",
        ),
        (
            "--shift -9CS --dice 66",
            "Reason Typical, shift -9CS → Shift 0: 66 Green; half effect",
        ),
        (
            "--shift 20 --dice 66",
            "Reason Typical, shift +20CS → Class 5000: 66 Red; full effect",
        ),
        ("--dice 50", "Reason Typical: 50 White; fails"),
        ("--dice 5", "Reason Typical: 5 Blue, a botch; fails"),
    ] {
        let text = TestTable::after("add Ace")
            .run(&format!("feat Ace reason {flags}"))
            .text();
        assert_eq!(text, format!("Ace rolls Reason\nfeat: {told}"));
    }
}

/// FA-FEAT-09
#[test]
fn each_ability_is_rolled_on_its_own_rank() {
    let mut table = TestTable::after(
        "add Ace --fighting pr --agility gd --strength ex --endurance rm --reason in --intuition am --psyche mn",
    );
    // The lowest Green of each of those ranks.
    for (ability, green) in [
        ("agility", 46),
        ("strength", 41),
        ("endurance", 36),
        ("reason", 31),
        ("intuition", 26),
        ("psyche", 21),
    ] {
        let colours = [green - 1, green].map(|face| {
            table
                .run(&format!("feat Ace {ability} --dice {face}"))
                .outcome
        });
        assert_eq!(colours, ["white", "green"], "{ability}");
    }
}

/// FA-RANK-08
#[test]
fn the_sheet_says_what_great_endurance_brings() {
    for (rank, in_space, sleepless) in [
        ("am", false, false),
        ("mn", true, false),
        ("un", true, true),
    ] {
        let table = TestTable::after(&format!("add Ace --endurance {rank}"));
        let sheet = format!("{:?}", table.state.sheet(&Viewer::admin(), "Ace"));
        assert_eq!(sheet.contains("survives in space"), in_space, "{rank}");
        assert_eq!(sheet.contains("little sleep"), sleepless, "{rank}");
    }
}

const DUEL: &str = "add Ace --strength incredible\nadd Foe --endurance class-1000\n";

/// What an attack takes off Foe, whose Fighting is Typical as Ace's is. Every bonus die shows 1.
fn damage(script: &str, attack: u32, defence: Option<u32>) -> i32 {
    let mut table = TestTable::seeded(0);
    table.script(script);
    let line = match defence {
        Some(face) => format!("attack Ace Foe --respond fighting --dice {attack},{face}"),
        None => format!("attack Ace Foe --respond take --dice {attack}"),
    };
    let lines = [",1,1,1,1,1", ",1,1,1", ""].map(|bonus| format!("{line}{bonus}"));
    let line = lines
        .iter()
        .find(|line| table.would_accept(line).is_ok())
        .unwrap();
    table.run(line);
    1018 - table.run("get Foe health").outcome.parse::<i32>().unwrap()
}

/// FA-FEAT-04, FA-DMG-01, FA-DMG-02, FA-R02, FA-R03, FA-R04, FA-R05
#[test]
fn every_cell_of_the_opposed_table() {
    // No defence; then Blue, White, Green, Yellow and Red, each a little under the attack of that colour; then 100.
    let defences = [
        None,
        Some(2),
        Some(20),
        Some(60),
        Some(85),
        Some(98),
        Some(100),
    ];
    for (attack, row) in [
        (3, [0, 0, 0, 0, 0, 0, 0]),
        (21, [0, 10, 10, 0, 0, 0, 0]),
        (61, [20, 20, 20, 20, 0, 0, 0]),
        (86, [40, 40, 40, 40, 40, 0, 0]),
        (99, [43, 43, 43, 43, 43, 0, 0]),
        (100, [45, 45, 45, 45, 45, 45, 0]),
    ] {
        assert_eq!(
            defences.map(|defence| damage(DUEL, attack, defence)),
            row,
            "{attack}"
        );
    }
    for face in [21, 61, 86] {
        assert_eq!(
            [face, face + 1].map(|defence| damage(DUEL, face, Some(defence))),
            [0, 0]
        );
    }
    // The better colour wins whatever the numbers: a 41 is Green for Excellent.
    assert_eq!(
        damage(&format!("{DUEL}set Ace fighting ex"), 41, Some(50)),
        20
    );
    assert_eq!(
        damage(&format!("{DUEL}setting higher-red-wins on"), 99, Some(98)),
        43
    );
    assert_eq!(
        damage(&format!("{DUEL}setting white-misses on"), 21, Some(2)),
        0
    );
    // FA-R07
    assert_eq!(
        damage(&format!("{DUEL}set Ace strength mn"), 21, Some(2)),
        18
    );
}

/// FA-DMG-03, FA-R05
#[test]
fn a_hundred_adds_five_d10_in_place_of_three_d6() {
    // Foe starts at 1018. Incredible is 40, so the Critical does 40 + 40 and the Red 40 + 15.
    TestTable::after(DUEL).script(
        "orders Foe take
         refuse --reason IMPOSSIBLE_FACE attack Ace Foe --dice 100,11,1,1,1,1
         refuse --reason LEFTOVER_DICE attack Ace Foe --dice 100,1,1,1,1,1,1
         attack Ace Foe --dice 100,10,9,8,7,6
         expect Foe health 938
         refuse --reason IMPOSSIBLE_FACE attack Ace Foe --dice 99,7,1,1
         refuse --reason LEFTOVER_DICE attack Ace Foe --dice 99,1,1,1,1
         attack Ace Foe --dice 99,6,5,4
         expect Foe health 883",
    );
}

/// FA-FEAT-04, FA-R04
#[test]
fn white_never_wins_a_contest() {
    for (dice, outcome) in [
        ("50,2", "failure"),
        ("52,51", "success"),
        ("52,52", "failure"),
    ] {
        assert_eq!(
            TestTable::after(DUEL)
                .run(&format!("feat Ace psyche --against Foe --dice {dice}"))
                .outcome,
            outcome
        );
    }
}
