//! The page, on which games are printed, changed and proxied, and the answers to its requests.
//! Nothing here opens a socket, so it runs in a browser too.
//!
//! The page in `page/` asks `routes` for a game's `gallery`, and is answered when it changes.
//! Pictures are named by their digests, so the browser fetches only those that differ.

mod advice;
mod archive;
mod background;
mod editor;
mod edits;
mod face_pictures;
mod gallery;
mod job;
mod loaded_game;
mod message;
mod open_game;
mod options;
mod pictures;
mod print;
mod problems;
mod proxy;
mod proxy_advice;
mod routes;
mod search;
mod session;
mod shelf;
mod start;
mod storage;
mod upload;

pub(crate) use self::job::Job;
pub(crate) use self::message::{Request, Response, Status};
pub use self::options::PreviewOptions;
pub(crate) use self::routes::Site;

#[cfg(test)]
mod tests;
