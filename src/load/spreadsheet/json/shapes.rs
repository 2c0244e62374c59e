//! Where in a JSON document the cards are.

use super::document::{JsonDocument, JsonNode};
use crate::base::limits;
use crate::base::names::{excerpt, fold, listed};
use crate::base::problem::{Code, Place, Problem, hint};
use crate::load::spreadsheet::choices::Choices;
use crate::load::spreadsheet::workbook;
use crate::model::headers;

/// How far inside objects the cards are looked for.
const DEPTH: usize = 4;
/// Keys that wrap the cards, and so are not the name of one.
pub(super) const WRAPPERS: &[&str] = &[
    "cards", "data", "items", "meta", "response", "result", "results",
];

/// Cards, and the key that they are under.
struct List {
    name: String,
    cards: Vec<JsonNode>,
}

/// The list called `cards`, or else the longest, unless the user has chosen one.
pub(super) fn cards(
    document: &JsonDocument,
    top: &JsonNode,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<Vec<JsonNode>, Problem> {
    let mut lists = Vec::new();
    gather(document, top, 0, &mut lists);
    let names: Vec<&str> = lists.iter().map(|list| list.name.as_str()).collect();
    let is_cards = |at: usize| fold(names[at]) == "cards";
    let Some(mut best) = (0..lists.len())
        .rev()
        .max_by_key(|at| (is_cards(*at), lists[*at].cards.len()))
    else {
        return Ok(name_of(document, top)
            .map(|_| top.clone())
            .into_iter()
            .collect());
    };
    let others: Vec<&str> = (0..names.len())
        .filter(|at| *at != best)
        .map(|at| names[at])
        .collect();
    match (&choices.sheet, others.first()) {
        (_, None) => {}
        (Some(chosen), _) => {
            let name = workbook::named(chosen, &names)?;
            best = names
                .iter()
                .position(|other| *other == name)
                .unwrap_or(best);
        }
        (None, Some(other)) => {
            let message = format!(
                "the list `{}` was read, and not {}",
                excerpt(names[best]),
                listed(&others)
            );
            let problem = if is_cards(best) {
                Problem::note(Code::SheetChosen, message)
            } else {
                Problem::warning(Code::SheetChosen, message)
            };
            let hint = hint!["to choose the list, ", choices.how_to_set("sheet", other)];
            problems.push(
                problem
                    .at(Place::File(document.0.name.as_str().into()))
                    .help(hint),
            );
        }
    }
    Ok(lists.swap_remove(best).cards)
}

/// The member of an object that holds its name.
pub(super) fn name_of(document: &JsonDocument, node: &JsonNode) -> Option<JsonNode> {
    let is_name = |key: &String| headers::name_rank(key).is_some_and(|rank| rank < 2);
    let plain = document
        .children(node)
        .find(|child| child.key.as_deref() == Some("name"));
    plain.or_else(|| {
        document
            .children(node)
            .find(|child| child.key.as_ref().is_some_and(is_name))
    })
}

fn gather(document: &JsonDocument, node: &JsonNode, depth: usize, lists: &mut Vec<List>) {
    let items: Vec<JsonNode> = document.children(node).take(limits::ROWS + 1).collect();
    let Some(first) = items
        .first()
        .filter(|_| depth < DEPTH && lists.len() < limits::SETS)
    else {
        return;
    };
    let is_wrapper = |item: &JsonNode| {
        item.key
            .as_deref()
            .is_some_and(|key| WRAPPERS.contains(&&*key.to_lowercase()))
    };
    let mut name = node.key.clone().unwrap_or_default();
    let cards = if cards_of_set(document, first).is_some() {
        name = "cards".into();
        let sets = items.iter().filter_map(|set| cards_of_set(document, set));
        sets.flat_map(|cards| document.children(&cards).collect::<Vec<_>>())
            .take(limits::ROWS + 1)
            .collect()
    } else if document.opens(node, '[') {
        let is_table = document.opens(first, '[') && depth == 1;
        if depth > 0 && !document.opens(first, '{') && !is_table && !is_wrapper(node) {
            return;
        }
        items
    } else if items
        .iter()
        .all(|item| document.opens(item, '{') && !is_wrapper(item))
    {
        // Cards under their names or codes.
        items
    } else if holds_printings(document, first) {
        // Further entries are reprints, or else the card's other halves.
        let is_half = |entry: &JsonNode| {
            document
                .children(entry)
                .any(|child| child.key.as_deref() == Some("faceName"))
        };
        let entries = items
            .iter()
            .flat_map(|printings| document.children(printings).enumerate());
        entries
            .filter(|(at, entry)| *at == 0 || is_half(entry))
            .map(|(_, entry)| entry)
            .collect()
    } else {
        return items
            .iter()
            .for_each(|item| gather(document, item, depth + 1, lists));
    };
    lists.push(List { name, cards });
}

/// For a set or pack that holds its own list of cards.
fn cards_of_set(document: &JsonDocument, set: &JsonNode) -> Option<JsonNode> {
    let holds_objects = |list: &JsonNode| {
        document
            .children(list)
            .next()
            .is_none_or(|item| document.opens(&item, '{'))
    };
    let is_cards =
        |child: &JsonNode| child.key.as_deref() == Some("cards") && document.opens(child, '[');
    document.children(set).find(is_cards).filter(holds_objects)
}

/// Whether this is a list of the printings of one card, under that card's name.
fn holds_printings(document: &JsonDocument, list: &JsonNode) -> bool {
    let first = document
        .children(list)
        .next()
        .filter(|_| document.opens(list, '['));
    let name = first.and_then(|printing| document.value(&name_of(document, &printing)?).ok());
    name.is_some_and(|name| name.as_str() == list.key.as_deref())
}
