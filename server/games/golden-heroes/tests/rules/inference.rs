//! A player cannot tell apart two tables that differ only in what is kept from them.

use longbox_testing::Plot;

const FOES: &str = "
    add Pal --side heroes --ego 9 --strength 9 --dexterity 9 --vigour 9 --htc 90 --htk 90
    hero describe Pal secret-identity {Ada|Bea}
    hero describe Pal job cook
    add Brute --side villains --ego {6|16} --strength {10|15} --dexterity {12|14} --vigour 15 --htc {200|300} --htk 200 --dc {6|9} {--power martial-arts:1:judo=1 --power psi:1|--power magic:1}
    add Thug --side villains --template thug --htc 200 --htk 200 --dexterity 8 --dc {10|7}
    set Thug superpowered {no|yes}
    {|cast Brute astral}
    {add Shade --hidden --ego 9 --strength 30 --dexterity 5 --vigour 9 --htc 90 --htk 90 --power force-field --power teleport --power magic:1|}
    {use Shade personal-shield|}
    {use Shade teleport|}
    {cast Shade enhancement gift=invisibility|}
    fight start --dice 8,3";

fn check(hero: &str, lines: &[&str]) {
    let figures = "--ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 200 --htk 200";
    Plot {
        script: &format!("add Hero --side heroes {figures} {hero}\n{FOES}"),
        player: "Hero",
        lines,
        moves: &["next"],
    }
    .gives_nothing_away::<longbox_golden_heroes::GoldenHeroes>(2);
}

#[test]
fn nothing_short_of_a_logged_blow_depends_on_a_secret() {
    check(
        "--weapon whip --power energy-attack:1:type=fire",
        &[
            "attack Hero Shade",
            "attack Hero Thug --no-push-back",
            "attack Hero Brute --surprise",
            "attack Hero Brute --respond take",
            "attack Hero Brute --with energy --htc-dice 2",
            "coup Hero Thug",
            "grab Hero Brute",
            "grapple Hero Brute --surprise",
            "hoist Hero Brute",
            "hoist Hero Brute --unresisting",
            "fling Hero Thug --unresisting --at Brute",
            "smash Hero door",
            "dodge Brute",
            "auto Hero",
            "next",
        ],
    );
}

#[test]
fn nothing_short_of_a_logged_use_of_a_power_depends_on_a_secret() {
    check(
        "--power psi:1 --power magic:1 --power intuition --power teleport",
        &[
            "use Hero mind-war Brute",
            "use Hero psi-blast Brute",
            "use Hero telepathy Shade",
            "use Hero teleport Brute",
            "cast Hero dispel Brute",
            "cast Hero dispel Brute spell=astral",
            "cast Hero enhancement Brute",
            "cast Hero information about=gold",
        ],
    );
}

#[test]
fn nothing_depends_on_where_someone_hidden_stands() {
    Plot::keeps_hidden_places_dark::<longbox_golden_heroes::GoldenHeroes>(
        "--ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 200 --htk 200",
        &[
            "grant Hero energy-attack:3:type=fire:gimmick=area:pattern=line:pattern=fan --dice 5",
            "grant Hero field-manipulation:field=temperature",
            "grant Hero weather",
            "object add car --hidden",
            "place car {15,10|30,30}",
            "fight start --dice 8,3",
        ],
        &[
            "attack Hero Foe --with energy",
            "attack Hero Foe --with bazooka",
            "attack Hero --at 14,12 --with energy --pattern fan",
            "attack Hero --at 10,16 --with energy",
            "use Hero scorch Foe",
            "use Hero scorch Pal",
            "use Hero gale",
            "auto Hero",
        ],
    );
}

#[test]
fn nothing_depends_on_what_is_offstage() {
    Plot::keeps_the_backstage_dark::<longbox_golden_heroes::GoldenHeroes>("--template thug");
}
