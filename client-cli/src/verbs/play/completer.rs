//! Completion, which the server supplies.

use std::sync::mpsc;
use std::time::Duration;

use clap::CommandFactory;
use longbox_documents::text::is_hazard;
use longbox_proto::v1::{CompleteLineRequest, CompleteLineResponse, Completion};
use reedline::{Completer, CompletionResult, Span, Suggestion};
use tokio::runtime::Handle;

use crate::verbs::invocation::Grammar;
use longbox_client::Client;

/// A key must not hang on a server that is away.
const PATIENCE: Duration = Duration::from_secs(1);

/// Asks from the editor's thread, while the shell's own drives the connection.
pub struct Completions {
    client: Client,
    campaign: String,
    runtime: Handle,
}

impl Completions {
    /// Call it within the runtime.
    pub fn new(client: Client, campaign: String) -> Self {
        Self {
            client,
            campaign,
            runtime: Handle::current(),
        }
    }

    fn ask(&self, line: &str) -> Option<CompleteLineResponse> {
        let request = CompleteLineRequest {
            campaign: self.campaign.clone(),
            line: line.to_owned(),
            ..CompleteLineRequest::default()
        };
        let (client, (reply_to, reply)) = (self.client.clone(), mpsc::channel());
        self.runtime
            .spawn(async move { reply_to.send(client.complete(request).await.ok()) });
        reply.recv_timeout(PATIENCE).ok()?
    }
}

impl Completer for Completions {
    fn complete(&mut self, line: &str, cursor: usize) -> CompletionResult {
        let typed = line.get(..cursor).unwrap_or(line);
        let CompleteLineResponse {
            start,
            mut completions,
        } = self.ask(typed).unwrap_or_default();
        let grammar = Grammar::command();
        let verbs = grammar.get_subcommands().map(|verb| {
            (
                verb.get_name(),
                verb.get_about()
                    .map(ToString::to_string)
                    .unwrap_or_default(),
            )
        });
        for (word, description) in
            verbs.chain(super::shell::OWN_WORDS.map(|(word, meaning)| (word, meaning.to_owned())))
        {
            if word.starts_with(typed) && completions.iter().all(|known| known.text != word) {
                completions.push(Completion {
                    text: word.to_owned(),
                    description,
                });
            }
        }
        let span = Span::new(typed.floor_char_boundary(start as usize), typed.len());
        let suggestions = completions
            .into_iter()
            .map(|Completion { text, description }| Suggestion {
                value: text.replace(is_hazard, " "),
                description: Some(description.replace(is_hazard, " ")),
                span,
                append_whitespace: true,
                ..Suggestion::default()
            });
        CompletionResult::fresh(Vec::from_iter(suggestions))
    }
}
