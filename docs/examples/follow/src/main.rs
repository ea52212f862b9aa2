//! Prints every roll in a campaign, from its first commit on and across restarts of the server.
//!
//! `LONGBOX_TOKEN=… cargo run --bin longbox-follow`

use std::env;
use std::error::Error;

use longbox_client::proto::v1::SubscribeRequest;
use longbox_client::proto::v1::event::Fact;
use longbox_client::{Client, Update};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let address = env::var("LONGBOX_SERVER").unwrap_or("127.0.0.1:7420".to_owned());
    let token = env::var("LONGBOX_TOKEN").map_err(|_| "set LONGBOX_TOKEN to a seat's token")?;
    let client = Client::connect(&address.parse()?).await?;

    let from_the_start = SubscribeRequest {
        after_revision: Some(0),
        ..Default::default()
    };
    let mut subscription = client.with_token(&token)?.subscribe(from_the_start).await?;
    loop {
        match subscription.next().await? {
            Update::Commit(commit) => {
                for event in &commit.events {
                    if let Some(Fact::Rolled(roll)) = &event.fact {
                        println!("#{} {} = {}", commit.revision, roll.notation, roll.total);
                    }
                }
            }
            Update::Interrupted(why) => eprintln!("{why} Trying again."),
            _ => {}
        }
    }
}
