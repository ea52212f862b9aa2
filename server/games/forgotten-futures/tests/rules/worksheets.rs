//! The screens for making a character, for the time between adventures, and for a sheet.

use longbox_rules::{CharacterId, Purpose, Reason, Viewer};

use crate::TestTable;

const FRED: CharacterId = CharacterId(1);

/// FF-GEN-01 to FF-GEN-03, FF-GEN-06: 4 costs 5 points and 6 costs 10, and Marksman starts from MIND.
#[test]
fn the_costs_are_in_view_and_finishing_says_what_is_unspent() {
    let (mut table, making) = (TestTable::seeded(0), Purpose::Making(FRED));
    let newcomer = Viewer {
        seat: 9,
        ..Viewer::default()
    };
    let spy = table.refusal_as(&newcomer, "character new Spy --side martians");
    assert_eq!(spy.reason, Reason::NotAllowed);
    table.take(&newcomer, Purpose::Starting, "Begin a character", &["Fred"]);
    let fred = table.player("Fred");
    table.check_worksheets(&fred);
    assert!(!table.steps(&fred, making).contains(&"BODY: 7".to_owned()));
    assert!(
        table
            .steps(&Viewer::admin(), making)
            .contains(&"BODY: 7".to_owned())
    );
    for label in ["BODY: 6", "MIND: 4", "Marksman: 7"] {
        table.take(&fred, making, label, &[]);
    }
    let page = table.worksheet(&fred, making);
    for said in [
        "3 of 21 points left",
        "[3 | 3 points]",
        "Marksman: 7",
        "3 points unspent, for 6 bonus points",
    ] {
        assert!(page.contains(said), "{said} in {page}");
    }
    let offered = table.steps(&fred, making);
    assert!(offered.contains(&"SOUL: 3".to_owned()) && !offered.contains(&"SOUL: 4".to_owned()));
    table.take(&fred, making, "Finish Fred", &[]);
    table.script("expect Fred bonus 6");
}

#[test]
fn whatever_is_offered_is_accepted_and_is_in_words() {
    let mut table = TestTable::after(
        "add Fred --side adventurers --skill linguist:4 --skill first-aid:5 --weapon sword --armour chain-mail
         add Lion --body 8 --hidden
         award Fred 20
         wound Fred F
         practise Fred Spanish --difficulty 8 --every \"1 week\"",
    );
    for line in ["character new Janet", "fight start"] {
        table.run(line);
        table.check_worksheets(&table.player("Fred"));
        table.check_worksheets(&Viewer::admin());
    }
    assert!(
        !table
            .worksheet(&table.player("Fred"), Purpose::Downtime)
            .contains("Lion")
    );
}

/// FF-FIGHT-01
#[test]
fn foes_come_first_and_a_wrong_target_can_be_taken_back() {
    let mut table = TestTable::after(
        "add Fred --side adventurers\nadd Porter\nadd Lion --side beasts\nfight start",
    );
    assert!(table.offered("Fred")[0].starts_with("attack Fred Lion"));
    table.run("attack Fred Porter");
    assert!(table.offered("Fred").contains(&"pass Fred".to_owned()));
    table.run("pass Fred");
    let again = table.offered("Fred").remove(0);
    assert!(again.starts_with("attack Fred Lion"), "{again}");
    table.run(&again);
    let round = table.run("next").text();
    assert!(
        round.contains("Lion") && !round.contains("Porter"),
        "{round}"
    );
}
