//! What a note-taking app or a web page puts round a line of a list: bullets, numbers, tick boxes
//! and links.

use std::borrow::Cow;

const BULLETS: &[&str] = &["- ", "* ", "+ ", "•", "SB:", "sb:"];
const EMPTY_BOXES: &[&str] = &["[ ]", "[]", "[_]", "( )", "☐", "□", "⬜", "❌", "✗"];
const TICKED_BOXES: &[&str] = &["[x]", "[X]", "[✓]", "☑", "☒", "✅", "✓", "✔"];

/// Without a bullet, a list's numbering or a tick box.
pub(super) fn unmarked(line: &str) -> &str {
    let line = without_bullet(line);
    without(line, EMPTY_BOXES)
        .or_else(|| without(line, TICKED_BOXES))
        .unwrap_or(line)
}

pub(super) fn is_unticked(line: &str) -> bool {
    without(without_bullet(line), EMPTY_BOXES).is_some()
}

/// The number of `4. Name` or `4) Name`, and the rest.
pub(super) fn numbered(line: &str) -> Option<(u64, &str)> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = Some(&line[..line.len() - rest.len()]).filter(|digits| !digits.is_empty())?;
    Some((
        digits.parse().unwrap_or(u64::MAX),
        without(rest, &[". ", ") ", ".\t"])?,
    ))
}

fn without_bullet(line: &str) -> &str {
    numbered(line)
        .map(|(_, rest)| rest)
        .or_else(|| without(line, BULLETS))
        .unwrap_or(line)
}

fn without<'a>(line: &'a str, marks: &[&str]) -> Option<&'a str> {
    marks
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
        .map(str::trim_start)
}

/// `[Name](https://…) _(Set)_` is `Name (Set)`, and a bare address is nothing.
pub(super) fn without_links(line: &str) -> Cow<'_, str> {
    if !line.contains("://") && !line.contains("](") {
        return line.into();
    }
    let mut plain = String::new();
    let mut rest = line;
    while let Some((before, after)) = rest.split_once("](") {
        let (start, words) = before.rsplit_once('[').unwrap_or(("", before));
        plain.extend([start, words]);
        // An address may hold brackets of its own.
        let address = after.split(' ').next().unwrap_or_default();
        rest = address
            .rfind(')')
            .or_else(|| after.find(')'))
            .map_or("", |close| &after[close + 1..]);
    }
    plain.push_str(rest);
    let words = plain
        .split_inclusive([' ', '\t', ',', ';', '|'])
        .filter(|word| !word.contains("://"));
    let plain = words
        .collect::<String>()
        .replace("_(", "(")
        .replace(")_", ")");
    plain
        .trim_start()
        .trim_end_matches([' ', '\t', ',', ';', '|', '-', '–'])
        .to_owned()
        .into()
}
