//! Prompts, with several people answering.

use crate::harness::*;

/// The "prompts collide" fault.
#[tokio::test]
async fn three_defenders_answer_in_any_order_one_after_a_restart() {
    let mut server = Server::with_cast();
    let mut tokens = Vec::new();
    for name in ["Ada", "Bea", "Cy"] {
        let sheet =
            "--side heroes --ego 9 --strength 9 --dexterity 9 --vigour 20 --htc 90 --htk 90";
        server.api().run(&format!("add {name} {sheet}")).await;
        tokens.push(server.invite(&[name, "--plays", name]));
    }
    server
        .api()
        .run("attack Ironclad Ada --also Bea --also Cy --with heavy-projectile --dice 15")
        .await;
    let open = async |server: &Server| server.api().current_table().await.prompts;
    let prompts = open(&server).await;
    assert_eq!(prompts.len(), 3);

    for who in [2, 0, 1] {
        if who == 0 {
            server.restart();
        }
        let (player, answer) = (
            server.api_as(&tokens[who]),
            format!("take --prompt {}", prompts[who].id),
        );
        let others = format!("take --prompt {}", prompts[(who + 1) % 3].id);
        assert_eq!(player.refusal(&others).await, "NO_SUCH_PROMPT");
        player.run(&answer).await;
        assert_eq!(player.refusal(&answer).await, "NO_SUCH_PROMPT");
    }
    assert_eq!(open(&server).await, []);
    let events = server
        .api()
        .log()
        .await
        .into_iter()
        .flat_map(|commit| commit.events);
    assert_eq!(
        events.filter(|event| event.kind == "damage_taken").count(),
        3
    );
}
