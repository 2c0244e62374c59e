//! A text file's bytes to characters, with a word to the user wherever that took a guess.

use std::sync::Arc;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::choices::{Choices, Chosen};
use crate::base::encoding;
use crate::base::names::{excerpt, fold};
use crate::base::problem::{Place, Problem};

/// With this many letters outside ASCII, a guess is seldom wrong.
const AMPLE_EVIDENCE: usize = 200;

pub(super) fn decode(
    bytes: &[u8],
    file: &Arc<str>,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<String, Problem> {
    let (text, doubt) = match &choices.encoding {
        Some(chosen) => (as_chosen(bytes, chosen, choices)?, None),
        None => guess(bytes, choices),
    };
    let start = &text[..text.floor_char_boundary(2000)];
    let controls = start
        .chars()
        .filter(|c| c.is_control() && !c.is_whitespace())
        .count();
    let markup = start.trim_start().to_lowercase();
    if controls > 3 + start.len() / 20
        || ["<?xml", "<html", "<!doctype", "<table", "%pdf", "{\\rtf"]
            .iter()
            .any(|sign| markup.starts_with(sign))
    {
        return Err(
            Problem::error("this file is not a spreadsheet that cardpress can read")
                .help("open it in a spreadsheet program, and save it as XLSX or CSV"),
        );
    }
    problems.extend(doubt.map(|problem| problem.at(Place::File(file.clone()))));
    Ok(text)
}

fn as_chosen(bytes: &[u8], chosen: &Chosen, choices: &Choices) -> Result<String, Problem> {
    let short = fold(&chosen.text);
    let page = short.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let label = match (&*short, page) {
        ("macroman", _) => "macintosh".into(),
        ("utf16", _) | ("unicode", _) => "utf-16".into(),
        ("ansi", _) => "windows-1252".into(),
        (_, "932") => "shift_jis".into(),
        (_, "936") => "gbk".into(),
        (_, "949") => "euc-kr".into(),
        (_, "950") => "big5".into(),
        _ => format!("windows-{page}"),
    };
    let known = [&chosen.text, &short, &label]
        .iter()
        .find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()));
    let refusal = |message: String| Problem::error(message).at(chosen.place.clone());
    let encoding = known.ok_or_else(|| {
        refusal(format!("`{}` is not an encoding that cardpress knows", excerpt(&chosen.text)))
            .help("some are utf-8, utf-16, windows-1250, windows-1251, windows-1252, macintosh, shift_jis and gbk")
    })?;
    match encoding.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, used, true) => {
            let likely = encoding::decode(bytes)
                .guessed
                .unwrap_or(encoding_rs::UTF_8)
                .name()
                .to_lowercase();
            let hint = format!(
                "save it as CSV UTF-8, or {}",
                choices.how_to_set("encoding", &likely)
            );
            Err(refusal(format!("the spreadsheet is not written in {}", used.name())).help(hint))
        }
    }
}

fn guess(bytes: &[u8], choices: &Choices) -> (String, Option<Problem>) {
    let decoded = encoding::decode(bytes);
    let Some(encoding) = decoded.guessed else {
        let damaged = ["Ã©", "Ã¤", "Ã¶", "Ã¼", "â€", "\u{fffd}"];
        let sign = damaged
            .iter()
            .filter(|_| !decoded.text.is_ascii())
            .find_map(|sign| decoded.text.find(sign));
        let doubt = sign.map(|at| {
            Problem::warning(format!(
                "some letters were garbled before this file was saved, as in `{}`",
                word_at(&decoded.text, at)
            ))
            .help("export the cards again from the original, choosing UTF-8 as the encoding")
        });
        return (decoded.text, doubt);
    };
    let name = encoding.name().to_lowercase();
    let other = if encoding == WINDOWS_1252 {
        "windows-1250"
    } else {
        "windows-1252"
    };
    let hint = format!(
        "if that is wrong, save it as CSV UTF-8, or name its encoding: {}",
        choices.how_to_set("encoding", other)
    );
    if let Some((text, at)) = mostly_utf8(bytes) {
        let message = format!(
            "this file mixes UTF-8 with another encoding, which was read as `{}`",
            word_at(&text, at)
        );
        return (text, Some(Problem::warning(message).help(hint)));
    }
    let text = decoded.text;
    let foreign = || text.char_indices().filter(|(_, c)| !c.is_ascii());
    let is_odd = |(at, c): &(usize, char)| {
        !c.is_alphabetic()
            && !"’–—…\u{a0}".contains(*c)
            && text[..*at].ends_with(char::is_alphabetic)
            && text[at + c.len_utf8()..].starts_with(char::is_alphabetic)
    };
    let odd = foreign().find(is_odd).filter(|_| encoding.is_single_byte());
    let is_likely =
        odd.is_none() && (encoding == WINDOWS_1252 || foreign().nth(AMPLE_EVIDENCE).is_some());
    let sample = word_at(
        &text,
        odd.or_else(|| foreign().next()).map_or(0, |(at, _)| at),
    );
    let message = format!(
        "this file does not say what encoding it has; read as {name}, it has words like `{sample}`"
    );
    let problem = if is_likely {
        Problem::note(message)
    } else {
        Problem::warning(message)
    };
    (text, Some(problem.help(hint)))
}

/// UTF-8 into which a few letters were pasted from Windows, and where the first of those is.
fn mostly_utf8(bytes: &[u8]) -> Option<(String, usize)> {
    let mut text = String::new();
    let mut first = None;
    let mut sound = 0;
    let mut stray = 0;
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += chunk.invalid().len();
        first = first.or(Some(text.len()));
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    first.filter(|_| sound >= stray).map(|at| (text, at))
}

fn word_at(text: &str, at: usize) -> String {
    let is_break = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric();
    let start = text[..at].rfind(is_break).map_or(0, |before| before + 1);
    excerpt(text[start..].split(is_break).next().unwrap_or_default())
}
