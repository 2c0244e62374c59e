//! One `[[deck]]`, `[[tokens]]` or other set in `game.toml`, with its versions and rows.

use std::sync::Arc;

use super::{board, booklet, print};
use crate::assets::files::{Files, Wanted};
use crate::base::limits;
use crate::base::names::{fold, misspelling_of};
use crate::base::problem::{Advice, Code, Hint, Place, Problem};
use crate::base::units::{Length, rounded};
use crate::load::definition::{Definition, Dividing, MapLayout, Naming, Row, Total, Version};
use crate::load::keys::{self, HEADINGS, Heading};
use crate::load::map::Deal;
use crate::load::options::OpenOptions;
use crate::load::size::read_size;
use crate::load::toml_file::{Item, Table};
use crate::load::words::{self, translate};
use crate::load::{boxes, each, ids, spreadsheet};
use crate::model::bleed;
use crate::model::booklet::{Binding, FOLDED_PAGE};
use crate::model::carton::Tabs;
use crate::model::fields::{Field, Fields};
use crate::model::game::{FileName, Kind};
use crate::model::words::{Dictionary, Languages};

pub(super) fn read(
    heading: &'static Heading,
    table: &Table,
    files: &Files,
    options: &OpenOptions,
    languages: &Languages,
    dictionary: &Dictionary,
) -> Definition {
    let mut problems = Vec::new();
    let known = translate::keys(table, &heading.keys(), &["title", "file"], languages);
    table.allow_only(
        &known,
        &format!("`[[{}]]`", heading.name),
        |item| misplaced(heading, item),
        &mut problems,
    );
    let naming = read_naming(table, heading.name, languages, dictionary, &mut problems);
    let mut set = Definition::new(heading, naming);
    set.problems = problems;
    set.languages = languages.clone();
    // A box's size is one of its fields.
    if !heading.row_keys.contains(&"size") {
        read_size(&mut set, table);
    }
    set.kind = read_kind(&mut set, table, files);
    set.bleed = table.read("bleed", &mut set.problems, |item| {
        mm(item, 0.0, bleed::MOST_STATED)
    });
    set.total = table.read("total", &mut set.problems, total);
    let looks = ["template", "back"]
        .into_iter()
        .chain(heading.row_keys.iter().copied())
        .filter(|key| known.contains(key));
    set.defaults = looks
        .filter_map(|key| table.get(key))
        .map(|item| item.field())
        .collect();
    if matches!(set.kind, Kind::Board { .. }) {
        set.board = board::read(table, files, languages, &mut set.problems);
    }
    if set.board.is_some() && table.get("template").is_none() {
        set.defaults
            .set(Field::new("template", board::TEMPLATE, Place::Nowhere));
    }
    if heading.row.is_none() {
        set.defaults
            .set(Field::new("name", set.naming.title.clone(), Place::Nowhere));
        set.defaults
            .set(Field::new("id", set.naming.id.clone(), Place::Nowhere));
        set.rows.push(Row::new(Fields::default(), table.place()));
    }
    if let Some(defaults) = table.read("defaults", &mut set.problems, Item::table) {
        each::refuse(&defaults, &mut set.problems);
        set.defaults = set
            .defaults
            .with(&defaults.fields(&["each"], &mut set.problems));
    }
    if let Some(row) = heading.row {
        read_versions(&mut set, table, dictionary);
        let earlier = set.problems.len();
        spreadsheet::add_data(&mut set, table, files, options);
        read_rows(&mut set, table, row);
        set.lost_rows =
            set.rows.is_empty() || set.problems[earlier..].iter().any(Problem::is_error);
    }
    set
}

fn read_kind(set: &mut Definition, table: &Table, files: &Files) -> Kind {
    let problems = &mut set.problems;
    match set.heading.name {
        "tokens" => Kind::Tokens,
        "tiles" => Kind::Tiles,
        "map" => {
            set.layout = Some(read_map_layout(table, problems));
            Kind::Map
        }
        "board" => Kind::Board {
            overlap: table
                .read("overlap", problems, |item| mm(item, 0.0, 40.0))
                .unwrap_or(10.0),
        },
        "standees" => {
            let foot = table.read("foot", problems, |item| mm(item, 2.0, 200.0));
            Kind::Standees {
                foot: foot.unwrap_or(set.size.width * 0.4),
            }
        }
        "dice" => {
            let style = table.read("style", problems, |item| {
                item.choice(&[("cube", false), ("stickers", true)])
            });
            Kind::Dice {
                stickers: style.unwrap_or_default(),
            }
        }
        "box" => Kind::Box(boxes::UNMEASURED),
        "dividers" => {
            set.dividing = Some(Dividing {
                sets: table.get("for").map(|item| item.field()),
                by: table.get("by").map(|item| item.field()),
                has_size: table.get("size").is_some(),
            });
            Kind::Dividers(read_tabs(table, problems))
        }
        "rules" => {
            let named = |item: &Item| {
                Ok(FileName {
                    name: item.text()?.into(),
                    place: item.place(),
                })
            };
            let usual = FileName {
                name: format!("{}.md", set.naming.id).into(),
                place: table.place(),
            };
            let mut file = |item: Item| named(&item).map_err(|bad| problems.push(bad)).ok();
            let languages = &set.languages;
            let own = translate::item_or_own(table, "file", &languages.own());
            let own = own.and_then(&mut file).unwrap_or(usual);
            let given = translate::item(table, "file", languages).and_then(file);
            let makeup = Box::new(booklet::read(table, problems));
            // A template of the game's own is drawn for the usual page.
            let is_free = table.get("size").is_none() && table.get("template").is_none();
            if makeup.binding == Binding::Saddle && is_free {
                set.size = FOLDED_PAGE;
            }
            Kind::Rules {
                file: given.unwrap_or_else(|| translated_file(own, languages, files, problems)),
                makeup,
            }
        }
        _ => Kind::Deck,
    }
}

fn read_tabs(table: &Table, problems: &mut Vec<Problem>) -> Tabs {
    let height = table.read("tab", problems, |item| mm(item, 5.0, 40.0));
    let across = table.read("tabs", problems, |item| {
        let range = limits::TABS;
        let tabs = item.whole()?;
        if range.contains(&tabs) {
            return Ok(tabs as usize);
        }
        let help = format!("give a number from {} to {}", range.start(), range.end());
        Err(item.error(format!("`tabs` cannot be {tabs}")).help(help))
    });
    Tabs {
        height: height.unwrap_or(8.0),
        across: across.unwrap_or(2),
    }
}

/// `rules.de.md` for `rules.md`, if there is such a file.
fn translated_file(
    own: FileName,
    languages: &Languages,
    files: &Files,
    problems: &mut Vec<Problem>,
) -> FileName {
    let Some(code) = languages.translation() else {
        return own;
    };
    let (stem, ending) = own.name.rsplit_once('.').unwrap_or((&own.name, "md"));
    let name = format!("{stem}.{code}.{ending}");
    if files.look_for(&name, Wanted::Data, None).is_some() {
        return FileName {
            name: name.into(),
            ..own
        };
    }
    let help = format!(
        "save one as {name}, or name it with `{}`",
        languages.key("file")
    );
    problems.push(
        words::missing(&own.name, languages)
            .at(own.place.clone())
            .help(help),
    );
    own
}

fn read_versions(set: &mut Definition, table: &Table, dictionary: &Dictionary) {
    let problems = &mut set.problems;
    let heading = format!("{}.version", set.heading.name);
    let tables = table
        .read("version", problems, |item| item.tables(&heading))
        .unwrap_or_default();
    for (index, version) in tables.iter().enumerate().take(limits::SETS + 1) {
        if version.get("id").is_none() {
            let hint = "add one, as `id = \"red\"`; it names the version's PDF";
            problems.push(
                Problem::error(Code::MissingId, "this version has no `id`")
                    .at(version.place())
                    .help(hint),
            );
        }
        each::refuse(version, problems);
        let own_keys = translate::keys(version, keys::VERSION, &["title"], &set.languages);
        set.versions.push(Version {
            naming: read_naming(
                version,
                &format!("{}-{}", set.naming.id, index + 1),
                &set.languages,
                dictionary,
                problems,
            ),
            total: version.read("total", problems, total),
            fields: version.fields(&[&own_keys[..], &["each"]].concat(), problems),
        });
    }
}

fn read_rows(set: &mut Definition, table: &Table, key: &str) {
    let heading = format!("{}.{key}", set.heading.name);
    for row in table
        .read(key, &mut set.problems, |item| item.tables(&heading))
        .unwrap_or_default()
    {
        let room = limits::ROWS.saturating_sub(set.rows.len());
        if room == 0 {
            let message = format!("this set has more rows than the limit of {}", limits::ROWS);
            set.problems.push(
                Problem::error(Code::PastLimit, message)
                    .at(row.place())
                    .help("split it into several sets"),
            );
            return;
        }
        let fields = Arc::new(row.fields(&["each"], &mut set.problems));
        let place = fields
            .get("name")
            .map_or_else(|| row.place(), |name| name.place.clone());
        let combinations = match row.get("each") {
            Some(_) => row.read("each", &mut set.problems, |item| {
                each::combinations(item, room)
            }),
            None => Some(vec![Fields::default()]),
        };
        let first = combinations.iter().flatten().take(1);
        set.read_keys.extend(
            first
                .flat_map(Fields::iter)
                .map(|field| field.key.to_string()),
        );
        set.rows
            .extend(combinations.into_iter().flatten().map(|combination| Row {
                combination,
                fields: fields.clone(),
                place: place.clone(),
                from_spreadsheet: false,
            }));
    }
}

fn read_naming(
    table: &Table,
    usual_id: &str,
    languages: &Languages,
    dictionary: &Dictionary,
    problems: &mut Vec<Problem>,
) -> Naming {
    let id = table
        .read("id", problems, ids::of_set)
        .unwrap_or_else(|| usual_id.to_owned());
    Naming {
        title: translate::text(table, "title", languages, problems)
            .unwrap_or_else(|| dictionary.translate(&ids::as_title(&id)).to_owned()),
        place: table
            .get("id")
            .map_or_else(|| table.place(), |item| item.place()),
        id,
    }
}

fn total(item: &Item) -> Result<Total, Problem> {
    Ok(Total {
        copies: item.whole()?,
        place: item.place(),
    })
}

fn mm(item: &Item, least: f32, most: f32) -> Result<f32, Problem> {
    let mm = item.parsed::<Length>()?.mm();
    if (least..=most).contains(&mm) {
        return Ok(mm);
    }
    let message = format!("`{}` cannot be {} mm", item.key, rounded(mm, 2));
    Err(item
        .error(message)
        .help(format!("give a length from {least} to {most} mm")))
}

/// Where a key belongs that this kind of set does not have.
fn misplaced(heading: &Heading, item: &Item) -> Option<Hint> {
    let set = heading.name;
    let key = item.key;
    let is_rows = item
        .value()
        .as_array()
        .is_some_and(|rows| rows.iter().all(|row| row.is_object()));
    if !is_rows && misspelling_of(key, heading.keys()).is_some() {
        return None;
    }
    let owners = HEADINGS.iter().filter(|other| other.keys().contains(&key));
    let owners: Vec<String> = owners
        .map(|other| format!("`[[{}]]`", other.name))
        .collect();
    let in_defaults = || -> Hint {
        format!(
            "a field for every piece of the set goes in `defaults`, as `defaults = {{ {key} = ... \
             }}`"
        )
        .into()
    };
    Some(match heading.row {
        Some(_) if is_rows && misspelling_of(key, ["version"]).is_some() => {
            Advice::spelling(format!("[[{set}.version]]")).into()
        }
        Some(row) if is_rows => {
            format!("the rows of `[[{set}]]` are headed `[[{set}.{row}]]`").into()
        }
        None if is_rows && set == "board" && misspelling_of(key, ["space"]).is_some() => {
            Advice::spelling("[[board.space]]").into()
        }
        None if is_rows => {
            format!("`[[{set}]]` has no rows; its fields go in `defaults = {{ ... }}`").into()
        }
        _ if set == "board" && ["columns", "rows"].contains(&key) => in_defaults(),
        _ if ["width", "height"].contains(&key) => {
            "give both lengths as `size`, as in `size = \"63 x 88 mm\"`".into()
        }
        _ if !owners.is_empty() => format!("it is a key of {}", owners.join(", ")).into(),
        _ if fold(key) == "name" => Advice::spelling("title").into(),
        _ => print::misplaced(item).unwrap_or_else(in_defaults),
    })
}

pub(super) fn read_map_layout(table: &Table, problems: &mut Vec<Problem>) -> MapLayout {
    const DEALS: &[(&str, Deal)] = &[
        ("turned", Deal::Turned),
        ("upright", Deal::Upright),
        ("none", Deal::None),
    ];
    let joins = table.read("joins", problems, |item: &Item| {
        Ok((item.text()?, item.place()))
    });
    let usual = if joins.is_some() || table.get("deal").is_some() {
        Deal::None
    } else {
        Deal::Turned
    };
    MapLayout {
        deal: table
            .read("deal", problems, |item| item.choice(DEALS))
            .unwrap_or(usual),
        joins,
    }
}
