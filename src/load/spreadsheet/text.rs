//! The text of a CSV or JSON file, in the encoding that the user named or else the likeliest.

use std::sync::Arc;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::choices::{Choices, Chosen};
use crate::base::encoding::{self, Decoded};
use crate::base::names::{excerpt, fold};
use crate::base::problem::{Code, Place, Problem, hint};

pub(super) fn decode(
    bytes: &[u8],
    file: &Arc<str>,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<String, Problem> {
    let Decoded { text, guessed } = match &choices.encoding {
        Some(chosen) => Decoded {
            text: as_chosen(bytes, chosen)?,
            guessed: None,
        },
        None => encoding::decode(bytes),
    };
    if is_other_kind_of_file(&text) {
        let problem = Problem::error(
            Code::SpreadsheetUnreadable,
            "this file is not a spreadsheet that cardpress can read",
        );
        return Err(problem.help(hint![
            "open it in a spreadsheet program, and save it as XLSX or CSV; if it is UTF-16 text, ",
            choices.how_to_set("encoding", "utf-16"),
        ]));
    }
    if let Some(encoding) = guessed {
        problems.push(note_guess(encoding, &text, choices).at(Place::File(file.clone())));
    }
    Ok(text)
}

fn is_other_kind_of_file(text: &str) -> bool {
    const STARTS: [&str; 6] = ["<?xml", "<html", "<!doctype", "<table", "%pdf", "{\\rtf"];
    let start = text[..text.floor_char_boundary(2000)].to_lowercase();
    let controls = start
        .chars()
        .filter(|c| c.is_control() && !c.is_whitespace());
    controls.count() > 3 + start.len() / 20
        || STARTS
            .iter()
            .any(|sign| start.trim_start().starts_with(sign))
}

fn as_chosen(bytes: &[u8], chosen: &Chosen) -> Result<String, Problem> {
    let Some(encoding) = named(&chosen.text) else {
        let message = format!(
            "`{}` is not an encoding that cardpress knows",
            excerpt(&chosen.text)
        );
        return Err(Problem::bad_value(message).at(chosen.place.clone()).help(
            "some are utf-8, utf-16, windows-1250, windows-1251, windows-1252, macintosh, \
             shift_jis and gbk",
        ));
    };
    let (text, used, has_errors) = encoding.decode(bytes);
    if has_errors {
        let message = format!("the spreadsheet is not written in {}", used.name());
        return Err(Problem::error(Code::WrongEncoding, message)
            .at(chosen.place.clone())
            .help("save it as CSV UTF-8, or name no encoding, and the likeliest is used"));
    }
    Ok(text.into_owned())
}

/// By a name that the web has for it, or one that Windows and Excel show.
fn named(name: &str) -> Option<&'static Encoding> {
    let short = fold(name);
    let code_page = short.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let on_the_web = match (&*short, code_page) {
        ("macroman", _) => "macintosh",
        ("utf16", _) => "utf-16",
        ("ansi", _) => "windows-1252",
        (_, "932") => "shift_jis",
        (_, "936") => "gbk",
        (_, "949") => "euc-kr",
        (_, "950") => "big5",
        _ => &format!("windows-{code_page}"),
    };
    [name, &short, on_the_web]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// Quotes a word that depends on the guess, since only the user can tell whether it is right.
fn note_guess(encoding: &'static Encoding, text: &str, choices: &Choices) -> Problem {
    let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
    let sample = excerpt(words.find(|word| !word.is_ascii()).unwrap_or_default());
    let name = encoding.name().to_lowercase();
    let other = if encoding == WINDOWS_1252 {
        "windows-1250"
    } else {
        "windows-1252"
    };
    let message = format!(
        "this file does not say what encoding it has; read as {name}, it has words like `{sample}`"
    );
    Problem::note(Code::EncodingGuessed, message).help(hint![
        "if that is wrong, save it as CSV UTF-8, or name its encoding: ",
        choices.how_to_set("encoding", other),
    ])
}
