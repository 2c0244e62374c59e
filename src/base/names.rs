//! Ids, field keys and loose comparison of the names that people type.

use unicode_normalization::UnicodeNormalization;

/// A piece's id, which is safe in a file name: `Rusty Key` is `rusty-key`.
pub(crate) fn slug(name: &str) -> String {
    let plain = deunicode::deunicode_with_tofu_cow(name, "[?]");
    let plain = if plain.contains('\'') {
        plain.replace('\'', "").into()
    } else {
        plain
    };
    let mut slug = join_words(&plain, '-');
    slug.truncate(80);
    slug.trim_end_matches('-').to_owned()
}

/// The field that a column header gives: `Card Name` is `card_name`. Accents and scripts are kept.
pub(crate) fn field_key(header: &str) -> String {
    join_words(&header.nfc().collect::<String>(), '_')
}

fn join_words(text: &str, joint: char) -> String {
    let in_word = |c: char| {
        c.is_alphanumeric() || (!c.is_ascii() && unicode_normalization::char::is_combining_mark(c))
    };
    let mut joined = String::with_capacity(text.len());
    for word in text.split(|c| !in_word(c)).filter(|word| !word.is_empty()) {
        if !joined.is_empty() {
            joined.push(joint);
        }
        if word.is_ascii() {
            joined.extend(word.chars().map(|c| c.to_ascii_lowercase()));
        } else {
            joined.extend(word.chars().flat_map(char::to_lowercase));
        }
    }
    joined
}

/// The same for names that differ only in case, accents, spacing or punctuation.
pub(crate) fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    if name.is_ascii() {
        let letters = name.chars().filter(char::is_ascii_alphanumeric);
        folded.extend(letters.map(|c| c.to_ascii_lowercase()));
        return folded;
    }
    for c in name
        .nfkd()
        .flat_map(char::to_lowercase)
        .filter(|c| c.is_alphanumeric())
    {
        // Only Latin letters are simplified: different Chinese characters often share a spelling.
        match deunicode::deunicode_char(c).filter(|_| c < '\u{250}') {
            Some(plain) => folded.push_str(plain),
            None => folded.push(c),
        }
    }
    folded
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    within(word, known, slips_allowed)
}

fn slips_allowed(length: usize) -> usize {
    length.div_ceil(3)
}

/// Characters past which a word is like no other.
const LONGEST_WORD: usize = 200;

/// Many known words, made ready for [`nearest`] to be asked of them many times.
pub(crate) struct Dictionary(Vec<Spelling>);

struct Spelling {
    word: String,
    folded: String,
    /// How often it has the characters of each class.
    letters: [u8; 32],
}

impl Spelling {
    fn new(word: String) -> Self {
        let folded = fold(&word);
        let mut letters = [0u8; 32];
        for c in folded.chars() {
            let times = &mut letters[c as usize % 32];
            *times = times.saturating_add(1);
        }
        Self {
            word,
            folded,
            letters,
        }
    }

    /// The fewest slips that could part the two, since each adds or takes one letter at most.
    fn least_distance(&self, other: &Self) -> usize {
        let mut more = 0u16;
        let mut fewer = 0u16;
        for (own, other) in self.letters.iter().zip(&other.letters) {
            more += u16::from(own.saturating_sub(*other));
            fewer += u16::from(other.saturating_sub(*own));
        }
        more.max(fewer).into()
    }
}

impl Dictionary {
    pub fn new(words: impl IntoIterator<Item = String>) -> Self {
        Self(words.into_iter().map(Spelling::new).collect())
    }

    /// The same answer as [`nearest`] gives.
    pub fn nearest(&self, word: &str) -> Option<&str> {
        let typed = Spelling::new(word.to_owned());
        let length = Some(typed.folded.chars().count()).filter(|length| *length <= LONGEST_WORD)?;
        let mut candidates: Vec<(usize, &Spelling)> = self
            .0
            .iter()
            .map(|known| (typed.least_distance(known), known))
            .filter(|(least, _)| *least <= slips_allowed(length))
            .collect();
        candidates.sort_unstable_by_key(|(least, _)| *least);
        let mut best: Option<(usize, &str)> = None;
        for (least, known) in candidates {
            if best.is_some_and(|(distance, _)| distance < least) {
                break;
            }
            let found = (
                strsim::osa_distance(&typed.folded, &known.folded),
                &*known.word,
            );
            if found.0 <= slips_allowed(length) && best.is_none_or(|best| found < best) {
                best = Some(found);
            }
        }
        best.map(|(_, word)| word)
    }
}

/// Like [`nearest`], but only for a slip so small that it can hardly be another word.
pub(crate) fn misspelling_of<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    within(word, known, |length| match length {
        0..=3 => 0,
        4..=8 => 1,
        _ => 2,
    })
}

fn within<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
    allowed: fn(usize) -> usize,
) -> Option<&'a str> {
    let word = fold(word);
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    let distances = known.into_iter().filter_map(|candidate| {
        let folded = fold(candidate);
        // Each character that the word lacks is one slip, and counting those is quick.
        let strangers = folded.chars().filter(|c| !word.contains(*c));
        let near = folded.chars().count().abs_diff(length) <= allowed(length)
            && strangers.count() <= allowed(length);
        near.then(|| (strsim::osa_distance(&word, &folded), candidate))
    });
    distances
        .filter(|(distance, _)| *distance <= allowed(length))
        .min()
        .map(|(_, candidate)| candidate)
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// `1 card`, `2 cards`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "die") => format!("{count} dice"),
        (_, "box") => format!("{count} boxes"),
        (_, "copy") => format!("{count} copies"),
        _ => format!("{count} {noun}s"),
    }
}

/// The start of a long value, for quoting in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut start: String = text
        .chars()
        .take(60)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    if text.chars().nth(60).is_some() {
        start.push('…');
    }
    start
}

/// The first few, quoted, and how many more there are.
pub(crate) fn some_of<'a>(all: impl ExactSizeIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 8;
    let more = all.len().saturating_sub(SHOWN);
    let shown = all
        .take(SHOWN)
        .map(|text| format!("`{}`", excerpt(text)))
        .collect::<Vec<_>>()
        .join(", ");
    if more > 0 {
        format!("{shown} and {more} more")
    } else {
        shown
    }
}

/// `a`, `b` and `c`, cut short if there are many.
pub(crate) fn listed<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 12;
    let mut words = words.into_iter();
    let mut quoted: Vec<String> = words
        .by_ref()
        .take(MOST)
        .map(|word| format!("`{}`", excerpt(word.as_ref())))
        .collect();
    let last = match words.count() {
        0 => quoted.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if quoted.is_empty() {
        last
    } else {
        format!("{} and {last}", quoted.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_ids_and_keys() {
        assert_eq!(slug("Yomura's Amulet"), "yomuras-amulet");
        assert_eq!(slug("../Épée brisée"), "epee-brisee");
        assert_eq!(field_key(" Ilość (sztuk) "), "ilość_sztuk");
        assert_eq!(fold("Æther  Vial!"), fold("aether-vial"));
        assert_ne!(fold("火"), fold("货"));
    }

    proptest::proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn a_dictionary_suggests_what_a_search_of_every_word_does(
            word in "[a-dA é]{0,9}",
            known in proptest::collection::vec("[a-dA é]{0,9}", 0..30),
        ) {
            let dictionary = Dictionary::new(known.iter().cloned());
            let searched = nearest(&word, known.iter().map(String::as_str));
            assert_eq!(dictionary.nearest(&word), searched);
        }
    }

    #[test]
    fn only_small_slips_are_misspellings() {
        assert_eq!(misspelling_of("cuont", ["count", "name"]), Some("count"));
        assert_eq!(misspelling_of("cost", ["count"]), None);
        assert_eq!(
            nearest("Gehena Puker", ["Bayonet", "Gehenna Puker"]),
            Some("Gehenna Puker")
        );
    }
}
