//! The web table with several scenes, over plain HTTP.

use crate::harness::*;

const OWN: &str = "x-longbox-page: 1";

/// Stalker is in `main`, the thugs at the Docks (`@2`), Mole in the private Lair (`@3`) and Ironclad on
/// the bench, at revision 9.
fn staged() -> Server {
    let server = Server::with_cast();
    let script = "scene new Docks\nscene new Lair --private\nsend Thug --to Docks\nbench Ironclad
        add Mole --template thug --scene Lair\nexpect revision 9";
    server.script(script).ok();
    server
}

fn get(server: &Server, token: &str, page: &str) -> String {
    let cookie = format!("cookie: longbox={token}");
    server.http(&format!("/t/test{page}"), &[&cookie], "")
}

fn send(server: &Server, token: &str, scene: &str, form: &str) -> String {
    let cookie = format!("cookie: longbox={token}");
    server.http(
        &format!("/t/test/line?scene={scene}"),
        &[&cookie, OWN],
        form,
    )
}

#[test]
fn a_page_shows_one_scene_and_the_way_to_the_others() {
    let server = staged();
    let script = "note at home --public\nnote on the quay --public --scene Docks";
    server.script(script).ok();
    let docks = get(&server, ADMIN, "?scene=Docks");
    assert_has(
        &docks,
        &[
            "data-scene=\"@2\"",
            "/sheet/3?seat=0&amp;scene=@2",
            "on the quay",
        ],
    );
    assert_has(&docks, &["scene=@0", "scene=@1", "scene=@3", "Lair"]);
    assert_lacks(&docks, &["Stalker", "at home", "Earlier"]);
    let main = get(&server, ADMIN, "");
    assert_has(&main, &["data-scene=\"@0\"", "at home"]);
    assert_lacks(&main, &["/sheet/3", "on the quay"]);

    let bench = get(&server, ADMIN, "?scene=bench");
    assert_has(&bench, &["The bench", "/sheet/2"]);
    assert_lacks(&bench, &["Start a fight"]);
    assert_has(
        &get(&server, ADMIN, "/sheet/2?scene=@2"),
        &["Ironclad", "Strength"],
    );
    assert_has(&get(&server, ADMIN, "/sheet/2/charts"), &[" 200 "]);
    assert_has(
        &get(&server, ADMIN, "/cast"),
        &["/sheet/2", "/sheet/5", "not yet met"],
    );
    assert_has(
        &get(&server, ADMIN, "/panes?scene=@2&at=3"),
        &["had not begun"],
    );
}

#[test]
fn a_campaign_with_one_scene_has_no_switcher() {
    let page = get(&Server::with_cast(), ADMIN, "");
    assert_has(&page, &["Stalker"]);
    assert_lacks(&page, &["class=\"scenes\""]);
}

#[test]
fn lines_buttons_and_undo_go_to_the_scene_that_the_page_was_drawn_for() {
    let server = staged();
    server.script("scene use Lair").ok();
    let ok = |scene, form| assert_has(&send(&server, ADMIN, scene, form), &[" 200 "]);
    ok("@2", "line=add+Docker+--template+thug&id=a");
    ok("@0", "line=set+Stalker+htc+7&id=b");
    ok("@2", "line=add+Spare+--template+thug+--benched&id=c");
    server
        .script("expect Docker scene Docks\nexpect Spare scene bench")
        .ok();
    assert_has(&send(&server, ADMIN, "@2", "line=status&id=d"), &["Docker"]);

    ok("@2", "line=undo&id=e&drawn=13&premise=log");
    let script = "refuse --reason UNKNOWN_CHARACTER sheet Docker\nexpect Stalker htc 7";
    server.script(script).ok();
    assert_has(&get(&server, ADMIN, "?scene=@2"), &["takes back #11"]);
    assert_lacks(&get(&server, ADMIN, "?scene=@0"), &["takes back"]);

    // A fight that starts elsewhere overtakes no button here.
    server.script("fight start --scene main --dice 8,3").ok();
    ok("@2", "line=fight+start&id=f&drawn=14&premise=fight");
    server.script("scene use Docks\nexpect round 1").ok();
}

#[test]
fn a_stream_tells_of_its_own_scene_and_ends_with_it() {
    let server = staged();
    let script = "note at home --public\nnote on the quay --public --scene Docks";
    server.script(script).ok();
    let live = || get(&server, ADMIN, "/live?after=9&once=true&scene=@2");
    let heard = live();
    assert_has(
        &heard,
        &[
            "on the quay",
            "data-revision=\"10\"",
            "event: board",
            "Thug1",
        ],
    );
    assert_lacks(&heard, &["at home", "Stalker"]);
    server.script("scene close Docks").ok();
    assert_has(&live(), &["event: end"]);
    assert_has(
        &get(&server, ADMIN, "?scene=@2"),
        &[" 404 ", "Back to the table"],
    );
}

#[test]
fn a_private_scene_is_like_none_at_all_on_every_route() {
    let server = staged();
    server
        .script("scene use Lair\nnote the vault is open --public")
        .ok();
    let ann = server.invite(&["Ann", "--plays", "Stalker"]);
    let secrets = ["Lair", "Mole", "vault"];
    let body = |reply: String| reply.split_once("\r\n\r\n").unwrap().1.to_owned();
    for route in [
        "?",
        "/overlay?",
        "/cast?",
        "/panes?",
        "/panes?at=9&",
        "/earlier?through=12&",
        "/live?after=1&once=true&",
        "/sheet/5?",
        "/sheet/5/charts?",
    ] {
        for scene in ["", "@0", "@1", "@2"] {
            assert_lacks(
                &get(&server, &ann, &format!("{route}scene={scene}")),
                &secrets,
            );
        }
        for (private, none) in [("Lair", "Loft"), ("@3", "@9")] {
            let [first, second] =
                [private, none].map(|it| body(get(&server, &ann, &format!("{route}scene={it}"))));
            assert_eq!(first.replace(private, none), second, "{route}");
        }
    }
    assert_has(&send(&server, &ann, "@3", "line=roll+d6&id=a"), &[" 404 "]);

    // A referee's overlay is for an audience, whichever scene they are in.
    assert_has(&get(&server, ADMIN, ""), &secrets);
    assert_has(&get(&server, ADMIN, "/overlay"), &["Stalker"]);
    for page in [
        "/overlay",
        "/overlay?scene=@3",
        "/panes?overlay=true&scene=@3",
        "/live?after=1&once=true&overlay=true",
        "/live?after=1&once=true&overlay=true&scene=@3",
    ] {
        assert_lacks(&get(&server, ADMIN, page), &secrets);
    }
}
