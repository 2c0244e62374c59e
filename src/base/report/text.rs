//! A report for people, laid out as a compiler's is.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Report;
use crate::base::names::{counted, excerpt};
use crate::base::problem::{Affected, Place, Problem, Severity, column_letters};

/// With more problems of one kind than this from one place in a template, only the first is spelt
/// out.
const MOST_ALIKE: usize = 4;
const MOST_NAMES: usize = 8;
const WIDTH: usize = 120;

impl Report {
    /// The problems as the command prints them, with a terminal's colours if `color` is set.
    pub fn to_text(&self, color: bool) -> String {
        let mut kinds = FxHashMap::<_, Vec<usize>>::default();
        for (index, problem) in self.problems.iter().enumerate() {
            let kind = match &problem.0.related {
                Some((place, _)) => (Some(place.identity()), None),
                None if is_of_template(problem) => (None, Some(problem.message())),
                None => continue,
            };
            kinds
                .entry((problem.severity(), problem.0.code, kind))
                .or_default()
                .push(index);
        }
        let is_crowd = |alike: &&Vec<usize>| {
            alike.len() > MOST_ALIKE || is_of_template(&self.problems[alike[0]])
        };
        let mut folded: FxHashMap<usize, &[usize]> = kinds
            .values()
            .filter(is_crowd)
            .map(|alike| (alike[0], &alike[1..]))
            .collect();
        let hidden: FxHashSet<usize> = folded.values().copied().flatten().copied().collect();
        let shown = self
            .problems
            .iter()
            .enumerate()
            .filter(|(index, _)| !hidden.contains(index));
        let alike = |indexes: &[usize]| {
            indexes
                .iter()
                .map(|index| &self.problems[*index])
                .collect::<Vec<_>>()
        };
        shown
            .map(|(index, problem)| {
                render(
                    problem,
                    &alike(folded.remove(&index).unwrap_or_default()),
                    color,
                ) + "\n\n"
            })
            .collect()
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.to_text(false))
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&render(self, &[], false))
    }
}

impl std::error::Error for Problem {}

fn render(problem: &Problem, alike: &[&Problem], color: bool) -> String {
    let details = &problem.0;
    let level = match details.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = point_at(
        Group::with_title(level.primary_title(&details.message)),
        &details.place,
        &details.label,
        AnnotationKind::Primary,
    );
    if let Some((place, label)) = &details.related {
        group = point_at(group, place, label, AnnotationKind::Context);
    }
    let cell = match &details.place {
        Place::Cell { row, column: 0, .. } => Some(format!("row {row}")),
        Place::Cell { row, column, .. } => {
            Some(format!("row {row}, column {}", column_letters(*column)))
        }
        _ => None,
    };
    let label = Some(details.label.clone())
        .filter(|label| !label.is_empty() && !matches!(details.place, Place::Text(..)));
    let others = (!alike.is_empty()).then(|| {
        format!(
            "{} like this: {}",
            alike.len(),
            listed(alike.iter().map(|other| in_brief(other)), alike.len())
        )
    });
    let pieces = (!details.pieces.is_empty()).then(|| names(problem));
    for (name, text) in [
        ("cell", cell),
        ("note", label),
        ("piece", pieces),
        ("more", others),
    ] {
        group =
            group.elements(text.map(|text| Level::NOTE.with_name(name).message(printable(&text))));
    }
    group = group.elements(
        details
            .hint
            .as_deref()
            .map(|hint| Level::HELP.message(printable(hint))),
    );
    if color {
        Renderer::styled()
    } else {
        Renderer::plain()
    }
    .term_width(WIDTH)
    .render(&[group])
}

/// A game's own text must not send commands to the terminal.
fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\n' { ' ' } else { c })
        .collect()
}

/// Whether a template alone is at fault.
fn is_of_template(problem: &Problem) -> bool {
    let details = &problem.0;
    details.related.is_none()
        && details
            .pieces
            .first()
            .is_some_and(|piece| matches!(piece.place, Place::Nowhere))
}

/// The pieces, each with its own line unless that is the one shown.
fn names(problem: &Problem) -> String {
    let mut seen = FxHashSet::default();
    let pieces: Vec<_> = problem
        .0
        .pieces
        .iter()
        .filter(|piece| seen.insert((&piece.name, piece.place.identity())))
        .collect();
    let name = |piece: &&Affected| match piece.place.position() {
        Some(_) if problem.0.place.identity() != piece.place.identity() => {
            format!("{} ({})", piece.name, piece.place)
        }
        _ => piece.name.clone(),
    };
    listed(pieces.iter().map(name), pieces.len())
}

fn listed(names: impl Iterator<Item = String>, count: usize) -> String {
    let first = names.take(MOST_NAMES).collect::<Vec<_>>().join(", ");
    match count.checked_sub(MOST_NAMES).filter(|more| *more > 0) {
        Some(more) => format!(
            "{first} and {}; `check --json` lists them all",
            counted(more, "other")
        ),
        None => first,
    }
}

fn point_at<'a>(
    group: Group<'a>,
    place: &'a Place,
    label: &'a str,
    kind: AnnotationKind,
) -> Group<'a> {
    match (place, place.position()) {
        (Place::Text(source, span), Some((line, _))) => {
            let text = &source.text;
            // One line is enough, and of an SVG that is all one line, only a part.
            let from = text[..span.start]
                .rfind('\n')
                .map_or(0, |at| at + 1)
                .max(text.floor_char_boundary(span.start.saturating_sub(2000)));
            let line_end = text[span.start..]
                .find(['\r', '\n'])
                .map_or(text.len(), |at| span.start + at);
            let to = line_end.min(text.floor_char_boundary(span.start + 400));
            let marked = span.start - from
                ..span
                    .end
                    .min(to)
                    .min(text.floor_char_boundary(span.start + 80))
                    - from;
            let annotation = kind
                .span(marked)
                .label(Some(label).filter(|label| !label.is_empty()));
            group.element(
                Snippet::source(&text[from..to])
                    .path(&source.name)
                    .line_start(line)
                    .annotation(annotation),
            )
        }
        (Place::Cell { file, .. }, Some((row, _))) => {
            group.element(Origin::path(&**file).line(row))
        }
        _ => group.elements(place.file().map(Origin::path)),
    }
}

/// A few words by which to find a problem that is not spelt out.
fn in_brief(problem: &Problem) -> String {
    let Some(piece) = problem
        .0
        .pieces
        .first()
        .filter(|_| !is_of_template(problem))
    else {
        return problem.0.place.to_string();
    };
    match &problem.0.subject {
        Some(subject) => format!("{} on {} ({})", excerpt(subject), piece.name, piece.place),
        None => format!("{} ({})", piece.name, piece.place),
    }
}
