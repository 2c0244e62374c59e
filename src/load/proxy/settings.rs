//! `proxies.toml`: what `cardpress proxy` takes, kept in a file.

use std::sync::Arc;

use crate::base::limits;
use crate::base::problem::{Code, Place, Problem, Source};
use crate::base::units::Length;
use crate::load::game_file;
use crate::load::options::OpenOptions;
use crate::load::pdf::PdfOptions;
use crate::load::toml_file::{Item, Table, syntax};
use crate::model::fields::{Value, text_of};
use crate::model::print::PrintOptions;

pub(crate) const FORMAT: u32 = 1;

const KEYS: &[&str] = &[
    "format",
    "title",
    "from",
    "set",
    "list",
    "list_file",
    "except",
    "except_file",
    "fields",
    "template",
    "back",
    "size",
    "bleed",
    "slips",
    "theme",
    "lang",
    "name_column",
    "count_column",
    "sheet",
    "encoding",
    "delimiter",
    "header_row",
    "literal",
    "pdf",
    "print",
];
const PDF_KEYS: &[&str] = &["pages", "cards", "grid", "size", "margin", "gap", "backs"];

/// A word that may name a file, and where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub text: String,
    pub place: Place,
}

/// The file as it is written. Its names are not yet looked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub title: Option<String>,
    pub from: Vec<Written>,
    /// The one deck of a game to take cards from.
    pub set: Option<Written>,
    pub list: Option<String>,
    pub list_file: Option<Written>,
    pub except: Option<String>,
    pub except_file: Option<Written>,
    pub fields: Vec<String>,
    pub template: Option<Written>,
    pub back: Option<Written>,
    pub size: Option<String>,
    pub bleed: Option<Length>,
    pub slips: bool,
    pub open: OpenOptions,
    /// All but `backs`, which may be a file.
    pub pdf: PdfOptions,
    pub pdf_backs: Option<Written>,
    pub print: PrintOptions,
}

impl Settings {
    /// `None` if nothing in the file can be trusted.
    pub fn read(source: &Arc<Source>, problems: &mut Vec<Problem>) -> Option<Self> {
        let entries = syntax::parse(source, problems)?;
        let top = Table::top(source, &entries);
        let format = |item: &Item| item.format(FORMAT, "these proxies are");
        if top.get("format").is_some() {
            top.read("format", problems, format)?;
        }
        top.allow_only(KEYS, "proxies.toml", |_| None, problems);
        for (key, file_key) in [("list", "list_file"), ("except", "except_file")] {
            if let Some((_, file)) = top.get(key).zip(top.get(file_key)) {
                let both = file.error(format!("both `{key}` and `{file_key}` are given"));
                problems.push(both.help("keep the one that has your list"));
            }
        }
        let from = top.read("from", problems, words).unwrap_or_default();
        let fields = top.read("fields", problems, words).unwrap_or_default();
        let mut settings = Self {
            title: top.read("title", problems, Item::text),
            from,
            set: top.read("set", problems, written),
            list: top.read("list", problems, Item::text),
            list_file: top.read("list_file", problems, written),
            except: top.read("except", problems, Item::text),
            except_file: top.read("except_file", problems, written),
            fields: fields.into_iter().map(|field| field.text).collect(),
            template: top.read("template", problems, written),
            back: top.read("back", problems, written),
            size: top.read("size", problems, Item::text),
            bleed: top.read("bleed", problems, Item::parsed),
            slips: top.read("slips", problems, Item::flag).unwrap_or_default(),
            open: reading(&top, problems),
            print: game_file::read_print_table(&top, problems),
            ..Self::default()
        };
        if let Some(pdf) = top.read("pdf", problems, Item::table) {
            pdf.allow_only(PDF_KEYS, "`[pdf]`", |_| None, problems);
            settings.pdf_backs = pdf.read("backs", problems, written);
            let mut text = |key| pdf.read(key, problems, Item::text);
            settings.pdf = PdfOptions {
                pages: text("pages"),
                cards: text("cards"),
                grid: text("grid"),
                size: text("size"),
                margin: text("margin"),
                gap: text("gap"),
                backs: None,
            };
        }
        Some(settings)
    }
}

fn reading(top: &Table, problems: &mut Vec<Problem>) -> OpenOptions {
    let mut text = |key| top.read(key, problems, Item::text);
    let mut open = OpenOptions {
        language: text("lang"),
        name_column: text("name_column"),
        count_column: text("count_column"),
        sheet: text("sheet"),
        encoding: text("encoding"),
        delimiter: text("delimiter"),
        ..OpenOptions::default()
    };
    open.theme.name = text("theme");
    open.header_row = top.read("header_row", problems, Item::whole);
    open.literal = top.read("literal", problems, Item::flag) == Some(true);
    open
}

fn written(item: &Item) -> Result<Written, Problem> {
    Ok(Written {
        text: item.text()?,
        place: item.place(),
    })
}

/// One word, or a list of them.
fn words(item: &Item) -> Result<Vec<Written>, Problem> {
    let Value::Array(all) = item.value() else {
        return Ok(vec![written(item)?]);
    };
    if all.len() > limits::PROXY_NAMES {
        let message = format!(
            "`{}` has {} names, and the limit is {}",
            item.key,
            all.len(),
            limits::PROXY_NAMES
        );
        return Err(Problem::error(Code::PastLimit, message).at(item.place()));
    }
    let word = |value: &Value| match value {
        Value::String(_) | Value::Number(_) => Ok(Written {
            text: text_of(value),
            place: item.place(),
        }),
        _ => Err(item
            .error(format!("`{}` must be a list of names", item.key))
            .help(format!("write it like `{} = [\"a\", \"b\"]`", item.key))),
    };
    all.iter().map(word).collect()
}
