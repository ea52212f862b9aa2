//! A player cannot tell apart two tables that differ only in what is kept from them.

use longbox_testing::Plot;

#[test]
fn nothing_short_of_a_logged_outcome_depends_on_a_secret() {
    Plot {
        script: "
            add Wren --side heroes --fighting ex --endurance mn --power ray:gd:energy --weapon sword:gd:edged
            add Pal --side heroes
            set Pal notes Tall; Identity: {Ada|Bea}
            add Brick --side foes --agility {gd|am} --endurance {mn|un} {--armour worn:rm --power jets:ex:defensive|}
            add Mook --side foes --fighting {pr|in} --endurance mn {|--armour natural:gd --weapon club:gd}
            {orders Brick fighting agility|}
            {add Shade --hidden --armour field:am|}
            {smash Shade wood --dice 90|}
            {raise Shade|}
            init Wren 9
            initiative Brick --dice 5
            initiative Mook --dice 4
            initiative Pal --dice 2
            {init Shade 3|}",
        player: "Wren",
        lines: &[
            "attack Wren Shade",
            "attack Wren Brick --respond take",
            "attack Wren Pal",
            "feat Wren agility",
            "feat Wren strength --against Brick",
            "smash Wren steel",
            "raise Wren Shade",
            "init Shade 4",
            "armour Brick",
            "auto Wren",
            "next",
        ],
        moves: &["next"],
    }
    .gives_nothing_away::<longbox_faserip::Faserip>(4);
}

#[test]
fn nothing_depends_on_what_is_offstage() {
    Plot::keeps_the_backstage_dark::<longbox_faserip::Faserip>("--endurance mn");
}

#[test]
fn nothing_depends_on_where_someone_hidden_stands() {
    Plot {
        script: "
            add Wren --side heroes --endurance mn --power ray:gd:energy,flight:gd
            add Brick --side foes --endurance mn
            add Shade --side foes --hidden
            map new 60x60
            wall 20,15 20,40
            place Wren 10,10
            place Brick 30,10
            place Shade {15,10|50,50}
            init Wren 5
            init Brick 3",
        player: "Wren",
        lines: &[
            "move Wren --to 15,10",
            "move Wren --to 25,10 --short",
            "move Wren --to 50,50",
            "move Wren --toward Shade",
            "attack Wren Brick",
            "attack Wren Brick --with ray",
            "auto Wren",
        ],
        moves: &["next"],
    }
    .gives_nothing_away::<longbox_faserip::Faserip>(2);
}
