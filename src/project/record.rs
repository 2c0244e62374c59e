//! What each set held when it was last built in full, so that `--changed` can reprint only the
//! difference. The same file lists the PDFs that were written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::disk::FolderLock;
use super::inventory::{Inventory, look_of};
use super::options::OldPiece;
use super::overlook::{self, PrintedValues};
use super::preflight::Preflight;
use crate::assets::files::Entry;
use crate::base::digest::Digest;
use crate::base::names::excerpt;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::check::Proof;
use crate::impose::{self, Form};
use crate::model::booklet::folded_sheet;
use crate::model::fields::Field;
use crate::model::game::{Game, Piece, RESERVED_KEYS};
use crate::model::headers::{Purpose, purpose};
use crate::model::print::Settings;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct BuildRecord {
    format: u32,
    /// By the id of the set, which for a translation has `/de` or the like after it.
    #[serde(default)]
    sets: BTreeMap<String, Vec<Printed>>,
    /// By the same keys. A record may lack these, and then any form is taken to match.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    forms: BTreeMap<String, Form>,
    #[serde(default)]
    pub files: Inventory,
    /// By the same keys. A record may lack these too, and then nothing can be overlooked.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<String, PrintedValues>,
    /// The translation that is being built. The sets of other languages are left as they are.
    #[serde(skip)]
    language: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Printed {
    id: String,
    name: String,
    count: u32,
    /// A hash of all its faces.
    look: String,
}

fn path(folder: &Path) -> PathBuf {
    folder.join("build-record.json")
}

/// By the index of the piece.
fn printed<'a>(proof: &'a Proof) -> impl Iterator<Item = (usize, Printed)> + 'a {
    let mut namesakes = FxHashMap::<&str, usize>::default();
    for piece in proof.set.pieces.iter() {
        *namesakes.entry(&piece.name).or_default() += 1;
    }
    proof
        .set
        .pieces
        .iter()
        .enumerate()
        .filter(|(_, piece)| piece.count > 0)
        .map(move |(index, piece)| {
            let look = look_of(proof, index).to_string();
            let name = description(piece, namesakes[&*piece.name] > 1);
            (
                index,
                Printed {
                    id: piece.id.clone(),
                    name,
                    count: piece.count,
                    look,
                },
            )
        })
}

/// What to look for in the box: the name, and the first words of a piece that has none or shares
/// it.
fn description(piece: &Piece, shares_name: bool) -> String {
    let is_named = piece
        .fields
        .get("name")
        .is_some_and(|name| name.value != "");
    let words = (shares_name || !is_named)
        .then(|| first_words(piece))
        .flatten();
    match words {
        Some(words) if is_named => format!("{}, \"{words}\"", piece.name),
        Some(words) => format!("\"{words}\""),
        None => piece.name.clone(),
    }
}

fn first_words(piece: &Piece) -> Option<String> {
    let is_words = |field: &&Field| {
        field
            .value
            .as_str()
            .is_some_and(|text| !text.is_empty() && text != piece.name)
            && !RESERVED_KEYS.contains(&&*field.key)
    };
    // In game.toml, a field of no known purpose is as likely to be a colour or a file as words.
    let rank = |field: &Field| match purpose(field) {
        Purpose::Text => Some(0),
        Purpose::Other if field.header.is_some() || field.text().contains(' ') => Some(1),
        Purpose::Flavor => Some(2),
        _ => None,
    };
    let ranked = piece
        .fields
        .iter()
        .filter(is_words)
        .filter_map(|field| Some((rank(field)?, field)));
    ranked
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, field)| excerpt(&field.text().replace("**", "")))
}

impl BuildRecord {
    pub fn new(game: &Game) -> Self {
        Self {
            format: FORMAT,
            sets: BTreeMap::new(),
            forms: BTreeMap::new(),
            files: Inventory::new(),
            values: BTreeMap::new(),
            language: game.languages.translation().map(str::to_owned),
        }
    }

    fn key(&self, id: &str) -> String {
        match &self.language {
            Some(code) => format!("{id}/{code}"),
            None => id.to_owned(),
        }
    }

    /// The ids of the sets that it has in the language that is being built.
    fn ids(&self) -> impl Iterator<Item = &str> {
        let ids = self
            .sets
            .keys()
            .map(|key| (key.split('/').next().unwrap_or(key), key));
        ids.filter(|(id, key)| self.key(id) == **key)
            .map(|(id, _)| id)
    }

    /// The record, which must be of a full build.
    pub fn read_to_compare(folder: &Path, game: &Game) -> Result<Self, Problem> {
        let record = Self::read(folder, game)?;
        if record.ids().next().is_none() {
            let message = format!(
                "there is no full build in {} to compare with",
                folder.display()
            );
            return Err(no_record(message));
        }
        Ok(record)
    }

    /// An empty record if there is none.
    pub fn read(folder: &Path, game: &Game) -> Result<Self, Problem> {
        let path = path(folder);
        if !path.exists() {
            return Ok(Self::new(game));
        }
        let source = Entry::disk(path).text()?;
        let json = serde_json::from_str::<serde_json::Value>(&source.text).unwrap_or_default();
        if json["format"]
            .as_u64()
            .is_some_and(|format| format > FORMAT.into())
        {
            return Err(Problem::error(
                Code::NewerFormat,
                format!("{} was written by a newer cardpress", source.name),
            )
            .help("upgrade cardpress"));
        }
        let stored = serde_json::from_value(json)
            .map_err(|_| no_record(format!("{} is damaged", source.name)))?;
        Ok(Self {
            language: Self::new(game).language,
            ..stored
        })
    }

    /// `overlook` names the fields that a later reprint may overlook, besides the game's own.
    pub fn add(&mut self, proof: &Proof, preflight: &Preflight, overlook: &[String]) {
        let Preflight { game, settings, .. } = preflight;
        let id = &self.key(&proof.set.id);
        let values = PrintedValues::of(proof, game, &overlook::keys(game, overlook));
        self.values.insert(id.clone(), values);
        self.sets
            .insert(id.clone(), printed(proof).map(|(_, piece)| piece).collect());
        match impose::form(&proof.set, settings) {
            Some(form) => self.forms.insert(id.clone(), form),
            None => self.forms.remove(id),
        };
    }

    /// Forgets the sets that are not among `ids`, and returns their pieces.
    pub fn drop_others(&mut self, ids: &[&str]) -> Vec<OldPiece> {
        let gone = self.ids().filter(|id| !ids.contains(id));
        let gone: Vec<String> = gone.map(str::to_owned).collect();
        let mut pieces = Vec::new();
        for id in gone {
            let key = self.key(&id);
            self.forms.remove(&key);
            self.values.remove(&key);
            pieces.extend(left_over(&id, self.sets.remove(&key).unwrap_or_default()));
        }
        pieces
    }

    pub fn write(&self, folder: &Path, lock: &FolderLock) -> Result<(), Problem> {
        lock.write(&path(folder), |file| Ok(serde_json::to_writer(file, self)?))
    }

    /// Lowers each count by the copies that are already printed, and returns the old copies that
    /// are left over. Changes to the fields in `overlook`, and to the game's own, do not count.
    pub fn subtract_from(
        &mut self,
        preflight: &mut Preflight,
        overlook: &[String],
    ) -> Result<Vec<OldPiece>, Problem> {
        let keys = overlook::keys(preflight.game, overlook);
        overlook::refuse_unknown(&keys, preflight.game)?;
        let mut take_out = Vec::new();
        for index in 0..preflight.proofs.len() {
            let proof = &preflight.proofs[index];
            let key = self.key(&proof.set.id);
            let values = self.values.get(&key).filter(|_| !keys.is_empty());
            let looks = values.map(|values| values.looks(proof, &keys, preflight));
            if self.sets.contains_key(&key) {
                let unknown = PrintedValues::unknown(values, &proof.set, &keys);
                preflight.problems.extend(unknown);
            }
            let proof = &mut preflight.proofs[index];
            take_out.extend(self.subtract(proof, &looks.unwrap_or_default(), &preflight.settings));
        }
        Ok(take_out)
    }

    /// The same for one set. `looks`, by the index of the piece, stand in for those that it has.
    ///
    /// Pieces are matched by their look, so a new id or a new order costs no paper.
    fn subtract(
        &mut self,
        proof: &mut Proof,
        looks: &[Digest],
        settings: &Settings,
    ) -> Vec<OldPiece> {
        let key = self.key(&proof.set.id);
        let mut old = self.sets.remove(&key).unwrap_or_default();
        let mut new: Vec<_> = printed(proof).collect();
        for (index, piece) in &mut new {
            if let Some(look) = looks.get(*index) {
                piece.look = look.to_string();
            }
        }
        let forms = [self.forms.remove(&key), impose::form(&proof.set, settings)];
        if forms == [Some(Form::Saddle); 2] {
            join_folded(old.iter_mut().collect());
            join_folded(new.iter_mut().map(|(_, page)| page).collect());
        } else if forms.contains(&Some(Form::TwoSided)) && !forms.contains(&Some(Form::Saddle)) {
            join_sides(old.iter_mut().collect());
            join_sides(new.iter_mut().map(|(_, page)| page).collect());
        } else if matches!(forms, [Some(before), Some(now)] if before != now) {
            return left_over(&proof.set.id, old);
        }
        let mut by_look = FxHashMap::<String, Vec<usize>>::default();
        for (index, piece) in old.iter().enumerate() {
            by_look.entry(piece.look.clone()).or_default().push(index);
        }
        for (index, mut piece) in new {
            let alike = by_look.entry(piece.look).or_default();
            while let Some(spare) = alike
                .last()
                .map(|spare| &mut old[*spare].count)
                .filter(|_| piece.count > 0)
            {
                let reused = piece.count.min(*spare);
                piece.count -= reused;
                *spare -= reused;
                alike.pop_if(|_| *spare == 0);
            }
            proof.set.to_mut().pieces[index].count = piece.count;
        }
        left_over(&proof.set.id, old)
    }
}

/// Gives each page of a booklet the look of its whole sheet, since neither side can be replaced
/// without the other.
fn join_sides(mut pages: Vec<&mut Printed>) {
    for sheet in pages.chunks_mut(2) {
        let both: String = sheet.iter().map(|page| &*page.look).collect();
        for (side, page) in sheet.iter_mut().enumerate() {
            page.look = format!("{both} {side}");
        }
    }
}

/// The same for the four pages on each sheet of a folded booklet.
fn join_folded(mut pages: Vec<&mut Printed>) {
    let count = pages.len();
    let mut sheets = vec![String::new(); count];
    for (index, page) in pages.iter().enumerate() {
        sheets[folded_sheet(index, count)] += &page.look;
    }
    for (index, page) in pages.iter_mut().enumerate() {
        let place = (index % 2, index < count / 2);
        page.look = format!("{} {place:?}", sheets[folded_sheet(index, count)]);
    }
}

fn no_record(message: String) -> Problem {
    Problem::error(Code::NoRecord, message).help(hint![
        "build the whole game once without ",
        Advice::option("changed"),
        ", with the same ",
        Advice::option("out")
    ])
}

fn left_over(set: &str, pieces: Vec<Printed>) -> Vec<OldPiece> {
    pieces
        .into_iter()
        .filter(|piece| piece.count > 0)
        .map(|piece| OldPiece {
            set: set.into(),
            name: piece.name,
            count: piece.count,
        })
        .collect()
}
