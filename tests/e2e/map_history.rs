//! A move and an attack on a map are history like any other, in each game.

use crate::harness::*;

/// A game's lines. Ann starts at 10,10 and Bob at 20,10, and she has the turn.
struct Skirmish {
    game: &'static str,
    cast: &'static str,
    start: &'static str,
    /// At Bob, with every die entered; and whatever makes it land.
    attack: &'static [&'static str],
    /// Checks that hold before it.
    unhurt: &'static str,
    /// Those that hold once it is made from 16,10, and from 16,13.
    hurt: [&'static str; 2],
}

const MAP: &str = "map new 40x20
    wall 13,8 13,11
    place Ann 10,10
    place Bob 20,10";

impl Skirmish {
    fn is_undone_amended_and_kept(&self) {
        let mut server = Server::with_game(self.game);
        let (attack, unhurt) = (self.attack, self.unhurt);
        let run = |server: &Server, lines: &[&str]| server.script(&lines.join("\n")).ok();
        run(&server, &[self.cast, MAP, self.start]);
        // The wall hides Bob until she has gone round it.
        let too_soon = format!("refuse --reason OUT_OF_SIGHT {}", attack[0]);
        run(&server, &[&too_soon]);

        let first = ["expect Ann position 16,10", self.hurt[0]].join("\n");
        let move_and_attack = || {
            assert_has(&run(&server, &["move Ann --to 16,10"]), &["going round"]);
            let moved = server.longbox(&["get", "revision"]).ok();
            run(&server, &[&attack.join("\n"), &first]);
            moved.trim().to_owned()
        };
        let moved = move_and_attack();
        let undo = format!("undo --to {moved}");
        run(&server, &[&undo, "expect Bob position 20,10", unhurt]);
        run(&server, &["undo", "expect Ann position 10,10"]);

        // The attack is measured again from where an amended move ends: behind the wall, or 5 away.
        let amend = format!("amend --at {} move Ann --to", move_and_attack());
        let hiding = format!("refuse --reason CANNOT_DECIDE_AGAIN {amend} 11,10");
        run(&server, &[&hiding, &first]);
        let second = ["expect Ann position 16,13", self.hurt[1]].join("\n");
        run(&server, &[&format!("{amend} 16,13"), &second]);

        let then = format!("expect Ann position --at {moved} 16,10");
        let is_as_it_was_left = |server: &Server| run(server, &[&second, &then, "map", "audit"]);
        let drawn = server.longbox(&["map", "--json"]).ok();
        server.restart();
        is_as_it_was_left(&server);
        assert_eq!(server.longbox(&["map", "--json"]).ok(), drawn);
        assert_has(&server.longbox(&["replay"]).ok(), &["going round"]);

        let elsewhere = Server::start();
        elsewhere.save("fight.jsonl", server.longbox(&["export"]).ok());
        let import = "import fight.jsonl --name test";
        run(&elsewhere, &["audit fight.jsonl", import]);
        is_as_it_was_left(&elsewhere);
        let places = ["expect Ann position 10,10", "expect Bob position 20,10"];
        run(&elsewhere, &["undo", places[0], places[1], unhurt, "audit"]);
    }
}

#[test]
fn in_golden_heroes() {
    // 22 HTC is 2 over Bob's threshold, which pushes him 2 m straight away from her.
    Skirmish {
        game: "golden-heroes",
        cast: "add Ann --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 50 --htk 50 --power energy-attack:1
            add Bob --side villains --ego 10 --strength 10 --dexterity 10 --vigour 10 --htc 50 --htk 50",
        start: "fight start --dice 10,1",
        attack: &["attack Ann Bob --with energy --htc-dice 4 --htk-dice 2 --respond take --dice 18,6,6,5,5,1,1,1"],
        unhurt: "expect Bob htc 50",
        hurt: [
            "expect Bob htc 28\nexpect Bob position 22,10",
            "expect Bob htc 28\nexpect Bob position 21.6,8.8",
        ],
    }
    .is_undone_amended_and_kept();
}

#[test]
fn in_forgotten_futures() {
    Skirmish {
        game: "forgotten-futures",
        cast: "add Ann --side heroes --body 3 --skill marksman:7\nadd Bob --side gang --body 4",
        start: "fight start",
        attack: &[
            "attack Ann Bob --with small-handgun --result F --dice 2,2",
            "next",
        ],
        unhurt: "expect Bob wounds \"\"",
        hurt: ["expect Bob wounds F"; 2],
    }
    .is_undone_amended_and_kept();
}

#[test]
fn an_attack_that_was_rolled_at_once_keeps_its_entered_dice() {
    let server = Server::with_game("forgotten-futures");
    let script = "add Ann --body 3 --skill marksman:7\nadd Bob --body 4\nfight start
        attack Ann Bob --with small-handgun --result F --dice 2,2";
    server.script(script).ok();
    assert_has(&server.script("undo\nredo").ok(), &["[2 2] = 4"]);
}

#[test]
fn in_faserip() {
    // Health is 4 times Good's 10. A Green hit does half of Remarkable's 30.
    Skirmish {
        game: "faserip",
        cast: "add Ann --side heroes --ranks gd,gd,gd,gd,gd,gd,gd --power ray:rm:energy
            add Bob --side foes --ranks gd,gd,gd,gd,gd,gd,gd",
        start: "init Ann 9\ninit Bob 3",
        attack: &["attack Ann Bob --with ray --respond take --dice 50"],
        unhurt: "expect Bob health 40",
        hurt: ["expect Bob health 25"; 2],
    }
    .is_undone_amended_and_kept();
}
