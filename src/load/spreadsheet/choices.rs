//! What the user has settled about a spreadsheet, by an option or a key of its set.

use crate::base::problem::{Advice, Hint, Place, Problem, hint};
use crate::load::options::OpenOptions;
use crate::load::toml_file::{Item, Table};

pub(super) struct Chosen {
    pub text: String,
    pub place: Place,
}

#[derive(Default)]
pub(super) struct Choices {
    /// Whether there is no `game.toml`.
    pub is_bare: bool,
    pub sheet: Option<Chosen>,
    pub encoding: Option<Chosen>,
    pub delimiter: Option<Chosen>,
    pub header_row: Option<u32>,
    /// Whether every row is a piece, however it looks.
    pub is_literal: bool,
    /// Fields, each with the header of its column.
    pub columns: Vec<(String, Chosen)>,
}

impl Choices {
    pub fn of_bare_file(options: &OpenOptions) -> Self {
        Self {
            is_bare: true,
            ..Self::default()
        }
        .with(options)
    }

    pub fn of_set(table: &Table, options: &OpenOptions, problems: &mut Vec<Problem>) -> Self {
        let chosen = |item: &Item| {
            Ok(Chosen {
                text: item.text()?,
                place: item.place(),
            })
        };
        let mut columns = Vec::new();
        for item in table
            .read("columns", problems, Item::table)
            .iter()
            .flat_map(Table::items)
        {
            match chosen(&item) {
                Ok(header) => columns.push((item.key.to_owned(), header)),
                Err(problem) => problems.push(problem),
            }
        }
        Self {
            is_bare: false,
            sheet: table.read("sheet", problems, chosen),
            encoding: table.read("encoding", problems, chosen),
            delimiter: table.read("delimiter", problems, chosen),
            header_row: table.read("header_row", problems, Item::whole),
            is_literal: table
                .read("literal", problems, Item::flag)
                .unwrap_or_default(),
            columns,
        }
        .with(options)
    }

    fn with(mut self, options: &OpenOptions) -> Self {
        let chosen = |text: &Option<String>| {
            text.clone().map(|text| Chosen {
                text,
                place: Place::Nowhere,
            })
        };
        for (key, header) in [
            ("name", &options.name_column),
            ("count", &options.count_column),
        ] {
            if let Some(header) = chosen(header) {
                self.columns.retain(|(field, _)| field != key);
                self.columns.push((key.to_owned(), header));
            }
        }
        Self {
            sheet: chosen(&options.sheet).or(self.sheet),
            encoding: chosen(&options.encoding).or(self.encoding),
            delimiter: chosen(&options.delimiter).or(self.delimiter),
            header_row: options.header_row.or(self.header_row),
            is_literal: options.literal || self.is_literal,
            ..self
        }
    }

    /// What to do to have every row taken for a piece.
    pub fn how_to_be_literal(&self) -> Hint {
        let option = hint!["add ", Advice::option("literal")];
        if self.is_bare {
            option
        } else {
            option.then(" or give the set `literal = true`")
        }
    }

    /// What to do to give `key` that value: an option for a bare file, and otherwise a key of the
    /// set.
    pub fn how_to_set(&self, key: &'static str, value: &str) -> Hint {
        let (option, line) = match key {
            "name" => ("name-column", format!("columns = {{ name = \"{value}\" }}")),
            "count" => (
                "count-column",
                format!("columns = {{ count = \"{value}\" }}"),
            ),
            "header_row" => ("header-row", format!("header_row = {value}")),
            _ => (key, format!("{key} = \"{value}\"")),
        };
        if self.is_bare {
            hint!["add ", Advice::option_with(option, value)]
        } else {
            format!("give the set `{line}`").into()
        }
    }
}
