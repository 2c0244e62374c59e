//! The library's front door.

mod build;
mod calibration;
mod cut_files;
pub(crate) mod disk;
mod export;
mod face;
mod fill;
mod guide;
mod held_files;
mod inventory;
mod naming;
mod optional_boxes;
mod options;
mod outdated;
mod overlook;
mod part_pages;
mod pdf;
mod preflight;
pub(crate) mod printer;
mod printout;
mod progress;
mod record;
mod runs;
pub(crate) mod scaffold;
mod select;
mod source_pages;
mod stats;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::calibration::calibrate;
pub(crate) use self::calibration::calibration_pdf;
pub(crate) use self::export::{Export, PictureHome};
pub use self::export::{ExportOptions, Exported, ExportedSet, Target};
pub use self::face::FaceImage;
pub use self::guide::printing_guide;
pub(crate) use self::held_files::NamedBytes;
pub use self::options::{BuildOptions, Built, BuiltFile, CutFile, OldPiece, WrittenPdf};
pub(crate) use self::pdf::nothing_chosen;
pub(crate) use self::preflight::{PictureCheck, Preflight};
pub(crate) use self::printout::{PlannedPdf, Printout};
pub use self::scaffold::new_game;
pub use self::stats::{SetStats, StatsOptions, Tally, TallyRow};
use crate::assets::files::{Entry, Files, MemoryFiles, Store};
use crate::assets::fonts::{FontBook, FontFamily};
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::base::units::rounded;
use crate::compose::face_cache::FaceCache;
use crate::load::pdf::PdfPage;
use crate::load::proxy::{self, ProxyOptions};
use crate::load::{self, Location, OpenOptions};
use crate::model::game::{Game, Piece, Role};

/// A game that has been read, and the folders from which its files come.
///
/// Opening fails only if there is no such game. Whatever is wrong inside it is reported by
/// [`check`](Self::check) and [`build`](Self::build).
pub struct Project {
    pub(crate) game: Game,
    /// At least one. Only proxies from several sources have more.
    pub(crate) folders: Vec<Arc<Files>>,
    /// The whole path of its `game.toml` or spreadsheet, if that is on the disk.
    pub(crate) source: Option<PathBuf>,
    /// Faces of earlier readings of the same game, which the preview keeps.
    pub(crate) cache: Option<Arc<FaceCache>>,
    pub(crate) pdf_pages: Vec<PdfPage>,
}

/// A set, as `list --json` gives it.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct SetListing {
    /// The name of its PDF.
    pub id: String,
    /// Its table in `game.toml`: `deck`, `tokens`, `tiles`, `map`, `board`, `standees`, `dice`,
    /// `box`, `dividers` or `rules`.
    pub kind: String,
    /// Its name on sheets.
    pub title: String,
    /// The trimmed width and height of a piece, in millimetres.
    pub size_mm: [f64; 2],
    /// The depth of a box, in millimetres. Other sets have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth_mm: Option<f64>,
    /// The pieces that are printed.
    pub pieces: Vec<PieceListing>,
}

/// A piece, as `list --json` gives it.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct PieceListing {
    /// What overrides call it.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// The copies that are printed.
    pub count: u32,
    /// Its fields, with defaults and overrides applied.
    pub fields: serde_json::Map<String, serde_json::Value>,
}

impl Project {
    pub(crate) fn new(game: Game, folders: Vec<Files>) -> Self {
        let sources: Vec<_> = folders.iter().flat_map(|own| own.sources.clone()).collect();
        Self {
            game,
            folders: folders.into_iter().map(Arc::new).chain(sources).collect(),
            source: None,
            cache: None,
            pdf_pages: Vec::new(),
        }
    }

    fn read_from(location: &Location, (game, files): (Game, Files)) -> Self {
        Self {
            source: naming::source(location),
            ..Self::new(game, vec![files])
        }
    }

    /// The game's own files.
    pub(crate) fn files(&self) -> &Arc<Files> {
        &self.folders[0]
    }

    /// Composes and checks the faces that `options` chooses.
    pub(crate) fn preflight(
        &self,
        options: &BuildOptions,
        pictures: PictureCheck,
    ) -> Result<Preflight<'_>, Report> {
        // The cache knows files by their names in one folder, and proxies have several.
        let cache = self.cache.as_ref().filter(|_| self.folders.len() == 1);
        let run = || Preflight::run(&self.game, &self.folders, options, pictures, cache);
        match cache {
            Some(cache) => cache.during(self.files(), run),
            None => run(),
        }
    }

    /// Reads a folder with a `game.toml` or a `proxies.toml`, that file, a spreadsheet, or the game
    /// of that name in `./cards` or built in.
    pub fn open(game: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Problem> {
        Self::open_in(&Store::Disk, game.as_ref(), options)
    }

    /// Like [`open`](Self::open), but `game` and the overrides in `options` are paths among
    /// `files`.
    ///
    /// `""` is the game whose `game.toml` is at the top. No file of the game is looked for on the
    /// disk.
    pub fn from_files(
        files: MemoryFiles,
        game: impl AsRef<Path>,
        options: &OpenOptions,
    ) -> Result<Self, Problem> {
        Self::open_in(&Store::Memory(files.into()), game.as_ref(), options)
    }

    fn open_in(store: &Store, game: &Path, options: &OpenOptions) -> Result<Self, Problem> {
        let location = load::locate(store, game)?;
        Ok(Self::read_from(&location, load::load(&location, options)))
    }

    /// Reads several games. With none named: `./game.toml`, else every game in `./cards`, else the
    /// built-in games.
    ///
    /// A game that has the [`id`](Self::id) of an earlier one gets a number after it, so that each
    /// has its own folder.
    pub fn open_all(games: &[PathBuf], options: &OpenOptions) -> Result<Vec<Self>, Problem> {
        let locations = if games.is_empty() {
            load::discover(&Store::Disk)
        } else {
            games
                .iter()
                .map(|game| load::locate(&Store::Disk, game))
                .collect::<Result<_, _>>()?
        };
        let mut games = load::load_together(&locations, options);
        naming::keep_apart(games.iter_mut().map(|(game, _)| game), &locations);
        let located = locations.iter().zip(games);
        Ok(located
            .map(|(location, game)| Self::read_from(location, game))
            .collect())
    }

    /// Gathers a deck of proxies, which builds as `proxy.pdf` in the output folder itself.
    pub fn proxy(options: &ProxyOptions) -> Self {
        Self::proxy_in(&Store::Disk, options)
    }

    /// Like [`proxy`](Self::proxy), but every path in `options` is a path among `files`.
    pub fn proxy_from_files(files: MemoryFiles, options: &ProxyOptions) -> Self {
        Self::proxy_in(&Store::Memory(files.into()), options)
    }

    fn proxy_in(store: &Store, options: &ProxyOptions) -> Self {
        let deck = proxy::load(store, options);
        Self {
            pdf_pages: deck.pages,
            ..Self::new(deck.game, deck.folders)
        }
    }

    /// The pages of the PDFs that its proxies come from, each with the cuts that were found on it.
    pub fn pdf_pages(&self) -> &[PdfPage] {
        &self.pdf_pages
    }

    /// Writes a PNG of each of those pages into `folder`, with the cuts and the cards' numbers
    /// drawn on it, and returns their paths.
    pub fn write_cuts(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, Problem> {
        source_pages::write(&self.pdf_pages, folder.as_ref())
    }

    /// The name of its folder under the output folder.
    pub fn id(&self) -> &str {
        &self.game.id
    }

    /// The game's title.
    pub fn title(&self) -> &str {
        &self.game.title
    }

    /// The codes of the game's languages, its own first. [`OpenOptions::language`] chooses one.
    pub fn languages(&self) -> &[String] {
        &self.game.languages.codes
    }

    /// The sets and pieces that `options` chooses, with the problems found in reading them. Nothing
    /// is drawn.
    pub fn list(&self, options: &BuildOptions) -> (Vec<SetListing>, Report) {
        let mut problems = self.game.problems.clone();
        let chosen = select::chosen_sets(&self.game, options, &mut problems);
        problems.extend(chosen.iter().flat_map(|set| set.problems.clone()));
        let piece = |piece: &Piece| PieceListing {
            id: piece.id.clone(),
            name: piece.name.clone(),
            count: piece.count,
            fields: piece.fields.to_json(),
        };
        let sets = chosen.iter().map(|set| SetListing {
            id: set.id.clone(),
            kind: set.kind.name().into(),
            title: set.title.clone(),
            size_mm: [set.size.width, set.size.height].map(|side| rounded(side, 3)),
            depth_mm: set.depth().map(|depth| rounded(depth, 3)),
            pieces: set
                .pieces
                .iter()
                .filter(|piece| piece.count > 0)
                .map(piece)
                .collect(),
        });
        (sets.collect(), Report::new(problems, Vec::new()))
    }

    /// Counts the pieces of the sets that `options` chooses, or else of every deck.
    ///
    /// If the report has errors, the numbers are missing or not to be trusted.
    pub fn stats(&self, asked: &StatsOptions, options: &BuildOptions) -> (Vec<SetStats>, Report) {
        stats::of_game(&self.game, asked, options)
    }

    /// Finds every problem that [`build`](Self::build) would, and writes nothing.
    pub fn check(&self, options: &BuildOptions) -> Report {
        match self.preflight(options, PictureCheck::Decoded) {
            Ok(mut preflight) => {
                let source = self.source.as_deref();
                if options.changed
                    && let Err(problem) = build::keep_only_changed(&mut preflight, source, options)
                {
                    return preflight.report().and(problem.into());
                }
                preflight.impose();
                preflight.report()
            }
            Err(report) => report,
        }
    }

    /// Writes a PDF for each set that has no errors. Any other set's earlier PDF is left as it was.
    ///
    /// A build of the whole game with no errors also removes the PDFs of earlier builds that are
    /// out of date, and has a note for each.
    pub fn build(&self, options: &BuildOptions) -> Built {
        match self.preflight(options, PictureCheck::Skimmed) {
            Ok(preflight) => build::build(preflight, self.source.as_deref(), options),
            Err(report) => Built {
                report,
                ..Built::default()
            },
        }
    }

    /// Writes the chosen sets into `out` as one PDF, the same as a build that combines them.
    ///
    /// Nothing is written if the game has errors, unless `options.draft` is set. If drawing or
    /// writing fails, `out` holds a part of the PDF. `options.out` and `options.changed` do not
    /// apply.
    pub fn write_pdf(
        &self,
        options: &BuildOptions,
        mut out: impl Write,
    ) -> Result<WrittenPdf, Report> {
        let options = options.for_one_pdf(&self.game);
        let preflight = self.preflight(&options, PictureCheck::Skimmed)?;
        pdf::write_all(preflight, &options, &mut out)
    }

    /// Composes and checks one face of a piece, which is named by its set's id and its own id or
    /// name.
    ///
    /// Errors in other pieces do not matter. Of `options`, only `draft`, `strict`, and the `dpi`
    /// and `low_ink` of `print` apply.
    pub fn face(
        &self,
        set: &str,
        piece: &str,
        role: Role,
        options: &BuildOptions,
    ) -> Result<FaceImage, Report> {
        let options = face::narrowed(&self.game, set, piece, options);
        let preflight = self.preflight(&options, PictureCheck::Decoded)?;
        face::pick(&preflight, piece, role, options.draft)
    }

    /// Writes pictures or PDFs of the pieces under `<out>/<game>/<target>`, for a screen or a
    /// print shop.
    ///
    /// Of `options.print`, only `dpi` and `low_ink` apply. A set with errors keeps its earlier
    /// files.
    pub fn export(&self, export: &ExportOptions, options: &BuildOptions) -> Exported {
        let profile = export.profile.as_ref().map(Entry::disk);
        match self.prepare_export(export, profile.as_ref(), options) {
            Ok(prepared) => prepared.write(self.source.as_deref()),
            Err(report) => Exported {
                report,
                ..Exported::default()
            },
        }
    }

    /// Checks an export, and draws nothing yet. `profile` stands in for `export.profile`.
    pub(crate) fn prepare_export<'a>(
        &'a self,
        export: &'a ExportOptions,
        profile: Option<&Entry>,
        options: &'a BuildOptions,
    ) -> Result<Export<'a>, Report> {
        Export::new(export, profile, options, |chosen| {
            self.preflight(chosen, PictureCheck::Skimmed)
        })
    }

    /// `options` without the sets and pieces that only others of `all` have; `None` if that leaves
    /// nothing of this game.
    pub fn share_of(&self, options: &BuildOptions, all: &[Self]) -> Option<BuildOptions> {
        select::share(
            options,
            &self.game,
            &all.iter().map(|project| &project.game).collect::<Vec<_>>(),
        )
    }
}

/// The font families that a game can use, or with no game those that any can.
pub fn font_families(project: Option<&Project>) -> Vec<FontFamily> {
    FontBook::new(
        project
            .and_then(|project| project.folders.first())
            .unwrap_or(&Arc::new(Files::built_ins_only())),
    )
    .families()
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project")
            .field("game", &self.game)
            .field("folders", &self.folders)
            .finish_non_exhaustive()
    }
}
