//! Ceilings well above real use, so that a slip or a hostile game is refused quickly.
//! `docs/limits.md` lists them.

/// Copies of one piece.
pub(crate) const COUNT: u32 = 10_000;
/// Rows of one set, generated ones included.
pub(crate) const ROWS: usize = 50_000;
/// Copies in one set.
pub(crate) const COPIES: u64 = 100_000;
/// Cards in the hand whose odds are asked for.
pub(crate) const HAND: usize = 1000;
/// Sets in one game, versions included.
pub(crate) const SETS: usize = 200;
/// Fields of one row, and columns with headers in a spreadsheet.
pub(crate) const FIELDS: usize = 500;
/// Columns with no header in a spreadsheet. More are junk.
pub(crate) const UNHEADED_COLUMNS: usize = 50;
/// Filled cells of a sheet, with those that turn out to be in no field.
pub(crate) const CELLS: usize = 10_000_000;
/// Filled cells of a row, which is all that a spreadsheet program has room for.
pub(crate) const CELLS_IN_A_ROW: usize = 16_384;
/// Bytes of a JSON file of cards that is read with a list.
pub(crate) const DATABASE_BYTES: u64 = 2_000_000_000;
/// Bytes that the fields of all of a game's pieces take up.
pub(crate) const GAME_BYTES: usize = 1_000_000_000;
/// Bytes of any file that is read.
pub(crate) const FILE_BYTES: u64 = 200_000_000;
/// Bytes of a TOML, SVG, Markdown or spreadsheet file.
pub(crate) const TEXT_FILE_BYTES: usize = 50_000_000;
/// Bytes of a deck program's file.
pub(crate) const DECK_FILE_BYTES: usize = 10_000_000;
/// Sources, or fields, that a `proxies.toml` names.
pub(crate) const PROXY_NAMES: usize = 100;
/// Bytes of a print shop's colour profile.
pub(crate) const PROFILE_BYTES: u64 = 10_000_000;
/// Bytes of the files that the page makes for one download.
pub(crate) const DOWNLOAD_BYTES: usize = 1_000_000_000;
/// The four inks together, in per cent.
pub(crate) const INK: std::ops::RangeInclusive<u32> = 150..=400;
/// Bytes that the page may send at once, and that a ZIP may unpack to.
pub(crate) const UPLOAD_BYTES: usize = 200_000_000;
/// Bytes of any other request of the page.
pub(crate) const REQUEST_BYTES: usize = 4_000_000;
/// Files that the page may send at once, and that a ZIP may hold.
pub(crate) const UPLOAD_FILES: usize = 2000;
/// Pages of a PDF that is read.
pub(crate) const PDF_PAGES: usize = 2000;
/// Bytes that draw one of its pages, with each part counted as often as it is placed.
pub(crate) const PDF_CONTENT_BYTES: u64 = 100_000_000;
/// Cards along a side of one of its pages.
pub(crate) const PDF_GRID: u32 = 40;
/// Pixels of one picture.
pub(crate) const PICTURE_PIXELS: u64 = 120_000_000;
/// Pixels drawn in one go: a face, a page of a board, a pattern's tile or a filter's region.
pub(crate) const CANVAS_PIXELS: u64 = 150_000_000;
/// Passes that the filters of one face may make over it, or over a megapixel if it is smaller.
pub(crate) const FILTER_PASSES: u32 = 1000;
pub(crate) const DPI: std::ops::RangeInclusive<u32> = 30..=1200;
/// A side of a piece or board, in millimetres.
pub(crate) const PIECE_MM: std::ops::RangeInclusive<f32> = 3.0..=3000.0;
/// The thickness of one piece in a box, in millimetres.
pub(crate) const STOCK_MM: std::ops::RangeInclusive<f32> = 0.02..=50.0;
/// The places that the tabs of dividers take in turn.
pub(crate) const TABS: std::ops::RangeInclusive<u32> = 1..=12;
/// A side of the paper, in millimetres.
pub(crate) const PAPER_MM: std::ops::RangeInclusive<f32> = 50.0..=1500.0;
/// A printer's margin, and the radius of a card's corners, in millimetres.
pub(crate) const MARGIN_MM: std::ops::RangeInclusive<f32> = 0.0..=50.0;
/// The number of a slot that is skipped.
pub(crate) const SLOTS: usize = 1000;
/// Pages of one set.
pub(crate) const PAGES: usize = 25_000;
/// Columns on a booklet's page.
pub(crate) const COLUMNS: usize = 6;
/// The least share of its size at which a booklet's page is printed on small paper.
pub(crate) const PAGE_SCALE: f32 = 0.35;
/// Elements inside elements in an SVG file.
pub(crate) const NESTING: usize = 100;
/// SVG pictures inside SVG pictures.
pub(crate) const PICTURE_NESTING: usize = 6;
/// Turns of one `data-repeat`.
pub(crate) const REPEATS: usize = 10_000;
/// Elements and characters of one face, after repeats and `<use>`.
pub(crate) const ELEMENTS: usize = 200_000;
/// Bytes that XML entities may add to a file.
pub(crate) const ENTITY_BYTES: usize = 1_000_000;
/// Steps of one expression.
pub(crate) const FUEL: u64 = 50_000;
/// Words and signs of one expression.
pub(crate) const EXPRESSION_PARTS: usize = 1000;
/// Characters of one text on a piece.
pub(crate) const TEXT_CHARS: usize = 20_000;
/// Languages of one game.
pub(crate) const LANGUAGES: usize = 50;
/// Keywords, their forms and symbols in one glossary.
pub(crate) const TERMS: usize = 2000;
/// Bytes of a picture that is dropped on a piece in the page.
pub(crate) const DROPPED_PICTURE_BYTES: usize = 50_000_000;
/// Rows of a set that the page edits as a table.
pub(crate) const TABLE_ROWS: usize = 5000;
/// Saves that one tab of the page can undo, the bytes that they may take up, and such tabs.
pub(crate) const UNDO_STEPS: usize = 200;
pub(crate) const UNDO_BYTES: usize = 300_000_000;
pub(crate) const UNDO_TABS: usize = 20;
/// The magnification of a picture.
pub(crate) const ZOOM: std::ops::RangeInclusive<f32> = 0.1..=20.0;
/// Spaces of a board's grid, and of its track.
pub(crate) const SPACES: usize = 2500;
/// Cells along a side of a map's plan.
pub(crate) const PLAN_CELLS: usize = 100;
/// Times that stacks and panels may measure an element of one file.
pub(crate) const MEASUREMENTS: usize = 50_000;
/// Characters of a theme's collector line, or any other of its settings.
pub(crate) const THEME_CHARS: usize = 300;
