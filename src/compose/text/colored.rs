//! The colours that tags such as `<span style="color:red">` give to words.

use crate::base::color::{self, Color};
use crate::base::problem::{Problem, Severity};
use crate::model::expression::not_a_colour;

/// As small text needs, by WCAG.
const READABLE: f32 = 4.5;

/// The tags that are open at one point of a text.
#[derive(Default)]
pub(crate) struct OpenColors {
    /// The name of each, and the colour inside it.
    open: Vec<(String, Option<Color>)>,
    pub problems: Vec<Problem>,
}

impl OpenColors {
    pub fn current(&self) -> Option<Color> {
        self.open.last().and_then(|(_, color)| *color)
    }

    /// Takes in a tag called `name`, which is written as `tag`.
    pub fn read(&mut self, name: &str, tag: &str) {
        if tag.starts_with("</") {
            if let Some(at) = self.open.iter().rposition(|(open, _)| open == name) {
                self.open.truncate(at);
            }
        } else if !tag.ends_with("/>") && !matches!(name, "br" | "hr" | "img") {
            let own = written(name, &tag.to_lowercase()).and_then(|text| self.parse(text));
            self.open.push((name.to_owned(), own.or(self.current())));
        }
    }

    fn parse(&mut self, text: &str) -> Option<Color> {
        if matches!(text, "" | "inherit" | "initial" | "unset" | "currentcolor") {
            return None;
        }
        // Old HTML leaves out the `#`.
        let bare = || format!("#{text}").parse().ok().filter(|_| text.len() == 6);
        let color = text.parse().ok().or_else(bare);
        if color.is_none() {
            // The words still print, in the colour of those round them.
            let mut problem = not_a_colour(text);
            problem.0.severity = Severity::Warning;
            self.problems.push(problem);
        }
        color
    }
}

fn written<'a>(name: &str, tag: &'a str) -> Option<&'a str> {
    let declarations = attribute(tag, "style")
        .into_iter()
        .flat_map(|style| style.rsplit(';'));
    let styled = declarations
        .filter_map(|declaration| declaration.split_once(':'))
        .find(|(property, _)| property.trim() == "color")
        .map(|(_, value)| value.trim_end().trim_end_matches("!important"));
    let color = styled.or_else(|| attribute(tag, "color").filter(|_| name == "font"));
    color.map(str::trim)
}

/// Spreadsheets curl quotation marks, and people leave them out.
fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    const QUOTES: [char; 7] = ['"', '\'', '“', '”', '„', '‘', '’'];
    let mut after = tag.match_indices(name).filter_map(|(at, _)| {
        let rest = tag[at + name.len()..].trim_start().strip_prefix('=')?;
        tag[..at]
            .ends_with(char::is_whitespace)
            .then(|| rest.trim_start())
    });
    let value = after.next()?;
    match value.strip_prefix(QUOTES) {
        Some(quoted) if value.starts_with('"') => quoted.split('"').next(),
        Some(quoted) => quoted.split(QUOTES).next(),
        None => value.split([' ', '>']).next(),
    }
}

/// In low ink every ground is white, so a colour keeps its hue but must be dark enough to read.
pub(crate) fn on_white(color: Color) -> Color {
    let darker = |step: u8| color::mix(color, Color::black(), f32::from(step) / 20.0);
    let is_readable = |ink: &Color| color::contrast_ratio(*ink, Color::white()) >= READABLE;
    let is_grey = color.red == color.green && color.green == color.blue;
    let readable = (0..=20).map(darker).find(is_readable);
    readable.filter(|_| !is_grey).unwrap_or(Color::black())
}
