//! The light markup of card text: Markdown emphasis, simple HTML tags and `:icon:`.
//!
//! A CommonMark parser would also find lists, links and code in card text, and drop their
//! characters.

use pulldown_cmark::{Event, Parser};

use super::colored::OpenColors;
use super::style::Style;
use crate::base::color::Color;
use crate::base::problem::Problem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Emphasis {
    pub bold: bool,
    pub italic: bool,
    pub strike: bool,
    pub underline: bool,
    pub raised: bool,
    pub lowered: bool,
    pub color: Option<Color>,
}

impl Emphasis {
    /// This emphasis within `outer`.
    pub fn inside(self, outer: Self) -> Self {
        Self {
            bold: self.bold || outer.bold,
            italic: self.italic || outer.italic,
            strike: self.strike || outer.strike,
            underline: self.underline || outer.underline,
            raised: self.raised || outer.raised,
            lowered: self.lowered || outer.lowered,
            color: self.color.or(outer.color),
        }
    }

    /// For a digest. The colour is not among them, since a template gives that to a `<tspan>`.
    pub fn bits(self) -> u64 {
        let flags = [
            self.bold,
            self.italic,
            self.strike,
            self.underline,
            self.raised,
            self.lowered,
        ];
        flags
            .iter()
            .fold(0, |bits, flag| bits << 1 | u64::from(*flag))
    }

    pub fn apply(self, style: &Style) -> Style {
        let mut style = style.clone();
        if self.bold {
            style.font.weight = style.font.weight.max(700);
        }
        style.font.italic |= self.italic;
        style.strike |= self.strike;
        style.underline |= self.underline;
        if self.raised || self.lowered {
            style.rise += style.size * if self.raised { 0.35 } else { -0.15 };
            style.size *= 0.7;
        }
        style
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Marked {
    Text(String),
    /// The name between the colons.
    Icon(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Bold,
    Italic,
    Strike,
    Underline,
    Raised,
    Lowered,
}

enum Token {
    Content(Marked),
    /// A row of `*`, `_` or `~`; `left` of them have found no partner and so are printed.
    Delimiters {
        mark: char,
        left: usize,
        ends: Vec<Effect>,
        starts: Vec<Effect>,
    },
    Tag(Effect, bool),
    /// The colour from here on.
    Color(Option<Color>),
}

/// Whether `source` is sure to print just as it is.
pub(crate) fn is_plain(source: &str) -> bool {
    !source.bytes().any(|byte| {
        matches!(
            byte,
            b'*' | b'_' | b'~' | b'<' | b'&' | b':' | b'\\' | b'\r'
        )
    })
}

pub(crate) fn parse(source: &str) -> Vec<(Marked, Emphasis)> {
    parse_checked(source, &mut Vec::new())
}

/// `problems` gains a warning for each colour that is none.
pub(crate) fn parse_checked(source: &str, problems: &mut Vec<Problem>) -> Vec<(Marked, Emphasis)> {
    if is_plain(source) {
        return vec![(Marked::Text(source.into()), Emphasis::default())];
    }
    let mut depth = [0usize; 6];
    let mut parsed: Vec<(Marked, Emphasis)> = Vec::new();
    let mut color = None;
    let mut colors = OpenColors::default();
    let mut add = |content: Marked, depth: [usize; 6], color| {
        let [bold, italic, strike, underline, raised, lowered] = depth.map(|depth| depth > 0);
        let emphasis = Emphasis {
            bold,
            italic,
            strike,
            underline,
            raised,
            lowered,
            color,
        };
        match (parsed.last_mut(), content) {
            (_, Marked::Text(text)) if text.is_empty() => {}
            (Some((Marked::Text(last), same)), Marked::Text(text)) if *same == emphasis => {
                last.push_str(&text)
            }
            (_, content) => parsed.push((content, emphasis)),
        }
    };
    for token in tokens(
        &source.replace("\r\n", "\n").replace('\r', "\n"),
        &mut colors,
    ) {
        match token {
            Token::Content(content) => add(content, depth, color),
            Token::Color(own) => color = own,
            Token::Tag(effect, true) => depth[effect as usize] += 1,
            Token::Tag(effect, false) => {
                depth[effect as usize] = depth[effect as usize].saturating_sub(1)
            }
            Token::Delimiters {
                mark,
                left,
                ends,
                starts,
            } => {
                for effect in ends.iter() {
                    depth[*effect as usize] = depth[*effect as usize].saturating_sub(1);
                }
                add(Marked::Text(mark.to_string().repeat(left)), depth, color);
                for effect in starts.iter() {
                    depth[*effect as usize] += 1;
                }
            }
        }
    }
    problems.append(&mut colors.problems);
    parsed
}

/// Text in which only `:icon:` means anything.
pub(crate) fn icons(text: &str) -> Vec<Marked> {
    let mut parts = Vec::new();
    let mut from = 0;
    for (at, _) in text.match_indices(':') {
        if let Some(name) =
            icon_name(&text[at..], text[..at].chars().next_back()).filter(|_| at >= from)
        {
            parts.extend([
                Marked::Text(text[from..at].into()),
                Marked::Icon(name.into()),
            ]);
            from = at + name.len() + 2;
        }
    }
    parts.push(Marked::Text(text[from..].into()));
    parts
}

fn tokens(source: &str, colors: &mut OpenColors) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut text = String::new();
    let mut openers = Vec::new();
    let mut at = 0;
    while let Some(c) = source[at..].chars().next() {
        let before = source[..at].chars().next_back();
        let rest = &source[at..];
        let mut push = |token: Token, text: &mut String| {
            tokens.extend([Token::Content(Marked::Text(std::mem::take(text))), token])
        };
        at += if c == '\\' && rest[1..].starts_with(['*', '_', '~', ':', '<', '&', '\\']) {
            text.push_str(&rest[1..2]);
            2
        } else if rest.starts_with("\\n") {
            text.push('\n');
            2
        } else if let Some(name) = icon_name(rest, before) {
            push(Token::Content(Marked::Icon(name.into())), &mut text);
            name.len() + 2
        } else if let Some((entity, length)) = entity(rest) {
            text.push_str(&entity);
            length
        } else if let Some((name, opens, length)) = tag(rest) {
            let at_line_start = text.ends_with('\n')
                || source[..at]
                    .trim_end_matches(|c| c != '\n' && c != ' ')
                    .is_empty()
                    && text.is_empty();
            match (tag_effect(&name), &*name) {
                (Some(effect), _) => push(Token::Tag(effect, opens), &mut text),
                (None, "br") => text.push('\n'),
                (None, "span" | "font") => {}
                (None, _) if !at_line_start && !rest[length..].starts_with('\n') => text.push('\n'),
                _ => {}
            }
            let outer = colors.current();
            colors.read(&name, &rest[..length]);
            if colors.current() != outer {
                push(Token::Color(colors.current()), &mut text);
            }
            if name == "li" && opens {
                text.push_str("• ");
            }
            length
        } else if matches!(c, '*' | '_' | '~') {
            let length = rest.len() - rest.trim_start_matches(c).len();
            push(
                Token::Delimiters {
                    mark: c,
                    left: length,
                    ends: Vec::new(),
                    starts: Vec::new(),
                },
                &mut text,
            );
            pair_up(
                &mut tokens,
                &mut openers,
                c,
                before,
                rest[length..].chars().next(),
            );
            length
        } else {
            text.push(c);
            c.len_utf8()
        };
    }
    tokens.push(Token::Content(Marked::Text(text)));
    tokens
}

/// Lets the newest delimiters close earlier ones, and then wait for a partner themselves.
fn pair_up(
    tokens: &mut [Token],
    openers: &mut Vec<(usize, char)>,
    mark: char,
    before: Option<char>,
    after: Option<char>,
) {
    // `2*X`, `(1+2)*3`, `*/*` and `snake_case_name` are not emphasis.
    let inside_word =
        before.is_some_and(char::is_alphanumeric) && after.is_some_and(char::is_alphanumeric);
    let arithmetic =
        before.is_some_and(|c| c.is_ascii_digit()) && after.is_some_and(|c| c.is_ascii_digit());
    // Scripts with no capitals often have no spaces either, so their emphasis has to start inside a
    // word.
    let is_operand = |c: Option<char>, bracket| {
        c.is_some_and(|c| {
            c == bracket || c.is_ascii_digit() || c.is_lowercase() || c.is_uppercase()
        })
    };
    let Some((Token::Delimiters { left, ends, .. }, earlier)) = tokens.split_last_mut() else {
        return;
    };
    let product = mark == '*' && *left == 1 && is_operand(before, ')') && is_operand(after, '(');
    if arithmetic || product || (mark == '_' && inside_word) {
        return;
    }
    while before.is_some_and(|c| !c.is_whitespace()) && *left > 0 {
        let Some(position) = openers.iter().rposition(|(_, other)| *other == mark) else {
            break;
        };
        let Token::Delimiters {
            left: waiting,
            starts,
            ..
        } = &mut earlier[openers[position].0]
        else {
            break;
        };
        let (used, effect) = match (mark, (*left).min(*waiting)) {
            ('~', 1) => break,
            ('~', _) => (2, Effect::Strike),
            (_, 1) => (1, Effect::Italic),
            _ => (2, Effect::Bold),
        };
        *left -= used;
        *waiting -= used;
        starts.push(effect);
        ends.push(effect);
        if *waiting == 0 {
            openers.remove(position);
        }
    }
    // A row of four or more is a blank to fill in.
    if (1..4).contains(left) && after.is_some_and(|c| !c.is_whitespace() && !"/.,;)".contains(c)) {
        openers.push((earlier.len(), mark));
    }
}

/// `:coin:`, but not the middle of `12:30:45` or `Type:Beast:Cat`.
fn icon_name(rest: &str, before: Option<char>) -> Option<&str> {
    let inner = rest.strip_prefix(':')?;
    let name = &inner[..inner.find(|c: char| !c.is_alphanumeric() && c != '-' && c != '_')?];
    let after = inner[name.len()..].strip_prefix(':')?.chars().next();
    let in_word = before.is_some_and(|c| c.is_ascii_alphabetic())
        && after.is_some_and(|c| c.is_ascii_alphabetic());
    (name.starts_with(char::is_alphabetic) && !in_word).then_some(name)
}

/// Any of HTML's, by name or number, and its length.
fn entity(rest: &str) -> Option<(String, usize)> {
    let inner = rest.strip_prefix('&')?;
    let name = &inner[..inner.bytes().take(32).position(|byte| byte == b';')?];
    let typed = &rest[..name.len() + 2];
    let meant = match name.strip_prefix('#') {
        Some(digits) => {
            let code = digits
                .strip_prefix('x')
                .map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
            char::from_u32(code.ok()?)?.to_string()
        }
        // The Markdown parser has the table of names.
        None if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) => Parser::new(typed)
            .filter_map(|event| {
                if let Event::Text(text) = event {
                    Some(text.into_string())
                } else {
                    None
                }
            })
            .collect(),
        None => return None,
    };
    (meant != typed).then_some((meant, typed.len()))
}

/// A tag that is understood: its name, whether it opens, and its length. Any other is printed as
/// typed.
fn tag(rest: &str) -> Option<(String, bool, usize)> {
    let inner = rest.strip_prefix('<')?;
    let inner = &inner[..inner.bytes().take(200).position(|byte| byte == b'>')?];
    let (name, attributes) = inner
        .trim_matches('/')
        .split_once(' ')
        .unwrap_or((inner.trim_matches('/'), ""));
    let name = name.to_ascii_lowercase();
    let known = tag_effect(&name).is_some()
        || ["br", "p", "div", "li", "ul", "ol", "hr", "span", "font"].contains(&&*name);
    (known && (attributes.trim().is_empty() || attributes.contains('=')))
        .then(|| (name, !inner.starts_with('/'), inner.len() + 2))
}

fn tag_effect(name: &str) -> Option<Effect> {
    Some(match name {
        "b" | "strong" => Effect::Bold,
        "i" | "em" | "cite" => Effect::Italic,
        "s" | "del" | "strike" => Effect::Strike,
        "u" => Effect::Underline,
        "sup" => Effect::Raised,
        "sub" => Effect::Lowered,
        _ => return None,
    })
}
