//! The kinds of problem. `docs/problem-codes.md` says what each means.

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// Scripts rely on the names, so one is never changed or used for something else.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code {
            $($variant,)*
        }

        impl Code {
            #[cfg(test)]
            const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    // Files
    FileNotFound = "file-not-found",
    FileOutsideGame = "file-outside-game",
    FileUnreadable = "file-unreadable",
    FileAmbiguous = "file-ambiguous",
    GameNotFound = "game-not-found",
    CannotWrite = "cannot-write",
    FileSetAside = "file-set-aside",
    FolderTaken = "folder-taken",
    OutOfDate = "out-of-date",
    FullerReplaced = "fuller-replaced",
    NoRecord = "no-record",
    NewerFormat = "newer-format",
    PastLimit = "past-limit",

    // The game and its overrides
    TomlSyntax = "toml-syntax",
    UnknownKey = "unknown-key",
    BadValue = "bad-value",
    MissingId = "missing-id",
    DuplicateId = "duplicate-id",
    BadCount = "bad-count",
    EmptyCount = "empty-count",
    WrongTotal = "wrong-total",
    NothingToPrint = "nothing-to-print",
    UnknownSet = "unknown-set",
    UnknownPiece = "unknown-piece",
    MisspeltKey = "misspelt-key",
    UnreadKey = "unread-key",
    BadOverride = "bad-override",
    OverridesNotApplied = "overrides-not-applied",
    OverrideMayShift = "override-may-shift",
    BadReference = "bad-reference",
    UnknownLanguage = "unknown-language",
    Untranslated = "untranslated",

    // Maps
    BadPlan = "bad-plan",
    Unreachable = "unreachable",
    ExitMismatch = "exit-mismatch",

    // Spreadsheets
    SpreadsheetUnreadable = "spreadsheet-unreadable",
    EncodingGuessed = "encoding-guessed",
    WrongEncoding = "wrong-encoding",
    SheetChosen = "sheet-chosen",
    UnknownSheet = "unknown-sheet",
    HeaderGuessed = "header-guessed",
    ColumnsChosen = "columns-chosen",
    CountAmbiguous = "count-ambiguous",
    UnknownColumn = "unknown-column",
    ColumnLeftOut = "column-left-out",
    RowLeftOut = "row-left-out",
    RowMayBeTotal = "row-may-be-total",
    RowNameless = "row-nameless",
    HiddenCells = "hidden-cells",
    RowsMerged = "rows-merged",
    ExtraCells = "extra-cells",
    UnclosedQuote = "unclosed-quote",
    FormulaFailed = "formula-failed",

    // Proxies
    NotAList = "not-a-list",
    NotASource = "not-a-source",
    LinePassedOver = "line-passed-over",
    NumbersAsCounts = "numbers-as-counts",
    NameAmbiguous = "name-ambiguous",
    ScanPassedOver = "scan-passed-over",
    ScanAsBack = "scan-as-back",
    BackAsFront = "back-as-front",
    ScanCropped = "scan-cropped",
    BlankCard = "blank-card",
    PdfUnreadable = "pdf-unreadable",
    CardsFound = "cards-found",
    CardsNotFound = "cards-not-found",
    CutsUnsure = "cuts-unsure",
    BacksUnsure = "backs-unsure",

    // Expressions
    ExpressionSyntax = "expression-syntax",
    ExpressionFailed = "expression-failed",
    MissingField = "missing-field",
    CircularField = "circular-field",
    NotANumber = "not-a-number",
    NotAColour = "not-a-colour",
    NoMeansYes = "no-means-yes",

    // Templates
    SvgSyntax = "svg-syntax",
    SvgIgnored = "svg-ignored",
    BadAttribute = "bad-attribute",
    BadDirective = "bad-directive",
    BrokenLink = "broken-link",
    TemplateSize = "template-size",
    FieldLeftOff = "field-left-off",
    NoRoom = "no-room",
    CannotDraw = "cannot-draw",

    // Text and fonts
    TextOverflow = "text-overflow",
    NearTheCut = "near-the-cut",
    TextSize = "text-size",
    TextOverlap = "text-overlap",
    TextHidden = "text-hidden",
    LowContrast = "low-contrast",
    NotJudged = "not-judged",
    LostInLowInk = "lost-in-low-ink",
    FontMissing = "font-missing",
    FontStyleMissing = "font-style-missing",
    FontDamaged = "font-damaged",
    FontInstalled = "font-installed",
    MissingCharacter = "missing-character",

    // Pictures
    PictureUnreadable = "picture-unreadable",
    PictureEmpty = "picture-empty",
    PictureInsideItself = "picture-inside-itself",
    PictureCropped = "picture-cropped",
    LowResolution = "low-resolution",
    BleedFound = "bleed-found",
    BleedUnsure = "bleed-unsure",

    // Paper, shops and the preview
    BookletReflowed = "booklet-reflowed",
    TooLargeForPaper = "too-large-for-paper",
    BoxTooSmall = "box-too-small",
    NotSold = "not-sold",
    SizeAdjusted = "size-adjusted",
    BadProfile = "bad-profile",
    ColourShift = "colour-shift",
    EditConflict = "edit-conflict",
    CannotServe = "cannot-serve",
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_list_every_code() {
        let docs = include_str!("../../../docs/problem-codes.md");
        let rows = docs
            .lines()
            .filter_map(|line| line.strip_prefix("| `")?.split('`').next());
        let codes = Code::ALL.iter().map(|code| code.name());
        assert_eq!(rows.collect::<Vec<_>>(), codes.collect::<Vec<_>>());
    }
}
