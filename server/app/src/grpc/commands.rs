//! Commands and lines, by a call each or on a stream.

use std::net::IpAddr;
use std::time::Instant;

use longbox_campaign::{Credentials, Library};
use longbox_proto::v1::submit_stream_request::Request as Asked;
use longbox_proto::v1::{RunLineRequest, RunLineResponse, SubmitRequest, SubmitStreamRequest};
use longbox_proto::{EncodedSubmitResponse, EncodedSubmitStreamResponse as Answer};
use longbox_rules::{Reason, Refusal};
use tokio::time::timeout;
use tokio_stream::Stream;
use tonic::{Code, Request, Result, Streaming};
use tracing::Instrument;

use super::layers::{call_span, note_answer, too_large};
use super::status::{self, OrStatus, call_error, rendered, status};
use super::{Api, unchecked, with_checked};

pub async fn submit(
    library: &Library,
    credentials: &Credentials,
    request: SubmitRequest,
) -> Result<EncodedSubmitResponse, Refusal> {
    let markup = request.markup();
    (library.submit(credentials, request).await).map_err(|refusal| rendered(refusal, markup))
}

pub async fn run_line(
    library: &Library,
    credentials: &Credentials,
    request: RunLineRequest,
) -> Result<RunLineResponse, Refusal> {
    let markup = request.markup();
    (library.run_line(credentials, request).await).map_err(|refusal| rendered(refusal, markup))
}

/// `SubmitStream`. Each request is admitted, limited, timed, logged and counted as a call of its own is.
pub fn answer_each(
    api: Api,
    request: Request<Streaming<SubmitStreamRequest>>,
) -> Result<impl Stream<Item = Result<Answer>> + Send + use<>> {
    let caller = request.extensions().get().ok_or_else(unchecked)?;
    let counted = api.library.count_stream(caller).or_status()?;
    let address = request.extensions().get::<IpAddr>().copied();
    let (credentials, mut requests) = with_checked::<Credentials, _>(request)?;
    Ok(async_stream::try_stream! {
        let _counted = counted;
        let mut closing = std::pin::pin!(api.library.closing());
        loop {
            let next = tokio::select! {
                biased;
                () = &mut closing => Err(status(longbox_campaign::shutting_down())),
                // Or half a request could be held in memory for ever.
                next = timeout(api.call_timeout, requests.message()) => next.unwrap_or(Ok(None)),
            };
            let next = next.map_err(|error| match error.code() {
                Code::OutOfRange => status(too_large()),
                _ => error,
            });
            let Some(request) = next? else { break };
            let asked = request.request.ok_or_else(nothing_asked).or_status()?;
            let answer = answer(&api, &credentials, address, asked).await;
            let is_stranger = (answer.error.as_ref()).is_some_and(|it| it.reason == Reason::BadToken.name());
            yield answer;
            if is_stranger {
                break;
            }
        }
    })
}

async fn answer(
    api: &Api,
    credentials: &Credentials,
    address: Option<IpAddr>,
    asked: Asked,
) -> Answer {
    let (start, span) = (
        Instant::now(),
        call_span("/longbox.v1.TableService/SubmitStream", address),
    );
    let method = match asked {
        Asked::Submit(_) => "Submit",
        Asked::RunLine(_) => "RunLine",
    };
    let mut answer = Answer::default();
    let answering = async {
        match asked {
            Asked::Submit(request) => {
                answer.submit = Some(submit(&api.library, credentials, request).await?);
            }
            Asked::RunLine(request) => {
                let reply = Box::pin(run_line(&api.library, credentials, request));
                answer.run_line = Some(Box::new(reply.await?));
            }
        }
        Ok(())
    };
    let in_time = timeout(api.call_timeout, answering.instrument(span.clone())).await;
    let refusal =
        (in_time.unwrap_or_else(|_| Err(longbox_campaign::timed_out(api.call_timeout)))).err();
    let code = refusal
        .as_ref()
        .map_or(Code::Ok, |it| status::code(it.reason));
    note_answer(&api.metrics, &span, method, code, start);
    answer.error = refusal.map(call_error);
    answer
}

fn nothing_asked() -> Refusal {
    Refusal::new(
        Reason::BadUsage,
        "The message holds no request that this server knows.",
        "Set `submit` or `run_line`.",
    )
}
