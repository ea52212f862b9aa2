//! What a player states and the server cannot check.

use longbox_golden_heroes::GoldenHeroes;
use longbox_testing::Row::*;
use longbox_testing::{Claimants, Classing};

use crate::OPENING;

const CAST: &str = "
add Hero --side heroes --ego 12 --strength 60 --dexterity 18 --vigour 14 --htc 200 --htk 200 --weapon sword --power flight
add Brute --side villains --ego 9 --strength 40 --dexterity 10 --vigour 15 --htc 200 --htk 200
add Thug --side villains --template thug --count 2
object add safe
";

#[test]
fn all_that_a_player_can_type_is_classed() {
    const IN_A_HOLD: &str = "--behind | --above | --unaware | --surprise | --modifier 1 | --dc 12
        | --unresisting";
    Classing {
        player: "Hero",
        rows: &[
            Given(CAST),
            Helps(
                "attack Hero Brute",
                "--with bazooka | --with table | --behind | --above | --unaware | --restrained
                 | --past-shield | --surprise | --modifier 9 | --major | --charge
                 | --charge-blow --with fist | --also Thug1 --with bazooka",
            ),
            Hinders(
                "attack Hero Brute",
                "--obscured | --cover 3 | --range 1 | --modifier -1",
            ),
            Checked(
                "attack Hero Brute",
                "--with sword | --with foot | --with safe | --hold-back 1 | --bonus-htk 1",
            ),
            NoClaim(
                "attack",
                "htc-dice htk-dice second-htc-dice second-htk-dice precision into gap no-push-back",
            ),
            // The map says whom these catch.
            NoClaim("attack", "at pattern"),
            Helps("grab Hero Brute", IN_A_HOLD),
            Helps("grapple Hero Brute", IN_A_HOLD),
            Helps("grapple Hero Brute", "--with whip"),
            Hinders(
                "grab Hero Brute",
                "--obscured | --cover 3 | --range 1 | --dc 3",
            ),
            Hinders("grapple Hero Brute", "--obscured | --cover 3 | --range 1"),
            Checked("grab Hero Brute", "--with fist"),
            NoClaim("grapple|hold", "real bonus-htk hold-back topple disarm"),
            NoClaim("grab|grapple", "precision"),
            NoClaim("struggle", "resist"),
            Helps("hoist Hero Brute", "--unresisting"),
            Helps("fling Hero Brute", "--unresisting"),
            Helps("smash Hero", "object: door | object: wall:1"),
            Helps("smash Hero safe", "--with bazooka | --modifier 2"),
            NoClaim("smash", "part htc-dice htk-dice"),
            Helps("lift Hero", "object: table"),
            Checked("lift Hero", "object: safe"),
            Helps("push Hero", "object: table | --rolls safe"),
            Helps("drive Hero", "vehicle: sports-car"),
            NoClaim("drive", "speed frames"),
            Helps("move Hero --by flight", "--straight"),
            NoClaim("move|act|costume", "frames by what state to toward"),
            Helps("costume Hero off", "--dc 7"),
            NoClaim("coup", "hours"),
            NoClaim("pass", "side"),
            NoClaim("ready|switch|drop", "weapon power position effect"),
            Given("setting resources on"),
            Helps("buy Hero a hat", "--level 1 | --area clothes --level 1"),
            Helps("hire Hero a shed", "--level 1"),
            NoClaim("buy|hire", "what dup"),
            NoClaim("allocate", "dups to note raise forfeited"),
            NoClaim("bounty|sway", "quit drop population"),
            NoClaim("project propose|project drop", "project aim"),
            // The referee approves the whole hero.
            NoClaim("hero new", "name side rolls hidden benched"),
            NoClaim(
                "hero reserve|hero pick|hero invent|hero upgrade|hero extra|hero choose|hero spare\
                 |hero background|hero equip|hero describe",
                "count power extra choice background invented item remove key text",
            ),
            Given("grab Hero Thug2 --unresisting"),
            Helps("hoist Hero Thug2", "--size 20kg"),
            Helps(
                "fling Hero Thug2 --at Brute",
                "--size 20kg | --modifier 2 | --surprise",
            ),
            Hinders("fling Hero Thug2 --at Brute", "--range 2"),
            NoClaim("fling", "at to"),
            Given("let-go Hero\ngrant Hero energy-attack:3:type=fire:gimmick=area"),
            Helps("attack Hero Brute --with energy", "--beyond Thug1"),
            Given(
                "grant Hero teleport\ngrant Hero probability\ngrant Hero psi:1\ngrant Hero magic:1
                 grant Hero skills:1:skill=disguise\ngrant Hero mass-other",
            ),
            NoClaim("use|cast", "use"),
            Helps(
                "use Hero",
                "details: disguise helps=3 | details: alter-odds | details: transmutation size=2
                 | details: telekinesis Thug1 kg=10",
            ),
            Hinders(
                "use Hero",
                "details: disguise hindrances=1 | details: teleport loads=1
                 | details: mass-other Brute range=2",
            ),
            Hinders("cast Hero", "details: restraint Brute useful=1"),
            Checked("use Hero", "details: teleport metres=8"),
            Hinders("use Hero mass-other Brute", "--range 2"),
            // These are other ways to write details, which the rows above class.
            NoClaim("use|cast", "range with htk-dice frames points to"),
            Given("attack Brute Hero --dice 15"),
            Helps("parry Hero", "with: quarterstaff"),
            Checked("parry Hero", "with: sword"),
            Helps("autoparry Hero", "object: table"),
            Checked("autoparry Hero", "object: safe"),
            Given("take Hero\nattack Brute Hero --with chair --dice 18"),
            Helps("shatter Hero", "with: bazooka"),
            Given("take Hero\ngrab Brute Hero --unresisting\nfling Brute Hero"),
            Helps("strike-back Hero", "with: knife"),
        ],
    }
    .is_whole_and_true::<GoldenHeroes>();
}

#[test]
fn random_claims_never_stick() {
    Claimants {
        script: &format!("{OPENING}object add safe\nadd Shade --hidden --template thug"),
        flags: &["--behind", "--modifier 2 --dice 12", "--cover 1", "sword"],
        moves: &["next", "auto villains", "set Stalker htc 50"],
    }
    .never_stick::<GoldenHeroes>(4, 100);
}
