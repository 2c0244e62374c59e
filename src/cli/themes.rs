//! `cardpress themes`, and the options that choose a look.

use cardpress::ThemeOptions;

use super::Outcome;
use super::console::say;

const EXAMPLES: &str = "\
Examples:
  cardpress build cards.csv --theme fantasy
  cardpress build cards.csv --theme minimal --theme-color teal
  cardpress new my-game --theme sci-fi";

/// List the built-in looks, for cards that have no template of their own
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Outcome {
    for theme in cardpress::themes() {
        say(format_args!("{:10}{}", theme.name, theme.description));
    }
    Ok(true)
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The look of pieces with no template")]
pub struct Look {
    /// One of those that `cardpress themes` lists
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// The colour of frames and backs, as teal or "#1d6f73"
    #[arg(long, value_name = "COLOR")]
    theme_color: Option<String>,
    /// The colour of trim and ornaments
    #[arg(long, value_name = "COLOR")]
    theme_accent: Option<String>,
    /// The colour behind the text
    #[arg(long, value_name = "COLOR")]
    theme_paper: Option<String>,
    /// The colour of one type of card, as Spell=purple; may be repeated
    #[arg(long, value_name = "TYPE=COLOR", value_parser = type_and_color)]
    type_color: Vec<(String, String)>,
    /// The font of names and numbers
    #[arg(long, value_name = "FAMILY")]
    title_font: Option<String>,
    /// The font of other text
    #[arg(long, value_name = "FAMILY")]
    text_font: Option<String>,
    /// Small print for the foot of each card, as "{{ piece.number }}/{{ piece.of }}"
    #[arg(long, value_name = "TEXT")]
    collector_line: Option<String>,
}

impl Look {
    pub fn options(self) -> ThemeOptions {
        let mut options = ThemeOptions::default();
        options.name = self.theme;
        options.color = self.theme_color;
        options.accent = self.theme_accent;
        options.paper = self.theme_paper;
        options.type_colors = self.type_color;
        options.title_font = self.title_font;
        options.text_font = self.text_font;
        options.collector_line = self.collector_line;
        options
    }
}

fn type_and_color(text: &str) -> Result<(String, String), &'static str> {
    let (kind, color) = text.rsplit_once('=').ok_or("write it like Spell=purple")?;
    Ok((kind.to_owned(), color.to_owned()))
}
