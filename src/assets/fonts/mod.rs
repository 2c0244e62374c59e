//! Finding the font that text asks for, or one that has a character it lacks.

mod declared;
mod face;
mod font;
mod region;

use std::sync::Arc;

pub(crate) use self::declared::{DeclaredFont, DeclaredFonts, FontFile};
pub(crate) use self::face::Descriptors;
use self::face::FontFace;
pub use self::face::FontSource;
pub(crate) use self::font::{Features, Font};
pub(crate) use self::region::HanRegion;
use super::files::Files;
use crate::base::digest::Digest;
use crate::base::memo::Memo;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Advice, Code, Problem, hint};

pub(crate) const DEFAULT_FAMILY: &str = "Source Sans 3";
const SERIF_FAMILY: &str = "Alegreya";
const EMOJI_FAMILY: &str = "Noto Emoji";
const MONOSPACE_FAMILY: &str = "Source Code Pro";
/// The least weight that passes for bold, in the list of families and in warnings alike.
const LIGHTEST_BOLD: u16 = 550;

/// A font as a style asks for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontRequest {
    /// A CSS list of families.
    pub families: Arc<str>,
    pub weight: u16,
    pub italic: bool,
    /// From 1, narrowest, to 9; 5 is normal.
    pub width: u16,
    /// The fonts that the file with this style has named for itself.
    pub declared: Option<Arc<DeclaredFonts>>,
    /// Whose font stands in for Chinese characters. Otherwise each text is left to tell.
    pub region: Option<HanRegion>,
}

impl FontRequest {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.families
            .split(',')
            .map(|name| name.trim().trim_matches(['"', '\'']))
    }
}

impl Default for FontRequest {
    fn default() -> Self {
        Self {
            families: DEFAULT_FAMILY.into(),
            weight: 400,
            italic: false,
            width: 5,
            declared: None,
            region: None,
        }
    }
}

/// The font that is used, and how that differs from what was asked.
pub(crate) struct FontChoice {
    pub font: Arc<Font>,
    pub problems: Vec<Problem>,
}

/// A font family that a game can use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FontFamily {
    /// What to write as `font-family`.
    pub name: String,
    /// Where it comes from.
    pub source: FontSource,
    /// Whether it has a bold.
    pub bold: bool,
    /// Whether it has an italic.
    pub italic: bool,
}

pub(crate) struct FontBook {
    /// The game's faces, then the built-in ones.
    faces: Vec<FontFace>,
    /// Font files of the game that could not be read.
    pub problems: Vec<Problem>,
    declared: Memo<Digest, Arc<[FontFace]>>,
    choices: Memo<FontRequest, Option<Arc<FontChoice>>>,
    fallbacks: Memo<(char, u16, bool, &'static str), Option<Arc<FontChoice>>>,
}

impl FontBook {
    pub fn new(files: &Files) -> Self {
        let mut faces = Vec::new();
        let mut problems = Vec::new();
        for file in files.fonts() {
            match files
                .read(&file)
                .map(|bytes| FontFace::all_in(Arc::new(bytes), FontSource::Game))
            {
                Ok(found) if found.is_empty() => problems.push(
                    Problem::warning(
                        Code::FontDamaged,
                        format!(
                            "the font file {} is damaged, so it is not used",
                            file.shown()
                        ),
                    )
                    .help("get a fresh copy as TTF or OTF; web fonts (WOFF) cannot be read"),
                ),
                Ok(found) => faces.extend(found),
                Err(problem) => problems.push(problem),
            }
        }
        let mut built_in: Vec<_> = FontFace::built_in().collect();
        // A suit or an arrow suits text better as a symbol than as an emoji.
        built_in.sort_by_cached_key(|face| {
            (
                face.family != DEFAULT_FAMILY,
                face.family == EMOJI_FAMILY,
                face.postscript_name.clone(),
            )
        });
        faces.extend(built_in);
        Self {
            faces,
            problems,
            declared: Memo::default(),
            choices: Memo::default(),
            fallbacks: Memo::default(),
        }
    }

    /// The font for `request`, or the default one with an error. `None` only if the built-in fonts
    /// are gone.
    pub fn choose(&self, request: &FontRequest) -> Option<Arc<FontChoice>> {
        self.choices.get(request.clone(), || {
            let names: Vec<&str> = request.names().collect();
            let declared = self.declared(request);
            let first = names[0];
            let mut problems = Vec::new();
            let face = match names
                .iter()
                .find_map(|name| Some((*name, self.find(name, request, &declared)?)))
            {
                Some((name, face)) => {
                    // Illustrator lists a face's own name before its family's.
                    if !fold(first).starts_with(&fold(name)) {
                        problems.push(self.missing(
                            Problem::warning(
                                Code::FontMissing,
                                format!(
                                    "the font `{}` is missing, so {} stands in for it",
                                    excerpt(first),
                                    face.family
                                ),
                            ),
                            first,
                            request,
                        ));
                    }
                    problems.extend(
                        shortfall(face, request)
                            .into_iter()
                            .chain(installed_note(face)),
                    );
                    face
                }
                None => {
                    problems.push(self.missing(
                        Problem::error(
                            Code::FontMissing,
                            format!("cannot find the font `{}`", excerpt(first)),
                        ),
                        first,
                        request,
                    ));
                    self.find(DEFAULT_FAMILY, request, &[])?
                }
            };
            let font = face.font(request.weight, request.italic).or_else(|| {
                problems.push(
                    Problem::error(
                        Code::FontDamaged,
                        format!(
                            "the font `{}` is damaged, or has only coloured pictures",
                            face.family
                        ),
                    )
                    .help("get a fresh copy of it, or use a font in one colour"),
                );
                self.faces
                    .iter()
                    .find(|face| face.source == FontSource::BuiltIn)?
                    .font(400, false)
            });
            Some(Arc::new(FontChoice {
                font: font?,
                problems,
            }))
        })
    }

    /// The faces of the request's `@font-face` rules. A later rule comes first, since it wins.
    fn declared(&self, request: &FontRequest) -> Arc<[FontFace]> {
        let Some(declared) = &request.declared else {
            return Arc::default();
        };
        let face = |font: &DeclaredFont| match &font.file {
            Ok(file) => Some(file.face()?.declared_as(&font.descriptors)),
            Err(_) => font.local_names.iter().find_map(|name| {
                let face = self.find(name, &FontRequest::default(), &[])?;
                Some(face.declared_as(&font.descriptors))
            }),
        };
        // Editors embed only the letters that the drawing has, and fields bring others.
        let is_needed = |font: &&DeclaredFont| {
            let name = fold(&font.descriptors.family);
            !font.is_embedded || named(self.faces.iter(), &name, &FontRequest::default()).is_none()
        };
        self.declared.get(declared.digest, || {
            let fonts = declared.fonts.iter().rev();
            fonts.filter(is_needed).filter_map(face).collect()
        })
    }

    fn missing(&self, problem: Problem, name: &str, request: &FontRequest) -> Problem {
        if let Some((why, rule)) = (request.declared.as_ref()).and_then(|all| all.failure(name)) {
            return problem.about(name).at(rule.clone()).label(why).help(
                "put the font in the game's folder as a TTF or OTF file, and name that in `src`",
            );
        }
        let families = self
            .faces
            .iter()
            .chain(FontFace::installed())
            .map(|face| &*face.family);
        problem.about(name).suggest(
            nearest(name, families),
            hint![
                "put its TTF or OTF file in the game's fonts folder, or pick one from ",
                Advice::command("fonts")
            ],
        )
    }

    fn find<'a>(
        &'a self,
        name: &str,
        request: &FontRequest,
        declared: &'a [FontFace],
    ) -> Option<&'a FontFace> {
        let name = fold(match &*name.to_lowercase() {
            "" | "sans-serif" | "sans" | "system-ui" | "ui-sans-serif" => DEFAULT_FAMILY,
            "serif" | "ui-serif" | "cursive" | "fantasy" => SERIF_FAMILY,
            "monospace" | "ui-monospace" => MONOSPACE_FAMILY,
            _ => name,
        });
        named(declared.iter().chain(&self.faces), &name, request)
            .or_else(|| named(FontFace::installed().iter(), &name, request))
    }

    /// Some font that has `c`, as like `request` as it can be, and made for the language of `text`.
    pub fn fallback(&self, c: char, request: &FontRequest, text: &str) -> Option<Arc<FontChoice>> {
        let region = if c < '\u{2e80}' {
            ""
        } else {
            let region = request.region.or_else(|| HanRegion::of_text(text));
            region.unwrap_or(HanRegion::Simplified).ending()
        };
        // A web font comes in several files under one name, each with some of its characters.
        let declared = self.declared(request);
        let own = request
            .names()
            .filter(|_| !declared.is_empty())
            .find_map(|name| {
                let having = declared.iter().filter(|face| face.maps(c));
                let face = named(having, &fold(name), request)?;
                let font = face.font(request.weight, request.italic)?;
                let problems = installed_note(face).into_iter().collect();
                font.has(c).then(|| Arc::new(FontChoice { font, problems }))
            });
        if own.is_some() {
            return own;
        }
        self.fallbacks
            .get((c, request.weight, request.italic, region), || {
                let request = FontRequest {
                    width: 5,
                    ..request.clone()
                };
                let within = |faces: &[FontFace]| {
                    let local = faces.iter().filter(|face| face.family.ends_with(region));
                    local
                        .chain(faces)
                        .filter(|face| face.maps(c))
                        .find_map(|found| {
                            let face = best(
                                faces
                                    .iter()
                                    .filter(|face| face.family == found.family && face.maps(c)),
                                &request,
                            )?;
                            let font = face
                                .font(request.weight, request.italic)
                                .filter(|font| font.has(c))?;
                            Some(Arc::new(FontChoice {
                                font,
                                problems: installed_note(face).into_iter().collect(),
                            }))
                        })
                };
                within(&self.faces).or_else(|| within(FontFace::installed()))
            })
    }

    pub fn families(&self) -> Vec<FontFamily> {
        families_of(self.faces.iter().chain(FontFace::installed()).collect())
    }
}

fn families_of(mut faces: Vec<&FontFace>) -> Vec<FontFamily> {
    let mut families: Vec<FontFamily> = Vec::new();
    faces.sort_by_key(|face| (&face.family, face.source));
    for family in faces.chunk_by(|a, b| a.family == b.family) {
        let source = family[0].source;
        // An installed style is never used for a family that the game or cardpress has.
        let usable = || {
            family
                .iter()
                .filter(|face| face.source == source || face.source != FontSource::Installed)
        };
        let bold = usable().any(|face| face.weight_near(700) >= LIGHTEST_BOLD);
        let italic = usable().any(|face| face.can_slant());
        families.push(FontFamily {
            name: family[0].family.clone(),
            source,
            bold,
            italic,
        });
    }
    families.sort_by_key(|family| family.source);
    families
}

/// The best of the faces that answer to a folded `name`.
fn named<'a>(
    mut faces: impl Iterator<Item = &'a FontFace> + Clone,
    name: &String,
    request: &FontRequest,
) -> Option<&'a FontFace> {
    // `Lato` means its plain group before a condensed one that does not say how wide it is.
    let group = faces.clone().filter(|face| face.group_names.contains(name));
    let family = faces.clone().filter(|face| face.names.contains(name));
    best(group.chain(family), request).or_else(|| {
        faces.find(|face| fold(&face.postscript_name) == *name || face.full_names.contains(name))
    })
}

/// The nearest in width, then slant, then weight; the first of equals.
fn best<'a>(
    faces: impl Iterator<Item = &'a FontFace>,
    request: &FontRequest,
) -> Option<&'a FontFace> {
    faces.min_by_key(|face| {
        let weight = face.weight_near(request.weight);
        let wrong_slant = if request.italic {
            !face.can_slant()
        } else {
            face.italic
        };
        let wrong_way = (weight > request.weight) != (request.weight > 500);
        (
            face.width.abs_diff(request.width),
            wrong_slant,
            weight.abs_diff(request.weight),
            wrong_way && weight != request.weight,
        )
    })
}

fn shortfall(face: &FontFace, request: &FontRequest) -> Option<Problem> {
    let weight = face.weight_near(request.weight);
    let lacking = match (
        request.weight >= 600 && weight < LIGHTEST_BOLD,
        request.italic && !face.can_slant(),
    ) {
        (true, true) => "bold italic".into(),
        (true, false) => "bold".into(),
        (false, true) => "italic".into(),
        // Text that asks for no weight is content with a family's only one.
        _ if request.weight != 400 && weight.abs_diff(request.weight) >= 200 => {
            format!("weight {}", request.weight)
        }
        _ => return None,
    };
    let problem = Problem::warning(
        Code::FontStyleMissing,
        format!(
            "the font `{}` has no {lacking}, so its nearest style is printed",
            face.family
        ),
    );
    Some(problem.help("add that style's file to the game's fonts folder, or use another family"))
}

fn installed_note(face: &FontFace) -> Option<Problem> {
    (face.source == FontSource::Installed).then(|| {
        Problem::note(
            Code::FontInstalled,
            format!("the font `{}` comes from this computer", face.family),
        )
        .help("copy it into the game's fonts folder if others will build the game")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_installed_font_is_noted() {
        let file = crate::assets::files::built_in::FONTS
            .get_file("Alegreya-Regular.ttf")
            .unwrap();
        let faces = FontFace::all_in(Arc::new(file.contents()), FontSource::Installed);
        insta::assert_snapshot!(installed_note(&faces[0]).unwrap());
    }

    #[test]
    fn a_family_lists_only_the_styles_that_a_build_would_use() {
        use FontSource::BuiltIn;
        use FontSource::Game;
        use FontSource::Installed;
        let load = |name, source| {
            FontFace::all_in(
                Arc::new(
                    crate::assets::files::built_in::FONTS
                        .get_file(name)
                        .unwrap()
                        .contents(),
                ),
                source,
            )
        };
        for (regular, other, usable) in [
            (BuiltIn, Installed, false),
            (Game, Installed, false),
            (Game, BuiltIn, true),
            (Installed, Installed, true),
        ] {
            let faces = [
                load("Alegreya-Regular.ttf", regular),
                load("Alegreya-BoldItalic.ttf", other),
            ];
            let expected = FontFamily {
                name: "Alegreya".into(),
                source: regular,
                bold: usable,
                italic: usable,
            };
            assert_eq!(families_of(faces.iter().flatten().collect()), [expected]);
        }
    }
}
