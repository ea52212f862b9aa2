//! Which faces are kept, who sees them, and how the audit counts them.

use longbox_proto::v1::ListCommitsRequest;

use super::*;

#[tokio::test]
async fn only_new_dice_are_drawn_and_none_is_counted_twice() {
    let evening = Evening::of("faserip", "").await;
    let first = evening.run("roll 3d1000 --dice 7").await;
    let more = evening.run("amend roll 4d1000 + 1d6").await;
    assert_eq!(faces(&more)[..3], faces(&first));
    let origins = dice(&more)
        .into_iter()
        .map(|die| die.kept.map(|it| (it.revision, it.drawn)));
    let (entered, drawn) = (Some((2, false)), Some((2, true)));
    assert_eq!(Vec::from_iter(origins), [entered, drawn, drawn, None, None]);

    // Faces that one amendment has no use for are still there for the next.
    evening.run("amend roll 1d1000").await;
    assert_eq!(
        faces(&evening.run("amend roll 4d1000 + 1d6").await),
        faces(&more)
    );

    evening.run("dice reveal").await;
    let report = evening.audit().await;
    assert_eq!(
        (report.amendments, report.dice_kept, report.dice_entered),
        (3, 3 + 1 + 5, 1)
    );
    assert_eq!(report.luck.iter().map(|luck| luck.dice).sum::<u64>(), 5);
}

#[tokio::test]
async fn entered_faces_go_to_new_dice_or_else_correct_entered_ones() {
    let evening = Evening::of("faserip", "roll 2d20 --dice 14,6").await;
    for (line, wanted) in [
        ("amend roll 2d20+1 --dice 14,6", &[14, 6][..]),
        ("amend --dice 15", &[15, 6]),
        ("amend roll 3d20 --dice 6", &[15, 6, 6]),
        ("amend roll 4d20 --dice 15,6,6,2", &[15, 6, 6, 2]),
    ] {
        assert_eq!(faces(&evening.run(line).await), wanted, "{line}");
    }
    let asked = evening
        .refuses(Reason::DiceNeeded, "amend roll 4d20+1d4 --ask-dice")
        .await;
    assert_eq!(asked.fact("sides"), Some("4"));
    evening.run("roll 1d20").await;
    evening
        .refuses(Reason::LeftoverDice, "amend --dice 20")
        .await;
    evening.audit().await;
}

#[tokio::test]
async fn a_kept_face_has_the_audience_of_its_new_roll() {
    let evening = Evening::of("golden-heroes", "add Mira --template thug").await;
    let ann = evening.player("Ann", "Mira").await;
    let blind = evening.run("roll 3d1000000 --blind").await;
    let seen_by_ann = async || {
        let page = evening
            .campaign
            .commits(&ann, ListCommitsRequest::default());
        format!("{:?}", page.await.unwrap().commits)
    };
    // Nor do faces that are only spare come out.
    for line in [
        "amend roll 3d1000000+1 --blind",
        "undo",
        "redo",
        "amend roll d6",
    ] {
        evening.run(line).await;
    }
    let seen = seen_by_ann().await;
    assert_has(&seen, &["amends #4", "redoes #5"]);
    assert!(
        faces(&blind)
            .iter()
            .all(|face| !seen.contains(&face.to_string())),
        "{seen}"
    );

    let open = evening.run("amend roll 1d1000000").await;
    assert_eq!(faces(&open), faces(&blind)[..1]);
    let report = evening.audit_as(&ann).await;
    assert_eq!((report.dice_kept, report.dice_kept_unverifiable), (1, 1));
}

#[tokio::test]
async fn what_was_done_in_hiding_is_not_told_again_after_a_reveal() {
    let script =
        "add Lurker --template thug --hidden\nroll d6\ndamage Lurker --htc 2\nreveal Lurker";
    let evening = Evening::of("golden-heroes", script).await;
    let refusal = evening
        .refuses(Reason::CannotDecideAgain, "amend --at 3 roll d8")
        .await;
    assert_has(&refusal.message, &["#4", "#5 has revealed"]);
}

/// Stalker's blow is legal only if his side wins the new dice for initiative.
#[tokio::test]
async fn no_refusal_tells_how_the_servers_next_die_would_fall() {
    let script = format!(
        "{}\nnote all is quiet\nattack Stalker Thug1 --dice 1",
        CAST.join("\n")
    );
    let evening = Evening::of("golden-heroes", &script).await;
    let mut refusals = std::collections::BTreeSet::new();
    for cut in 0..20 {
        evening.run(&format!("dice cut {cut}")).await;
        let refusal = evening
            .refuses(Reason::CannotDecideAgain, "amend --at 5 fight start")
            .await;
        refusals.insert(refusal.to_string());
    }
    assert_eq!(refusals.len(), 1);
    evening.run("amend --at 5 fight start --dice 8,3").await;
    evening.audit().await;
}
