//! A player cannot tell apart two tables that differ only in what is kept from them.

use longbox_testing::Plot;

#[test]
fn nothing_short_of_a_logged_outcome_depends_on_a_secret() {
    Plot {
        script: "
            add Janet --side heroes --body 3 --skill marksman:6,first-aid:5 --weapon mauser,dynamite --bonus 20
            add Pal --side heroes
            describe Pal real-name {Ada|Bea}
            describe Pal profession cook
            add Lion --side foes --body {3|9} --skill brawling:{4|9} {--armour kevlar|}
            {add Moran --hidden --skill marksman:8,first-aid:4|}
            {add Aide --hidden|}
            {wound Moran F|}
            {first-aid Moran|}
            {contest Moran Aide|}
            fight start
            {attack Moran Aide|}
            defend Lion --with brawling
            pass Lion
            pass Pal",
        player: "Janet",
        lines: &[
            "attack Janet Moran",
            "attack Janet Lion Pal --with dynamite --from-centre 5,25",
            "attack Janet Lion --defence-bonus 1",
            "test Janet mind --against Lion",
            "test Janet mind --against Lion:stealth",
            "test Janet mind --against 6",
            "first-aid Janet Lion",
            "auto Janet",
            "next",
        ],
        moves: &["next", "wound Lion B", "fight end --force", "fight start"],
    }
    .gives_nothing_away::<longbox_forgotten_futures::ForgottenFutures>(4);
}

#[test]
fn nothing_depends_on_what_is_offstage() {
    Plot::keeps_the_backstage_dark::<longbox_forgotten_futures::ForgottenFutures>("--body 4");
}

#[test]
fn nothing_depends_on_where_someone_hidden_stands() {
    Plot {
        script: "
            add Janet --side heroes --skill marksman:6 --weapon big-rifle,stun-grenade
            add Lion --side foes --body 9 --weapon bite
            add Moran --side foes --hidden
            map new 200x200
            wall 30,20 30,60
            place Janet 10,10
            place Lion 70,10
            place Moran {15,10|190,190}
            fight start",
        player: "Janet",
        lines: &[
            "move Janet --to 15,10",
            "move Janet --to 25,10",
            "move Janet --to 190,190",
            "move Janet --toward Moran",
            "attack Janet Lion",
            "attack Janet --at 15,10 --with stun-grenade",
            "attack Janet --at 190,30 --with stun-grenade",
            "attack Janet --at 10,190 --with heat-ray",
            "attack Janet --at 20,10 --with stun-gun",
            "auto Janet",
        ],
        moves: &["next", "move Lion --toward Janet"],
    }
    .gives_nothing_away::<longbox_forgotten_futures::ForgottenFutures>(2);
}
