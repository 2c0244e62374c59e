//! `{{ page_of("Combat") }}`: the page that a heading is on.

use rustc_hash::FxHashMap;

use super::document::{Block, Body};
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Problem};

/// Each heading's words and page, in order.
#[derive(Clone, Default, PartialEq)]
pub(super) struct HeadingPages(Vec<(String, usize)>);

/// The heading that `source`, with its braces, asks about.
pub(super) fn asked(source: &str) -> Option<&str> {
    let call = source.strip_prefix("{{")?.strip_suffix("}}")?.trim();
    let quoted = call.strip_prefix("page_of(")?.strip_suffix(')')?.trim();
    quoted.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

impl HeadingPages {
    /// `pages` are by the index of the block.
    pub fn new(blocks: &[Block], pages: &FxHashMap<usize, usize>) -> Self {
        let headings = blocks.iter().enumerate().filter_map(|(index, block)| {
            let Body::Text { words, .. } = &block.body else {
                return None;
            };
            let page = *pages.get(&index)?;
            Some((words.prose().trim().to_owned(), page))
        });
        Self(headings.collect())
    }

    /// That of the first heading with those words.
    pub fn page(&self, heading: &str) -> Result<usize, Problem> {
        let folded = fold(heading);
        if let Some((_, page)) = self.0.iter().find(|(words, _)| fold(words) == folded) {
            return Ok(*page);
        }
        let message = format!("there is no heading `{}`", excerpt(heading));
        Err(Problem::error(Code::BadReference, message).suggest(
            nearest(heading, self.0.iter().map(|(words, _)| &**words)),
            "give all the words of one of this booklet's headings",
        ))
    }
}
