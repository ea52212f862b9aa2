//! The gateway: hello, identify, heartbeats and resuming.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_websockets::{Message, ServerBuilder};

use super::Shared;
use super::world::{BOT, TOKEN, World, user};

const MESSAGE_CONTENT: u64 = 1 << 15;

pub async fn serve(listener: TcpListener, world: Shared) {
    while let Ok((socket, _)) = listener.accept().await {
        tokio::spawn(talk(socket, world.clone()));
    }
}

/// What is queued goes to the bot. A null drops the connection, and a number closes it with that code.
async fn talk(socket: TcpStream, world: Shared) -> Option<()> {
    let (_, mut socket) = ServerBuilder::new().accept(socket).await.ok()?;
    let (out, mut queued) = unbounded_channel();
    out.send(json!({"op": 10, "d": {"heartbeat_interval": 41250}}))
        .ok()?;
    loop {
        tokio::select! {
            payload = queued.recv() => {
                let message = match payload? {
                    Value::Null => return None,
                    Value::Number(code) => Message::close((code.as_u64()? as u16).try_into().ok(), ""),
                    payload => Message::text(payload.to_string()),
                };
                socket.send(message).await.ok()?;
            }
            message = socket.next() => {
                if let Some(text) = message?.ok()?.as_text() {
                    hear(&mut world.lock().unwrap(), &serde_json::from_str(text).unwrap(), &out);
                }
            }
        }
    }
}

fn hear(world: &mut World, payload: &Value, out: &UnboundedSender<Value>) {
    let (data, send) = (&payload["d"], |payload| _ = out.send(payload));
    let token = data["token"]
        .as_str()
        .map(|token| token.trim_start_matches("Bot "));
    let intents = data["intents"].as_u64().unwrap_or_default();
    match payload["op"].as_u64() {
        Some(1) => send(json!({"op": 11})),
        Some(2 | 6) if token != Some(TOKEN) => send(json!(4004)),
        Some(2) if world.lacks_message_content && intents & MESSAGE_CONTENT != 0 => {
            send(json!(4014))
        }
        Some(2) => {
            world.identified += 1;
            world.events.clear();
            (world.intents, world.connection) = (intents, Some(out.clone()));
            let ready = json!({
                "v": 10, "user": user(BOT), "guilds": [], "session_id": world.identified.to_string(),
                "resume_gateway_url": world.gateway_url,
                "application": {"id": BOT.to_string(), "flags": 0},
            });
            world.dispatch("READY", ready);
        }
        Some(6) => {
            let seen = data["seq"].as_u64().unwrap() as usize;
            world.events[seen..].iter().cloned().for_each(send);
            world.resumed += 1;
            world.connection = Some(out.clone());
            world.dispatch("RESUMED", json!({}));
        }
        _ => world.offences.push(format!("sent the gateway {payload}")),
    }
}
