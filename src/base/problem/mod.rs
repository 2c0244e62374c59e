//! The one type for everything that can be wrong, and where it is.

mod place;

pub(crate) use self::place::{Place, Source, column_letters};

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It would print wrong, so the set is not written.
    Error,
    /// It prints, but perhaps not as meant.
    Warning,
    /// A choice that was made for the user.
    Note,
}

/// A piece that a problem touches.
#[derive(Clone, Debug)]
pub(crate) struct Affected {
    pub set: String,
    pub id: String,
    pub name: String,
    /// The field at fault, if one is.
    pub field: Option<String>,
    pub place: Place,
}

/// Something wrong or worth knowing, with where it is and what to do.
#[derive(Clone, Debug)]
pub struct Problem(pub(crate) Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub severity: Severity,
    /// Names no piece, so that one cause on many pieces is one message.
    pub message: String,
    pub place: Place,
    /// A few words under the caret.
    pub label: String,
    /// A second place that had a part, usually in a template, with its label.
    pub related: Option<(Place, String)>,
    pub pieces: Vec<Affected>,
    pub hint: Option<String>,
}

impl Problem {
    fn new(severity: Severity, message: String) -> Self {
        Self(Box::new(Details {
            severity,
            message,
            place: Place::Nowhere,
            label: String::new(),
            related: None,
            pieces: Vec::new(),
            hint: None,
        }))
    }

    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    pub(crate) fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message.into())
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = place;
        self
    }

    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = label.into();
        self
    }

    pub(crate) fn related(mut self, place: Place, label: impl Into<String>) -> Self {
        self.0.related = Some((place, label.into()));
        self
    }

    /// Says what to do.
    pub(crate) fn help(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Helps with the nearest known word, or else with `otherwise`.
    pub(crate) fn suggest(self, nearest: Option<&str>, otherwise: impl Into<String>) -> Self {
        self.help(nearest.map_or_else(
            || otherwise.into(),
            |word| format!("did you mean `{word}`?"),
        ))
    }

    pub(crate) fn affects(mut self, piece: Affected) -> Self {
        self.0.pieces.push(piece);
        self
    }

    pub(crate) fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.place.file()
    }

    /// The line in that file, or the row in a spreadsheet, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.position().map(|(line, _)| line)
    }

    /// The names of the pieces that it touches.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        self.0.pieces.iter().map(|piece| piece.name.as_str())
    }
}
