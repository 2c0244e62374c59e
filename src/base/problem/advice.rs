//! What to do about a problem, as parts that the command and the page each put into their own
//! words.

use serde::Serialize;

/// One part of what to do about a [`Problem`](crate::Problem). It displays as the command prints
/// it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Advice {
    /// Words that suit any program.
    #[non_exhaustive]
    Words {
        /// With the spaces that join them to the parts beside them.
        text: String,
    },
    /// The word that was probably meant.
    #[non_exhaustive]
    Spelling {
        /// What to write instead.
        word: String,
    },
    /// An option, which the command has as a flag and a page may have as a control.
    #[non_exhaustive]
    Option {
        /// Its name on the command line, without the dashes in front: `count-column`.
        name: &'static str,
        /// The value to give it, if the advice has one.
        value: Option<String>,
    },
    /// Something else that cardpress does, such as `list`.
    #[non_exhaustive]
    Command {
        /// What follows `cardpress` on the command line.
        arguments: String,
    },
}

impl Advice {
    pub(crate) fn spelling(word: impl Into<String>) -> Self {
        Self::Spelling { word: word.into() }
    }

    pub(crate) fn option(name: &'static str) -> Self {
        Self::Option { name, value: None }
    }

    pub(crate) fn option_with(name: &'static str, value: impl ToString) -> Self {
        Self::Option {
            name,
            value: Some(value.to_string()),
        }
    }

    pub(crate) fn command(arguments: impl Into<String>) -> Self {
        Self::Command {
            arguments: arguments.into(),
        }
    }
}

impl std::fmt::Display for Advice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let needs_quotes =
            |value: &str| value.contains(|c: char| !c.is_alphanumeric() && !"-_./:".contains(c));
        match self {
            Self::Words { text } => f.write_str(text),
            Self::Spelling { word } => write!(f, "did you mean `{word}`?"),
            Self::Option { name, value: None } => write!(f, "`--{name}`"),
            Self::Option {
                name,
                value: Some(value),
            } if needs_quotes(value) => write!(f, "`--{name} \"{value}\"`"),
            Self::Option {
                name,
                value: Some(value),
            } => write!(f, "`--{name} {value}`"),
            Self::Command { arguments } => write!(f, "`cardpress {arguments}`"),
        }
    }
}

/// A sentence of advice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hint(pub Vec<Advice>);

impl Hint {
    /// This hint, and then `more`.
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl From<Advice> for Hint {
    fn from(part: Advice) -> Self {
        Self(vec![part])
    }
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Advice::Words { text }.into()
    }
}

impl From<&str> for Hint {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// Joins words, parts of advice and other hints: `hint!["use a lower ", Advice::option("dpi")]`.
macro_rules! hint {
    ($($part:expr),+ $(,)?) => {
        $crate::base::problem::Hint::default()$(.then($part))+
    };
}

pub(crate) use hint;
