//! A request of the page and its answer, whatever carries them.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::job::Job;

pub(crate) struct Request {
    pub method: String,
    pub path: String,
    pub query: String,
    pub body: Vec<u8>,
    pub job: Job,
}

impl Request {
    /// The value of `name` in the query, as it is written there.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        let mut pairs = self.query.split('&');
        pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}

/// Each has its number in HTTP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ok = 200,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    /// The game or its overrides file stands in the way.
    Conflict = 409,
    TooLarge = 413,
}

pub(crate) struct Response {
    pub status: Status,
    pub media_type: &'static str,
    pub body: Cow<'static, [u8]>,
    /// Whether its address will never mean anything else, so that the browser may keep it.
    pub is_lasting: bool,
}

impl Response {
    pub fn new(media_type: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self {
            status: Status::Ok,
            media_type,
            body: body.into(),
            is_lasting: false,
        }
    }

    pub fn json(value: &impl serde::Serialize) -> Self {
        Self::new(
            "application/json",
            serde_json::to_vec(value).unwrap_or_default(),
        )
    }

    pub fn failure(status: Status, problems: Value) -> Self {
        Self {
            status,
            ..Self::json(&json!({ "problems": problems }))
        }
    }

    pub fn refusal(status: Status, why: &str) -> Self {
        Self {
            status,
            ..Self::new("text/plain; charset=utf-8", why.as_bytes().to_vec())
        }
    }
}
