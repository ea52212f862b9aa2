//! Replies as a server sends them: the same on the wire as those of [`v1`], with their commits already encoded.

use prost::Message;

use crate::v1;

/// A [`v1::SubscribeResponse`] as a server sends it. It is the same on the wire, and its commit is
/// already encoded, so that one encoding serves a whole audience. Set one of the first three fields.
#[derive(Clone, PartialEq, prost::Message)]
pub struct EncodedSubscribeResponse {
    /// An encoded [`v1::Commit`].
    #[prost(bytes = "bytes", optional, tag = "1")]
    pub commit: Option<prost::bytes::Bytes>,
    /// See [`v1::subscribe_response::Item::CaughtUp`].
    #[prost(message, tag = "2")]
    pub caught_up: Option<v1::Cursor>,
    /// See [`v1::subscribe_response::Item::Heartbeat`].
    #[prost(message, tag = "3")]
    pub heartbeat: Option<v1::Cursor>,
    /// See [`v1::SubscribeResponse::table`].
    #[prost(message, tag = "240")]
    pub table: Option<v1::Table>,
    /// See [`v1::SubscribeResponse::scene_tables`].
    #[prost(message, repeated, tag = "241")]
    pub scene_tables: Vec<v1::Table>,
    /// See [`v1::SubscribeResponse::rendered`].
    #[prost(string, tag = "242")]
    pub rendered: String,
    /// See [`v1::SubscribeResponse::rendered_table`].
    #[prost(string, tag = "243")]
    pub rendered_table: String,
    /// See [`v1::SubscribeResponse::rendered_scene_tables`].
    #[prost(string, repeated, tag = "244")]
    pub rendered_scene_tables: Vec<String>,
    /// See [`v1::SubscribeResponse::asides`].
    #[prost(message, repeated, tag = "245")]
    pub asides: Vec<v1::Aside>,
}

/// A [`v1::SubscribeManyResponse`] as a server sends it, for the same reason.
#[derive(Clone, PartialEq, prost::Message)]
pub struct EncodedSubscribeManyResponse {
    /// See [`v1::SubscribeManyResponse::campaign`].
    #[prost(string, tag = "1")]
    pub campaign: String,
    /// See [`v1::subscribe_many_response::Item::Update`].
    #[prost(message, tag = "2")]
    pub update: Option<EncodedSubscribeResponse>,
    /// See [`v1::subscribe_many_response::Item::Ended`].
    #[prost(message, tag = "3")]
    pub ended: Option<v1::CallError>,
}

/// A [`v1::SubmitResponse`] as a server sends it, so that its events are never copied.
#[derive(Clone, PartialEq, prost::Message)]
pub struct EncodedSubmitResponse {
    /// An encoded [`v1::Commit`].
    #[prost(bytes = "bytes", optional, tag = "1")]
    pub commit: Option<prost::bytes::Bytes>,
    /// See [`v1::SubmitResponse::outcome`].
    #[prost(string, tag = "2")]
    pub outcome: String,
    /// See [`v1::SubmitResponse::repeated`].
    #[prost(bool, tag = "3")]
    pub repeated: bool,
    /// See [`v1::SubmitResponse::rendered`].
    #[prost(string, tag = "240")]
    pub rendered: String,
    /// See [`v1::SubmitResponse::aside`].
    #[prost(message, tag = "241")]
    pub aside: Option<v1::Aside>,
}

impl From<v1::SubmitResponse> for EncodedSubmitResponse {
    fn from(response: v1::SubmitResponse) -> Self {
        Self {
            commit: response.commit.map(|commit| commit.encode_to_vec().into()),
            outcome: response.outcome,
            repeated: response.repeated,
            rendered: response.rendered,
            aside: response.aside,
        }
    }
}

impl TryFrom<EncodedSubmitResponse> for v1::SubmitResponse {
    type Error = prost::DecodeError;

    fn try_from(response: EncodedSubmitResponse) -> Result<Self, Self::Error> {
        Ok(Self {
            commit: response.commit.map(v1::Commit::decode).transpose()?,
            outcome: response.outcome,
            repeated: response.repeated,
            rendered: response.rendered,
            aside: response.aside,
        })
    }
}

/// A [`v1::SubmitStreamResponse`] as a server sends it. Set one field.
#[derive(Clone, PartialEq, prost::Message)]
pub struct EncodedSubmitStreamResponse {
    /// See [`v1::submit_stream_response::Response::Submit`].
    #[prost(message, tag = "1")]
    pub submit: Option<EncodedSubmitResponse>,
    /// See [`v1::submit_stream_response::Response::RunLine`].
    #[prost(message, boxed, tag = "2")]
    pub run_line: Option<Box<v1::RunLineResponse>>,
    /// See [`v1::submit_stream_response::Response::Error`].
    #[prost(message, tag = "3")]
    pub error: Option<v1::CallError>,
}
