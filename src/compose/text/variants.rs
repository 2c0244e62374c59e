//! The OpenType features that the words of `font-variant` and its parts stand for.

/// A word, and a feature that it turns on or off.
type Variant = (&'static str, &'static [u8; 4], u32);

/// By property. Small capitals are not here, since they are imitated in a font that has none.
#[rustfmt::skip]
pub(crate) const VARIANTS: &[(&str, &[Variant])] = &[
    ("font-variant-numeric", &[
        ("lining-nums", b"lnum", 1), ("oldstyle-nums", b"onum", 1), ("tabular-nums", b"tnum", 1),
        ("proportional-nums", b"pnum", 1), ("diagonal-fractions", b"frac", 1),
        ("stacked-fractions", b"afrc", 1), ("ordinal", b"ordn", 1), ("slashed-zero", b"zero", 1),
    ]),
    ("font-variant-ligatures", &[
        ("none", b"liga", 0), ("none", b"clig", 0), ("none", b"calt", 0),
        ("no-common-ligatures", b"liga", 0), ("no-common-ligatures", b"clig", 0),
        ("no-contextual", b"calt", 0), ("discretionary-ligatures", b"dlig", 1),
        ("historical-ligatures", b"hlig", 1),
    ]),
    ("font-variant-caps", &[
        ("all-small-caps", b"c2sc", 1), ("all-petite-caps", b"c2sc", 1), ("unicase", b"c2sc", 1),
        ("titling-caps", b"titl", 1),
    ]),
    ("font-variant-position", &[("sub", b"subs", 1), ("super", b"sups", 1)]),
    ("font-variant-east-asian", &[
        ("jis78", b"jp78", 1), ("jis83", b"jp83", 1), ("jis90", b"jp90", 1), ("jis04", b"jp04", 1),
        ("simplified", b"smpl", 1), ("traditional", b"trad", 1), ("full-width", b"fwid", 1),
        ("proportional-width", b"pwid", 1), ("ruby", b"ruby", 1),
    ]),
];
