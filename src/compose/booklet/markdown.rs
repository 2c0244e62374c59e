//! Markdown to the blocks of a booklet.

use std::sync::Arc;

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::document::{Block, Body, Figure, Words};
use crate::base::problem::{Place, Problem, Source};
use crate::compose::text::Align;
use crate::compose::text::colored::OpenColors;
use crate::compose::text::markup::{self, Emphasis, Marked};

#[derive(Default)]
struct MarkdownReader {
    blocks: Vec<Block>,
    words: Words,
    figures: Vec<Figure>,
    rows: Vec<Vec<Words>>,
    aligns: Vec<Align>,
    emphasis: Emphasis,
    colors: OpenColors,
    problems: Vec<Problem>,
    in_code: bool,
    in_comment: bool,
    in_figure: bool,
    /// In a heading or a table's cell, which no tag of HTML can end.
    in_heading_or_cell: bool,
    /// The next number of each open list; none for bullets.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
    quotations: usize,
    quote_depth: usize,
    link: Option<String>,
    /// The mark of the footnote that is about to start.
    footnote: Option<String>,
    start: Place,
}

pub(super) fn blocks(source: &Arc<Source>, problems: &mut Vec<Problem>) -> Vec<Block> {
    let mut reader = MarkdownReader::default();
    let parser = Parser::new_ext(
        &source.text,
        Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_SMART_PUNCTUATION,
    );
    for (event, span) in TextMergeWithOffset::new(parser.into_offset_iter()) {
        let starts_block = matches!(
            event,
            Event::Start(
                Tag::Paragraph
                    | Tag::Heading { .. }
                    | Tag::Item
                    | Tag::List(_)
                    | Tag::Table(_)
                    | Tag::CodeBlock(_)
                    | Tag::BlockQuote(_)
                    | Tag::HtmlBlock
            ) | Event::Rule
        );
        // The two signs in `2*X and 3*Y` are no emphasis.
        let multiplies = source.text[..span.start].ends_with(char::is_alphanumeric)
            && source.text[span.clone()]
                .strip_prefix('*')
                .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        if starts_block {
            reader.finish(0);
            reader.start = source.at(span);
            if let Some(mark) = reader.footnote.take() {
                reader.raised(&format!("{mark} "));
            }
        }
        match event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if multiplies => {
                reader.text("*", false)
            }
            Event::FootnoteReference(mark) => reader.raised(&mark),
            Event::Start(Tag::FootnoteDefinition(mark)) => {
                reader.footnote = Some(mark.into_string())
            }
            Event::Start(tag) => reader.open(tag),
            Event::End(tag) => reader.close(tag),
            Event::Text(text) => reader.text(&text, reader.in_code),
            Event::Code(text) => reader.text(&text, true),
            Event::Html(html) | Event::InlineHtml(html) => reader.html(&html),
            Event::SoftBreak => reader.text(" ", false),
            Event::HardBreak => reader.text("\n", false),
            Event::Rule => reader.push(Body::PageBreak),
            _ => {}
        }
    }
    reader.finish(0);
    problems.append(&mut reader.problems);
    reader.blocks
}

impl MarkdownReader {
    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.emphasis.bold = true,
            Tag::Emphasis => self.emphasis.italic = true,
            Tag::Strikethrough => self.emphasis.strike = true,
            Tag::CodeBlock(_) => self.in_code = true,
            Tag::BlockQuote(_) => {
                self.quotations += usize::from(self.quote_depth == 0);
                self.quote_depth += 1;
            }
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let bullet = if self.lists.len() % 2 == 1 {
                    "•"
                } else {
                    "–"
                };
                let number = self
                    .lists
                    .last_mut()
                    .and_then(|next| next.replace((*next)? + 1));
                self.marker = Some(number.map_or(bullet.into(), |number| format!("{number}.")));
            }
            Tag::Table(aligns) => {
                let align = |align| match align {
                    Alignment::Center => Align::Centre,
                    Alignment::Right => Align::Right,
                    _ => Align::Start,
                };
                self.aligns = aligns.into_iter().map(align).collect();
            }
            Tag::Heading { .. } | Tag::TableCell => self.in_heading_or_cell = true,
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::Image {
                dest_url, title, ..
            } => {
                self.figures.push(Figure::new(&dest_url, &title));
                self.in_figure = true;
            }
            Tag::Link { dest_url, .. } => {
                self.link = Some(dest_url.into_string()).filter(|address| address.contains("://"))
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.emphasis.bold = false,
            TagEnd::Emphasis => self.emphasis.italic = false,
            TagEnd::Strikethrough => self.emphasis.strike = false,
            TagEnd::Image => self.in_figure = false,
            // Nobody can click on paper.
            TagEnd::Link => {
                if let Some(address) = self
                    .link
                    .take()
                    .filter(|address| !self.words.prose().ends_with(address))
                {
                    self.text(&format!(" ({address})"), false);
                }
            }
            TagEnd::TableCell => {
                self.in_heading_or_cell = false;
                let cell = std::mem::take(&mut self.words);
                if let Some(row) = self.rows.last_mut() {
                    row.push(cell);
                }
            }
            TagEnd::Table => {
                let table = Body::Table {
                    aligns: std::mem::take(&mut self.aligns),
                    rows: std::mem::take(&mut self.rows),
                };
                self.push(table);
                self.finish(0);
            }
            TagEnd::Heading(level) => {
                self.in_heading_or_cell = false;
                self.finish(level as usize);
            }
            TagEnd::Item => {
                self.finish(0);
                // An empty item keeps its line, as one to write on.
                if self.marker.is_some() {
                    let words = Words::plain("\u{a0}");
                    self.push(Body::Text { level: 0, words });
                }
            }
            TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                self.finish(0);
                self.in_code = false;
            }
            TagEnd::List(_) => self.lists.truncate(self.lists.len().saturating_sub(1)),
            TagEnd::BlockQuote(_) => self.quote_depth -= 1,
            _ => {}
        }
    }

    fn text(&mut self, text: &str, is_code: bool) {
        let words = self
            .figures
            .last_mut()
            .filter(|_| self.in_figure)
            .map_or(&mut self.words, |figure| &mut figure.caption);
        let parts = if is_code {
            vec![Marked::Text(text.into())]
        } else {
            markup::icons(text)
        };
        words
            .0
            .extend(parts.into_iter().map(|part| (part, self.emphasis, is_code)));
    }

    fn raised(&mut self, text: &str) {
        self.words.0.push((
            Marked::Text(text.into()),
            Emphasis {
                raised: true,
                ..Emphasis::default()
            },
            false,
        ));
    }

    /// One tag, or a line of a block that starts with one.
    fn html(&mut self, mut html: &str) {
        while !html.is_empty() {
            if self.in_comment || html.starts_with("<!--") {
                let after = html.split_once("-->").map(|(_, after)| after);
                self.in_comment = after.is_none();
                html = after.unwrap_or_default();
                continue;
            }
            let end = if html.starts_with('<') {
                html.find('>').map(|at| at + 1)
            } else {
                html.find('<')
            };
            let (part, rest) = html.split_at(end.unwrap_or(html.len()));
            match part.starts_with('<') {
                true => self.tag(part),
                false if self.words.is_blank() => {
                    self.text(&part.trim_start().replace('\n', " "), false)
                }
                false => self.text(&part.replace('\n', " "), false),
            }
            html = rest;
        }
    }

    /// What is no tag that is known here, such as `<your name>`, is printed.
    fn tag(&mut self, tag: &str) {
        let opens = !tag.starts_with("</");
        let attribute = |name: &str| {
            tag.split_once(&format!(" {name}="))?
                .1
                .split(['"', '\''])
                .nth(1)
        };
        let name = tag
            .trim_start_matches(['<', '/'])
            .split([' ', '/', '>'])
            .next()
            .unwrap_or_default();
        let name = name.to_ascii_lowercase();
        self.colors.read(&name, tag);
        self.emphasis.color = self.colors.current();
        let problems = self.colors.problems.drain(..);
        self.problems
            .extend(problems.map(|problem| problem.at(self.start.clone())));
        match &*name {
            "img" if let Some(source) = attribute("src") => self.figures.push(Figure {
                caption: Words::plain(attribute("alt").unwrap_or_default()),
                ..Figure::new(source, "")
            }),
            "p" | "div" | "center" | "details" | "summary" => {
                if !self.in_heading_or_cell {
                    self.finish(0);
                } else if opens && !self.words.is_blank() {
                    self.text("\n", false);
                }
            }
            "span" | "font" | "small" | "big" | "kbd" => {}
            "a" if !opens || tag.contains('=') => {}
            "br" => self.text("\n", false),
            "b" | "strong" => self.emphasis.bold = opens,
            "i" | "em" => self.emphasis.italic = opens,
            "u" => self.emphasis.underline = opens,
            "sup" => self.emphasis.raised = opens,
            "sub" => self.emphasis.lowered = opens,
            _ => self.text(tag, false),
        }
    }

    /// Ends the text that has been gathered; pictures that were in it are beside it or follow it.
    fn finish(&mut self, level: usize) {
        let mut words = std::mem::take(&mut self.words);
        let (beside, figures): (Vec<_>, Vec<_>) = std::mem::take(&mut self.figures)
            .into_iter()
            .partition(|figure| figure.is_on_right.is_some());
        if let Some((Marked::Text(start), ..)) = words.0.first_mut().filter(|_| !beside.is_empty())
        {
            *start = start.trim_start().into();
        }
        // The bullet stays with the words.
        let marker = self.marker.take();
        for figure in beside {
            self.push(Body::Beside(figure));
        }
        self.marker = marker;
        if !words.is_blank() {
            self.push(Body::Text { level, words });
        }
        if !figures.is_empty() {
            self.push(Body::Figures(figures));
        }
    }

    fn push(&mut self, body: Body) {
        let quotation = (self.quote_depth > 0).then_some(self.quotations);
        self.blocks.push(Block {
            body,
            place: self.start.clone(),
            depth: self.lists.len(),
            marker: self.marker.take(),
            quotation,
        });
    }
}
