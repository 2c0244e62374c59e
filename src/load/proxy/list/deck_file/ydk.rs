//! YGOPro's `.ydk`: a card's number on a line for each copy, under `#main`, `#extra` and `!side`.

use std::sync::Arc;

use super::slot::{CardCode, Slot, Slots};
use crate::base::problem::{Problem, Source};
use crate::load::proxy::list::lines::lines;

/// An ordinary list may have such headings too, but has names under them.
pub(super) fn is_one(text: &str) -> bool {
    let lines = || text.split(['\n', '\r']).map(str::trim);
    let is_heading = |line: &str| {
        let mut headings = ["#main", "#extra", "!side"].iter();
        headings.any(|heading| heading.eq_ignore_ascii_case(line))
    };
    let cards = || lines().filter(|line| !is_remark(line));
    lines().any(is_heading) && cards().filter_map(number).count() * 2 > cards().count()
}

pub(super) fn read(source: &Arc<Source>, slots: &mut Slots) -> Result<&'static str, Problem> {
    for line in lines(source).filter(|line| !is_remark(line.typed)) {
        let code = number(line.typed).map(|digits| CardCode::Number(digits.into()));
        let slot = Slot {
            name: if code.is_some() { "" } else { line.typed }.into(),
            code,
            place: line.place,
            ..Slot::default()
        };
        slots.add(slot, "1")?;
    }
    Ok("a YGOPro deck")
}

fn is_remark(line: &str) -> bool {
    line.is_empty() || line.starts_with(['#', '!']) || line.starts_with("//")
}

/// Without its leading zeros, or the comment that some programs put after it.
fn number(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &line[..line.len() - rest.len()];
    let is_alone = is_remark(rest.trim_start()) || rest.trim_start().starts_with("--");
    (is_alone && !digits.is_empty()).then(|| match digits.trim_start_matches('0') {
        "" => "0",
        digits => digits,
    })
}
