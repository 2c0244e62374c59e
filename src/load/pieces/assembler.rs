//! One definition, or one version of it, to a set: its rows get ids, overrides and a language.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::amounts::{uncounted, wrong_amount, wrong_total};
use super::field_stack::FieldStack;
use super::formula::Expander;
use super::piece::{self, Draft};
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem};
use crate::load::count;
use crate::load::definition::{Definition, Row, Version};
use crate::load::ids::{self, Claim};
use crate::load::overrides::Overrides;
use crate::load::plain_name::plain_name;
use crate::load::words::{GameWords, Gaps, translate};
use crate::model::fields::{Field, Fields, weight_of};
use crate::model::game::{Origin, Set};
use crate::model::language::Language;
use crate::model::words::{Languages, Wording};

pub(super) struct Assembler<'a> {
    expander: Expander,
    game_title: &'a str,
    /// Bytes of fields that the game may still take up.
    pub room: usize,
}

impl<'g> Assembler<'g> {
    pub fn new(game_title: &'g str, words: &GameWords) -> Self {
        Self {
            expander: Expander::new(words),
            game_title,
            room: limits::GAME_BYTES,
        }
    }

    /// `None` if the game has outgrown its limit.
    pub fn set(
        &mut self,
        definition: &Definition,
        version: Option<&Version>,
        rows: Vec<Row>,
        overrides: &mut Overrides,
    ) -> Option<Set> {
        let shared_weight =
            weight(&definition.defaults) + version.map_or(0, |version| weight(&version.fields));
        let spend = |room: usize, row: &Row| {
            room.checked_sub(shared_weight + weight(&row.combination) + weight(&row.fields))
        };
        // What is sure to be too much is refused before any of it is worked out.
        rows.iter().try_fold(self.room, spend)?;

        let mut set = empty_set(definition, version);
        let languages = &definition.languages;
        let own_language = languages.own();
        let mut shared = vec![&definition.defaults];
        shared.extend(version.map(|version| &version.fields));
        // Ids and totals are those of the game's own language, whichever is printed.
        let own_shared = translated(shared.iter().copied(), &own_language);
        let common = stacked(&own_shared);
        let own_rows = rows_in(&rows, &own_language);
        let (claims, copies) = self.survey(&common, &own_rows);
        let (mut ids, clashes) = ids::assign(&claims, set.kind.noun());
        let typed_ids: Vec<bool> = claims.into_iter().map(|claim| claim.is_id).collect();
        overrides.record(definition, &set.id, &rows, copies);
        let (patches, added) =
            overrides.select(definition, &set.id, &rows, &mut ids, &mut set.problems);
        if let Some((version, fields)) = version.zip(own_shared.last()) {
            let unused = self.unused_keys(version, fields, &common, &own_rows, &added);
            set.problems.extend(unused);
        }
        drop(own_rows);
        let origin = Arc::new(Origin {
            game_title: self.game_title.to_owned(),
            set_title: set.title.clone(),
            color: common
                .written("color")
                .map(Field::text)
                .filter(|color| !color.contains("{{"))
                .unwrap_or_default(),
            bleed: definition.bleed,
            language: Language {
                code: languages.code().to_owned(),
                ..Language::default()
            },
            wording: Arc::default(),
            styling: Arc::new(definition.styling.clone()),
            rows: ids.len(),
            folder: 0,
        });

        let id_key: Arc<str> = "id".into();
        let mut empty_counts = Vec::new();
        let mut gaps = Gaps::new(languages);
        let mut originals = BTreeMap::new();
        set.pieces.reserve(ids.len());
        for (index, (id, row)) in ids
            .into_iter()
            .zip(rows.into_iter().chain(added))
            .enumerate()
        {
            // An id that was typed is printed as it was typed.
            let is_made = typed_ids.get(index) != Some(&true);
            let made_id = is_made.then(|| Field::new(id_key.clone(), id.as_str(), Place::Nowhere));
            let made_id = Fields::distinct(made_id.into_iter().collect());
            let written = || {
                let own = [&row.combination, &*row.fields, &made_id];
                shared.iter().copied().chain(own).chain(patches.of(index))
            };
            gaps.add(index, written());
            let chosen = translated(written(), languages);
            let stack = stacked(&chosen);
            let empty_count = stack
                .written("count")
                .filter(|count| count.header.is_some() && count.value == "");
            empty_counts.extend(empty_count.map(|cell| (index, cell.place.clone())));

            let draft = Draft {
                id,
                stack,
                place: row.place.clone(),
                number: index + 1,
            };
            let (piece, faults) = piece::build(definition, draft, &origin, &mut self.expander);
            if languages.translation().is_some() {
                let own = translated(written(), &own_language);
                let own = stacked(&own).finish(&mut self.expander);
                originals.insert(piece.id.clone(), differing(&own, &piece.fields));
            }
            self.room = self.room.checked_sub(weight(&piece.fields))?;
            for (key, problem) in faults {
                set.problems
                    .push(problem.affects(set.affected(&piece, Some(key))));
            }
            set.pieces.push(piece);
        }
        keep_originals(&mut set, originals);
        let twins: Vec<&str> = definition
            .twins
            .iter()
            .map(|[_, column]| &**column)
            .collect();
        set.problems.extend(gaps.problems(&set, &twins));
        set.read_keys.append(&mut self.expander.read_keys);
        set.problems.extend(uncounted(&set, &empty_counts));
        for (index, problem) in clashes {
            set.problems
                .push(problem.affects(set.affected(&set.pieces[index], None)));
        }
        let total = version
            .and_then(|version| version.total.as_ref())
            .or(definition.total.as_ref());
        // A row that could not be read has been reported, and would make the total wrong as well.
        let copies = copies.filter(|_| !definition.lost_rows);
        set.problems.extend(
            total
                .zip(copies)
                .and_then(|(total, n)| wrong_total(&set, total, n)),
        );
        set.problems.extend(wrong_amount(&set, definition));
        Some(set)
    }

    /// A warning for each key of `version` that every row replaces.
    fn unused_keys(
        &mut self,
        version: &Version,
        fields: &Fields,
        common: &FieldStack,
        rows: &[Row],
        added: &[Row],
    ) -> Vec<Problem> {
        let Some(first) = rows.first() else {
            return Vec::new();
        };
        let mut unused: Vec<&Field> = fields.iter().collect();
        for row in rows.iter().chain(added) {
            let stack = layers(common, row);
            unused.retain(|field| !stack.uses(field, &mut self.expander));
            if unused.is_empty() {
                break;
            }
        }
        let warning =
            |field: &Field| {
                let key = &field.key;
                let own = layers(common, first).written(key);
                Problem::warning(
                Code::UnreadKey,
                format!(
                    "every row has its own `{key}`, so that of the version `{}` is never used",
                    version.naming.id
                ),
            )
            .about(&**key)
            .at(field.place.clone())
            .related(own.map_or(&first.place, |own| &own.place).clone(), "this replaces it")
            .help(format!(
                "give the rows' `{key}` another name, such as `own_{key}`, and set `{key}` in each \
                 version"
            ))
            };
        unused.into_iter().map(warning).collect()
    }

    /// What each row is called, and the copies if every count is sound; all before overrides.
    fn survey<'a>(
        &mut self,
        common: &FieldStack<'a>,
        rows: &'a [Row],
    ) -> (Vec<Claim<'a>>, Option<u64>) {
        let mut copies = Some(0);
        let claim = |row: &'a Row| {
            let mut stack = layers(common, row);
            let count = match stack.written("count") {
                Some(_) => stack
                    .value("count", &mut self.expander)
                    .and_then(|value| count::parse(value).ok()),
                None => Some(1),
            };
            copies = copies.zip(count).map(|(sum, count)| sum + u64::from(count));
            let mut claim_by = |key: &str| {
                let text = stack
                    .value(key, &mut self.expander)
                    .map(plain_name)
                    .filter(|text| !text.is_empty())?;
                let own = row.fields.get(key).map_or(&row.place, |field| &field.place);
                Some((text, key == "id", own))
            };
            let (text, is_id, place) = claim_by("id").or_else(|| claim_by("name")).unwrap_or((
                String::new(),
                false,
                &row.place,
            ));
            Claim {
                text,
                is_id,
                from_spreadsheet: row.from_spreadsheet,
                place,
            }
        };
        (rows.iter().map(claim).collect(), copies)
    }
}

fn empty_set(definition: &Definition, version: Option<&Version>) -> Set {
    let naming = version.map_or(&definition.naming, |version| &version.naming);
    Set {
        id: naming.id.clone(),
        title: naming.title.clone(),
        kind: definition.kind.clone(),
        size: definition.size,
        shape: definition.shape,
        pieces: Vec::new(),
        place: definition.place.clone(),
        read_keys: definition.read_keys.clone(),
        problems: definition.problems.clone(),
    }
}

fn layers<'a>(common: &FieldStack<'a>, row: &'a Row) -> FieldStack<'a> {
    let mut stack = common.clone();
    stack.lay(&row.combination);
    stack.lay(&row.fields);
    stack
}

fn translated<'a>(
    layers: impl Iterator<Item = &'a Fields>,
    languages: &Languages,
) -> Vec<Cow<'a, Fields>> {
    layers
        .map(|fields| translate::fields(fields, languages))
        .collect()
}

fn stacked<'a>(layers: &'a [Cow<Fields>]) -> FieldStack<'a> {
    let mut stack = FieldStack::default();
    for fields in layers {
        stack.lay(fields);
    }
    stack
}

fn rows_in<'a>(rows: &'a [Row], languages: &Languages) -> Cow<'a, [Row]> {
    if languages.codes.is_empty() {
        return Cow::Borrowed(rows);
    }
    let fields = |fields: &Fields| translate::fields(fields, languages).into_owned();
    let row = |row: &Row| Row {
        combination: fields(&row.combination),
        fields: fields(&row.fields).into(),
        ..row.clone()
    };
    rows.iter().map(row).collect()
}

/// Those of `own` that a translation has changed.
fn differing(own: &Fields, translated: &Fields) -> Fields {
    let differs = |field: &&Field| {
        let other = translated.get(&field.key);
        other.is_some_and(|other| other.value != field.value) && &*field.key != "count"
    };
    Fields::distinct(own.iter().filter(differs).cloned().collect())
}

fn keep_originals(set: &mut Set, originals: BTreeMap<String, Fields>) {
    if originals.is_empty() {
        return;
    }
    let wording = Wording {
        originals: originals.into(),
        ..Wording::default()
    };
    set.change_origin(|origin| origin.wording = wording.into());
}

fn weight(fields: &Fields) -> usize {
    fields
        .iter()
        .map(|field| size_of::<Field>() + weight_of(&field.value))
        .sum()
}
