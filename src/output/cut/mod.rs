//! A sheet's cuts and folds to the files that a cutting machine's program opens.

mod dxf;
mod svg;

use crate::base::digest::Digest;
use crate::base::units::Size;
use crate::impose::CutLines;

#[derive(Clone, Copy)]
pub(crate) enum CutFormat {
    Svg,
    Dxf,
}

/// Who last wrote a file that has a cut file's name.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Author {
    Cardpress,
    /// It is ours, but has been changed.
    Editor,
    Stranger,
}

impl CutFormat {
    pub const ALL: [Self; 2] = [Self::Svg, Self::Dxf];

    pub fn ending(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Dxf => "dxf",
        }
    }

    /// What is round the hash in the comment that starts a file.
    fn seal(self) -> [&'static str; 2] {
        match self {
            Self::Svg => ["<!-- cardpress ", " -->\n"],
            Self::Dxf => ["999\ncardpress ", "\n"],
        }
    }

    /// The file starts with a hash of the rest, by which a later build knows that it may remove it.
    pub fn write(self, lines: &CutLines, paper: Size) -> Vec<u8> {
        let body = match self {
            Self::Svg => svg::document(lines, paper),
            Self::Dxf => dxf::document(lines, paper),
        };
        let [before, after] = self.seal();
        format!("{before}{}{after}{body}", Digest::of(&body)).into_bytes()
    }

    pub fn author(self, file: &str) -> Author {
        let [before, after] = self.seal();
        let sealed = file.strip_prefix(before);
        match sealed.and_then(|rest| rest.split_once(after)) {
            Some((hash, body)) if hash == Digest::of(body).to_string() => Author::Cardpress,
            Some(_) => Author::Editor,
            None => Author::Stranger,
        }
    }
}
