//! What a player states and the server cannot check.

use longbox_forgotten_futures::ForgottenFutures;
use longbox_testing::Row::*;
use longbox_testing::{Claimants, Classing};

use crate::TestTable;

const CAST: &str = "
add Janet --side heroes --body 4 --skill marksman:6,linguist:4,athlete:7 --weapon big-handgun,dynamite --bonus 20
add Pal --side heroes --weapon sword
add Lion --side foes --body 9 --weapon bite
add Cub --side foes --weapon claw
";

#[test]
fn all_that_a_player_can_type_is_classed() {
    Classing {
        player: "Janet",
        rows: &[
            Given(CAST),
            Helps(
                "attack Janet Lion",
                "--with disintegrator | --with bite | --modifier 9 | --still | --immobile | --large
                 | --short | --feet 2",
            ),
            Hinders(
                "attack Janet Lion",
                "--modifier -1 | --too-close | --running | --small | --long | --obscured | --dodging
                 | --target-dodging | --feet 100 | --through bulletproof-glass",
            ),
            Checked(
                "attack Janet Lion",
                "--with big-handgun | --with kick | --limited | --minimal | --twice | --bonus 1",
            ),
            Helps("attack Janet Lion --with dynamite", "--sticks 2 | target: Cub"),
            Hinders("attack Janet Lion --with dynamite", "--from-centre 5"),
            Helps("attack Janet Pal --with dynamite", "--from-centre 50"),
            NoClaim(
                "attack",
                "both-barrels single and-kick aim defence defence-bonus result surprise now",
            ),
            Helps(
                "test Janet mind",
                "--against 1 | --against Lion | --against Lion:mind",
            ),
            NoClaim("test", "with bonus defence-bonus untrained hidden"),
            Helps("language Janet Spanish", "--cost 1"),
            NoClaim("language|field", "language field"),
            Given("fight start"),
            Helps("attack Janet Lion", "--modifier 9"),
            Helps("defend Janet", "--with athlete"),
            Checked("defend Janet", "--dodge | --bonus 1"),
            Checked("move Janet", "--run | --sprint | --bonus"),
            NoClaim("act", "deed"),
            NoClaim("reload", "weapon"),
            NoClaim("first-aid|doctor", "wound bonus untrained"),
            NoClaim("improve|learn", "skill difficulty rating trained arrest"),
            NoClaim("character new|character buy", "name side purchase"),
            NoClaim("describe", "key text"),
            NoClaim("project drop", "title"),
            Given("map new 99x99\nplace Janet 10,10\nplace Lion 50,10\nplace Cub 10,15"),
            Checked("move Janet", "--to 20,10 | --toward Lion"),
            Checked("attack Janet", "target: Cub | --at 30,30 --with dynamite"),
            Checked("attack Janet Lion --with dynamite", "target: Cub"),
            Hinders("attack Janet Lion", "--feet 40 | --long | --obscured"),
            Helps("attack Janet Lion", "--feet 15 | --feet 5 --with kick | --too-close"),
            Helps("attack Janet Lion --with dynamite", "--from-centre 5"),
            Given("wall 30,0 30,99"),
            Helps("attack Janet Lion", "--obscured"),
        ],
    }
    .is_whole_and_true::<ForgottenFutures>();
}

#[test]
fn random_claims_never_stick() {
    Claimants {
        script: &format!("{CAST}fight start"),
        flags: &["--modifier 2", "--still --dice 3,3", "--obscured"],
        moves: &["next", "set Janet wounds none", "set Lion wounds none"],
    }
    .never_stick::<ForgottenFutures>(6, 80);
}

#[test]
fn others_declare_while_a_claim_waits_and_it_lapses_with_the_round() {
    let mut table = TestTable::after(&format!("{CAST}setting player-claims ask\nfight start"));
    let (janet, pal) = (table.player("Janet"), table.player("Pal"));
    table
        .try_as(&janet, "attack Janet Lion --modifier 3 --bonus 2")
        .unwrap();
    table.try_as(&janet, "defend Janet --dodge").unwrap();
    table.try_as(&pal, "attack Pal Cub").unwrap();
    table.script("expect Janet bonus 20");

    let mut accepting = table.fork();
    accepting.script("accept\nexpect Janet bonus 18");
    let told = table.run("next").text();
    assert!(told.contains("claim for Janet lapses, since the turn is over."));
    table.script("expect Janet bonus 20\nrefuse --reason NO_SUCH_PROMPT accept");
}
