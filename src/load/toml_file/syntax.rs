//! Parses TOML, and words its mistakes for someone who has never seen the format.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeTable;

use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem, Source};

const MOST_MISTAKES: usize = 10;

/// The file's top table, or nothing if it has mistakes: what follows one is too easily misread.
pub(crate) fn parse<'a>(
    source: &'a Arc<Source>,
    problems: &mut Vec<Problem>,
) -> Option<DeTable<'a>> {
    let (table, mut errors) = DeTable::parse_recoverable(&source.text);
    if errors.is_empty() {
        return Some(table.into_inner());
    }
    errors.sort_by_key(|error| error.span().map_or(usize::MAX, |span| span.start));
    let mut explained_to = None;
    let mut mistakes = 0;
    for error in &errors {
        let span = error.span().unwrap_or_default();
        if mistakes == MOST_MISTAKES || explained_to.is_some_and(|end| span.start <= end) {
            continue;
        }
        let line = line_at(&source.text, span.start);
        let (problem, derails) = explain(source, span, &source.text[line.clone()], error.message());
        explained_to = Some(if derails { usize::MAX } else { line.end });
        problems.push(problem);
        mistakes += 1;
    }
    None
}

fn line_at(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    text[..at].rfind('\n').map_or(0, |end| end + 1)
        ..text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// The problem, and whether it makes nonsense of the lines after it.
fn explain(source: &Arc<Source>, span: Range<usize>, line: &str, reason: &str) -> (Problem, bool) {
    let before_text = line.split(['"', '\'', '#']).next().unwrap_or_default();
    let has_odd_space =
        before_text.contains(|c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{200b}'));
    let line = line.trim();
    let (key, value) = line
        .split_once('=')
        .map_or((line, ""), |(key, value)| (key.trim(), value.trim()));
    let said = |message: &str, hint: &str| {
        Problem::error(Code::TomlSyntax, message)
            .at(source.at(span.clone()))
            .help(hint)
    };
    let quoted = |words: &str| format!("write `{} = \"{}\"`", excerpt(key), excerpt(words));
    if reason.contains("multi-line")
        && reason.contains("expected")
        && span.end >= source.text.trim_end().len()
    {
        let opening = ["\"\"\"", "'''"]
            .iter()
            .filter_map(|quotes| source.text.rfind(quotes))
            .max()
            .unwrap_or(0);
        let problem = said(
            "this text is never closed",
            "end it with the same three quotation marks",
        );
        return (problem.at(source.at(opening..opening + 3)), true);
    }
    let problem = if source.text.starts_with("{\\rtf") || source.text.starts_with("PK\u{3}") {
        let hint = "save it as plain text; in TextEdit, choose Format > Make Plain Text first";
        return (
            said("this file was saved by a word processor", hint).at(source.at(0..2)),
            true,
        );
    } else if line.contains('\r') {
        let hint =
            "open it in a text editor, and save it with Unix (LF) or Windows (CRLF) line ends";
        return (said("this file has old Mac line ends", hint), true);
    } else if line.starts_with("```") {
        said(
            "this line is part of a web page or chat, not of the file",
            "delete it",
        )
    } else if has_odd_space {
        said(
            "this line has a space that only looks like one, as text from a web page may",
            "delete its spaces, and type them again",
        )
    } else if reason.contains("duplicate key") && line.starts_with('[') {
        let hint = "put its keys under the first one; a heading that repeats has two brackets, \
                    as `[[deck.card]]`";
        said("this heading is already in the file", hint)
    } else if reason.contains("duplicate key") {
        let message = format!(
            "`{}` is given twice",
            excerpt(source.text.get(span.clone()).unwrap_or(key))
        );
        said(
            &message,
            "remove one, or if a new piece starts here, put its heading above, such as \
             `[[deck.card]]`",
        )
    } else if value.starts_with(['“', '”', '„', '‘', '’', '«']) {
        let words = value.trim_matches(['“', '”', '„', '‘', '’', '«', '»', '"']);
        said(
            "curly quotation marks cannot enclose text",
            &format!("use straight ones: {}", quoted(words)),
        )
    } else if reason.contains("escape") || reason.contains("unicode value") {
        let hint = "write `\\\\` for a backslash, or put the text in 'single quotation marks'";
        said(
            "a backslash has a special meaning inside \"double quotation marks\"",
            hint,
        )
    } else if value.starts_with(['"', '\''])
        && !value.starts_with("\"\"\"")
        && !value[1..].contains(&value[..1])
    {
        let hint =
            "end it with a quotation mark; text of several lines goes between \"\"\" and \"\"\"";
        return (said("this text is never closed", hint), true);
    } else if value.starts_with(['"', '\'']) && value.matches(&value[..1]).count() > 2 {
        said(
            "a quotation mark ends this text too early",
            "put the whole text between ''' and '''",
        )
    } else if let Some(heading) = with_quoted_names(line) {
        said(
            "a name with spaces, accents or signs needs quotation marks in a heading",
            &format!("write `{heading}`"),
        )
    } else if line.starts_with('[') && !line.contains('=') {
        said(
            "this heading cannot be read",
            "write it like `[[deck.card]]`; a name with spaces needs quotation marks",
        )
    } else if line.contains('=')
        && key.contains(|c: char| !c.is_ascii_alphanumeric() && !"_-.\"'".contains(c))
    {
        let hint = format!(
            "write `\"{}\" = ...`, or use only a to z, digits and `_`",
            excerpt(key)
        );
        said(
            "a key with spaces, accents or signs needs quotation marks",
            &hint,
        )
    } else if line.contains('=') && value.is_empty() {
        said(
            &format!("`{}` has no value", excerpt(key)),
            &format!("{} for empty text", quoted("")),
        )
    } else if line.contains('=') && !value.starts_with(['"', '\'', '[', '{']) {
        said("text needs quotation marks", &quoted(value))
    } else if reason.contains("key with no value") {
        said(
            "this line has no `=`",
            "write `key = \"value\"`, or start the line with `#` to make it a comment",
        )
    } else {
        let hint = "text goes in \"quotation marks\", a list is `[1, 2]`, and a table is `{ a = \
                    1, b = 2 }`";
        return (
            said("this cannot be read as TOML", hint).label(reason),
            true,
        );
    };
    (problem, false)
}

/// `[cards.Rusty Key]` as `[cards."Rusty Key"]`.
fn with_quoted_names(line: &str) -> Option<String> {
    let (inside, _) = line
        .strip_prefix('[')?
        .split_once(']')
        .filter(|(inside, _)| !inside.contains(['[', '"']))?;
    let (set, piece) = inside.split_once('.')?;
    let names = [set, piece].map(|name| name.trim().trim_matches(['“', '”', '„', '\'']));
    let is_bare = |name: &str| {
        name.chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
    };
    let [set, piece] = names.map(|name| {
        if is_bare(name) {
            name.to_owned()
        } else {
            format!("\"{}\"", excerpt(name))
        }
    });
    Some(format!("[{set}.{piece}]")).filter(|heading| heading.contains('"'))
}
