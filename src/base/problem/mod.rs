//! The one type for everything that can be wrong, and where it is.

mod advice;
mod code;
mod place;

pub use self::advice::Advice;
pub(crate) use self::advice::{Hint, hint};
pub(crate) use self::code::Code;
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
    pub code: Code,
    /// Names no piece, so that one cause on many pieces is one message.
    pub message: String,
    /// The value or name at fault, where the message is about one.
    pub subject: Option<String>,
    pub place: Place,
    /// A few words under the caret.
    pub label: String,
    /// A second place that had a part, usually in a template, with its label.
    pub related: Option<(Place, String)>,
    pub pieces: Vec<Affected>,
    pub advice: Vec<Advice>,
    /// The advice as the command prints it.
    pub hint: Option<String>,
}

impl Problem {
    fn new(severity: Severity, code: Code, message: String) -> Self {
        Self(Box::new(Details {
            severity,
            code,
            message,
            subject: None,
            place: Place::Nowhere,
            label: String::new(),
            related: None,
            pieces: Vec::new(),
            advice: Vec::new(),
            hint: None,
        }))
    }

    pub(crate) fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message.into())
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message.into())
    }

    pub(crate) fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message.into())
    }

    /// For a value that an option or key cannot take. `why` says what it can.
    pub(crate) fn bad_value(why: String) -> Self {
        Self::error(Code::BadValue, why)
    }

    pub(crate) fn about(mut self, subject: impl Into<String>) -> Self {
        self.0.subject = Some(subject.into());
        self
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
    pub(crate) fn help(mut self, hint: impl Into<Hint>) -> Self {
        self.0.advice = hint.into().0;
        self.0.hint = Some(self.0.advice.iter().map(Advice::to_string).collect());
        self
    }

    /// Helps with the nearest known word, or else with `otherwise`.
    pub(crate) fn suggest(self, nearest: Option<&str>, otherwise: impl Into<Hint>) -> Self {
        match nearest {
            Some(word) => self.help(Advice::spelling(word)),
            None => self.help(otherwise),
        }
    }

    /// The word that its advice says was meant.
    pub(crate) fn suggestion(&self) -> Option<&str> {
        self.0.advice.iter().find_map(|part| match part {
            Advice::Spelling { word } => Some(word.as_str()),
            _ => None,
        })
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

    /// The kind of problem, such as `text-overflow`. Unlike the message, it is the same in every
    /// version.
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it, in parts, for a program that has controls in place of the command's
    /// options.
    pub fn advice(&self) -> &[Advice] {
        &self.0.advice
    }

    /// What to do about it, as the command says it.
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
