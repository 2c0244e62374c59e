//! The built-in looks, and the colours, fonts and collector line that a set gives its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::expression::Program;
use super::fields::Fields;
use crate::base::digest::Digest;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Place, Problem};

/// The templates that a look replaces with its own.
pub(crate) const CARD_TEMPLATE: &str = "plain-card.svg";
pub(crate) const BACK_TEMPLATE: &str = "plain-back.svg";

/// A colour for each of twelve types. A type has the same hue in both palettes.
pub(crate) type Palette = [&'static str; 12];

/// Dark enough for white text.
pub(crate) const DEEP: Palette = [
    "#a8322d", "#28598f", "#356e45", "#65428a", "#b3591c", "#1d6f73", "#75522f", "#a83f6c",
    "#6b7019", "#232c63", "#5c1a2b", "#595c61",
];

const BRIGHT: Palette = [
    "#f04e3e", "#3d8bf2", "#2fb863", "#a070f0", "#ff9220", "#1cc2c2", "#c08d5e", "#ff6fb0",
    "#ffd426", "#9ad4ff", "#b4dc3c", "#a3abb8",
];

/// A built-in look, as [`themes`] lists it.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// What to write as `theme` or `--theme`.
    pub name: &'static str,
    /// What it looks like, in a few words.
    pub description: &'static str,
    pub(crate) card: &'static str,
    pub(crate) back: &'static str,
    pub(crate) palette: &'static Palette,
    /// What `piece.theme` holds unless a game says otherwise. Where one is empty, each template
    /// keeps its own.
    pub(crate) color: &'static str,
    pub(crate) accent: &'static str,
    pub(crate) paper: &'static str,
    pub(crate) title_font: &'static str,
    pub(crate) text_font: &'static str,
    /// Whether its card makes a playing card of a rank and a suit.
    pub(crate) has_suits: bool,
}

const PLAIN: Theme = Theme {
    name: "plain",
    description: "a coloured frame inside a white border (the default)",
    card: CARD_TEMPLATE,
    back: BACK_TEMPLATE,
    palette: &DEEP,
    color: "",
    accent: "",
    paper: "",
    title_font: "",
    text_font: "",
    has_suits: false,
};

static THEMES: [Theme; 7] = [
    PLAIN,
    Theme {
        name: "fantasy",
        description: "gilt frames, a ribbon, parchment and shields",
        card: "fantasy-card.svg",
        back: "fantasy-back.svg",
        color: "#5a2a27",
        accent: "#d9b45f",
        paper: "#f5e9cb",
        title_font: "Cardpress Fantasy",
        text_font: "Alegreya",
        ..PLAIN
    },
    Theme {
        name: "sci-fi",
        description: "glowing instruments on dark, angled panels",
        card: "sci-fi-card.svg",
        back: "sci-fi-back.svg",
        palette: &BRIGHT,
        color: "#2cc6e8",
        accent: "#ffc940",
        paper: "#152033",
        title_font: "Cardpress Sci-Fi",
        ..PLAIN
    },
    Theme {
        name: "full-art",
        description: "the picture from edge to edge, with the words on smoked glass",
        card: "full-art-card.svg",
        back: "full-art-back.svg",
        color: "#2f4b7c",
        accent: "#ffdf9e",
        paper: "#12131a",
        title_font: "Alegreya",
        ..PLAIN
    },
    Theme {
        name: "minimal",
        description: "white space, bold type and one flat colour",
        card: "minimal-card.svg",
        back: "minimal-back.svg",
        palette: &BRIGHT,
        color: "#f04e3e",
        accent: "#16161a",
        paper: "#ffffff",
        title_font: "Source Sans 3",
        ..PLAIN
    },
    Theme {
        name: "party",
        description: "big words in a speech bubble, for cards that are all text",
        card: "party-card.svg",
        back: "party-back.svg",
        palette: &BRIGHT,
        color: "#ffd426",
        accent: "#1c1633",
        paper: "#ffffff",
        title_font: "Cardpress Party",
        ..PLAIN
    },
    Theme {
        name: "classic",
        description: "playing cards, with corner indices and pips from Rank and Suit columns",
        card: "classic-card.svg",
        back: "classic-back.svg",
        color: "#1f3a6e",
        accent: "#c2192b",
        paper: "#ffffff",
        title_font: "Cardpress Classic",
        text_font: "Alegreya",
        has_suits: true,
        ..PLAIN
    },
];

/// The built-in looks. The first is the default.
pub fn themes() -> &'static [Theme] {
    &THEMES
}

impl Theme {
    /// The one of that name, whatever its capitals and dashes.
    pub(crate) fn named(name: &str) -> Result<&'static Self, Problem> {
        let typed = fold(name);
        let found = THEMES.iter().find(|theme| fold(theme.name) == typed);
        found.ok_or_else(|| {
            let names: Vec<&str> = THEMES.iter().map(|theme| theme.name).collect();
            let starts_alike = |own: &&str| typed.get(..3).is_some_and(|t| own.starts_with(t));
            let meant = nearest(name, names.iter().copied());
            Problem::error(
                Code::BadValue,
                format!("there is no theme called `{}`", excerpt(name)),
            )
            .suggest(
                meant.or_else(|| names.iter().copied().find(starts_alike)),
                format!("choose from {}", names.join(", ")),
            )
        })
    }
}

/// What a game, a set or the command line says of the look. None of it is a field of any row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Styling {
    pub theme: Option<&'static Theme>,
    /// These three are `#rrggbb`.
    pub color: Option<String>,
    pub accent: Option<String>,
    pub paper: Option<String>,
    pub title_font: Option<String>,
    pub text_font: Option<String>,
    pub collector_line: Option<CollectorLine>,
    /// By the main part of a type, folded.
    pub type_colors: BTreeMap<String, String>,
}

/// Small print for the foot of a card, with `{{ }}` in it.
#[derive(Clone, Debug)]
pub(crate) struct CollectorLine {
    pub source: String,
    pub program: Arc<Program>,
    pub place: Place,
}

impl Styling {
    pub fn theme(&self) -> &'static Theme {
        self.theme.unwrap_or(&THEMES[0])
    }

    /// With whatever it does not say taken from `other`.
    pub fn or(&self, other: &Self) -> Self {
        let either = |get: fn(&Self) -> &Option<String>| get(self).clone().or(get(other).clone());
        let mut type_colors = other.type_colors.clone();
        type_colors.extend(self.type_colors.clone());
        Self {
            theme: self.theme.or(other.theme),
            color: either(|styling| &styling.color),
            accent: either(|styling| &styling.accent),
            paper: either(|styling| &styling.paper),
            title_font: either(|styling| &styling.title_font),
            text_font: either(|styling| &styling.text_font),
            collector_line: (self.collector_line.clone()).or(other.collector_line.clone()),
            type_colors,
        }
    }

    /// The file that draws a face whose template is `name`. Words on a back keep the plain card.
    pub fn template<'a>(&self, name: &'a str, fields: &Fields) -> &'a str {
        match name {
            CARD_TEMPLATE if fields.get("back_words").is_none() => self.theme().card,
            BACK_TEMPLATE => self.theme().back,
            _ => name,
        }
    }

    /// The colours and fonts by the names that a template knows, with the theme's own filled in.
    pub fn settings(&self) -> [(&'static str, &str); 6] {
        let theme = self.theme();
        [
            ("name", &None, theme.name),
            ("color", &self.color, theme.color),
            ("accent", &self.accent, theme.accent),
            ("paper", &self.paper, theme.paper),
            ("title_font", &self.title_font, theme.title_font),
            ("text_font", &self.text_font, theme.text_font),
        ]
        .map(|(key, given, usual)| (key, given.as_deref().unwrap_or(usual)))
    }

    /// Whether the collector line prints that field, so that the card need not.
    pub fn quotes(&self, key: &str) -> bool {
        (self.collector_line.as_ref()).is_some_and(|line| line.program.names.contains(key))
    }

    pub fn digest(&self) -> Digest {
        let settings = self.settings().map(|(_, value)| value);
        let line = self.collector_line.as_ref().map(|line| &*line.source);
        let types = (self.type_colors.iter()).flat_map(|(kind, color)| [&**kind, &**color]);
        let start = Digest::default()
            .number(self.color.is_some().into())
            .number(self.title_font.is_some().into());
        (settings.into_iter().chain(line).chain(types)).fold(start, Digest::bytes)
    }
}
