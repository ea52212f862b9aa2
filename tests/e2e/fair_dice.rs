//! The server's dice, checked from outside.

use longbox_dice::{FairDice, Secret};
use longbox_proto::v1::event::Fact;
use longbox_proto::v1::{DiceStream, Rolled};

use crate::harness::*;

async fn facts(api: &Api) -> Vec<Fact> {
    api.log()
        .await
        .into_iter()
        .flat_map(|commit| commit.events)
        .filter_map(|event| event.fact)
        .collect()
}

fn rolls(facts: &[Fact]) -> Vec<&Rolled> {
    facts
        .iter()
        .filter_map(|fact| {
            if let Fact::Rolled(rolled) = fact {
                Some(rolled)
            } else {
                None
            }
        })
        .collect()
}

#[tokio::test]
async fn once_revealed_the_open_rolls_can_be_recomputed_with_none_skipped() {
    let mut server = Server::with_campaign();
    server.script("dice cut teapot\nroll 3d6\nroll 2d20 --secret\nrefuse --reason IMPOSSIBLE_FACE roll d6 --dice 7\nroll 3d8 --dice 2").ok();
    server.restart();
    server.script("roll 1000d1000\ndice reveal\nroll d6").ok();

    let facts = facts(&server.api()).await;
    let open = DiceStream::Open;
    let revealed = facts.iter().find_map(|fact| match fact {
        Fact::DiceRevealed(revealed) if revealed.stream() == open => Some(revealed),
        _ => None,
    });
    let revealed = revealed.unwrap();
    let secret = Secret(revealed.secret.clone().try_into().unwrap());
    let Fact::DiceSealed(sealed) = &facts[1] else {
        panic!("{:?}", facts[1])
    };
    assert_eq!(sealed.commitment, secret.commitment());

    let rolls = rolls(&facts);
    let mut dice = FairDice::new(&secret, "teapot", 0);
    for die in [rolls[0], rolls[2], rolls[3]]
        .iter()
        .flat_map(|roll| &roll.dice)
        .filter(|die| !die.entered)
    {
        assert_eq!(die.face, dice.face(die.sides));
    }
    assert_eq!(
        (dice.counter(), revealed.final_counter),
        (1005, 3 + 2 + 1000)
    );
    assert_eq!((rolls[2].dice[0].face, rolls[2].dice[0].entered), (2, true));
    assert_eq!(rolls[1].draws.unwrap().stream(), DiceStream::Screened);
    let fresh = rolls[4].draws.unwrap();
    assert_eq!((fresh.generation, fresh.first_counter), (2, 0));
}

#[tokio::test]
async fn not_even_the_admin_is_sent_a_secret_in_use() {
    let server = Server::with_campaign();
    let kinds: Vec<_> = facts(&server.api()).await.iter().map(Fact::kind).collect();
    assert_eq!(kinds, ["campaign_created", "dice_sealed", "dice_sealed"]);
}
