//! What the sources of a folder of proxies offer, for a person to choose from.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::card::SourceCard;
use super::edits;
use super::folder::ProxyFolder;
use crate::assets::files::Files;
use crate::base::digest::Digest;
use crate::base::limits;
use crate::base::names::fold;
use crate::load::pdf::PdfPage;
use crate::model::game::{Game, RESERVED_KEYS};
use crate::model::headers::{self, Purpose};

pub(crate) struct Offer {
    /// Its place among the sources' cards. A large database reads only those that are listed.
    pub card: Option<usize>,
    pub name: String,
    /// Its deck, where cards come from several.
    pub deck: Option<String>,
    /// The copies that its source has.
    pub copies: u32,
}

impl ProxyFolder {
    /// The cards that have all of those words in their name or text.
    pub fn search(&self, words: &str) -> Vec<Offer> {
        let words: Vec<String> = words.split_whitespace().map(fold).collect();
        let has_all = |text: &str| {
            let text = fold(text);
            words.iter().all(|word| text.contains(word))
        };
        let is_found = |card: &&SourceCard| {
            let fields = card
                .piece
                .typed()
                .filter(|field| matches!(headers::purpose(field), Purpose::Text | Purpose::Type));
            let texts = fields.map(|field| field.text());
            words.is_empty() || has_all(&texts.fold(card.piece.name.clone(), |all, it| all + &it))
        };
        let has_decks = self.pool.decks.len() > 1 && self.settings.set.is_none();
        let offer = |card: &SourceCard| Offer {
            card: Some(card.place_in_pool),
            name: card.piece.name.clone(),
            deck: card
                .codes
                .get(1)
                .filter(|_| has_decks && card.is_from_rows)
                .cloned(),
            copies: card.piece.count,
        };
        let mut offers: Vec<Offer> = self.pool.cards.iter().filter(is_found).map(offer).collect();
        offers.sort_by_cached_key(|offer| !words.is_empty() && !has_all(&offer.name));
        let unread = self.pool.skipped.iter().flat_map(|cards| &cards.names);
        let mut unread: Vec<&String> = unread.filter(|name| has_all(name)).collect();
        unread.sort_unstable();
        offers.extend(unread.into_iter().map(|name| Offer {
            card: None,
            name: name.clone(),
            deck: None,
            copies: 1,
        }));
        offers
    }

    /// One proxy of each of those cards, with its place among the sources' cards for an id.
    pub fn samples(self, cards: impl Iterator<Item = usize>) -> (Game, Files) {
        let cards = cards.filter_map(|card| self.pool.cards.get(card));
        let mut cards: Vec<_> = cards
            .map(|card| card.with_count(1, &self.options))
            .collect();
        edits::apply(&mut cards, &self.pool, &self.overrides, &mut Vec::new());
        for card in &mut cards {
            card.piece.id = card.place_in_pool.to_string();
            card.piece.count = 1;
        }
        self.game_of(cards, Vec::new())
    }

    /// Changes when the cards on offer, or their look, may have changed. Lists make no difference.
    pub fn offers_digest(&self) -> Digest {
        let options = &self.options;
        let look = format!(
            "{:?}",
            (
                (&options.sources, &options.fields, &options.template),
                (&options.back, &options.size, options.bleed, options.slips),
                (&options.pdf, &options.open.theme, &options.open.language),
            )
        );
        let files = options.sources.iter().chain(&options.template);
        let files = files
            .chain(&options.back)
            .map(|path| self.store.entry(path));
        // The folder itself changes with each save of its settings.
        let facts = files.filter(|file| file.is_file()).map(|file| file.facts());
        let start = Digest::of(look).bytes(format!("{:?}", Vec::from_iter(facts)));
        let fields = self
            .pool
            .cards
            .iter()
            .flat_map(|card| card.piece.fields.iter());
        fields.fold(start, |digest, field| digest.bytes(field.text()))
    }

    /// The id and the title of each deck of the games among the sources.
    pub fn decks(&self) -> &[[String; 2]] {
        &self.pool.decks
    }

    /// The key and the label of each field that a text proxy could show.
    pub fn fields(&self) -> Vec<(String, String)> {
        let mut seen = FxHashSet::default();
        let fields = self.pool.cards.iter().flat_map(|card| card.piece.typed());
        let mut read: Vec<_> = fields.filter(|field| seen.insert(&*field.key)).collect();
        read.retain(|field| headers::back_part(&field.key).is_none());
        // What is needed to play comes before what only decorates.
        read.sort_by_key(|field| match headers::purpose(field) {
            Purpose::Type | Purpose::Cost | Purpose::Text => 0,
            Purpose::Other if field.value.is_number() => 1,
            Purpose::Other | Purpose::Flavor | Purpose::Picture => 2,
            _ => 3,
        });
        let mut all: Vec<_> = read
            .into_iter()
            .map(|it| (it.key.to_string(), headers::label(it)))
            .collect();
        let unread = self.pool.skipped.iter().flat_map(|cards| &cards.keys);
        let unread = unread.filter(|key| seen.insert(key));
        all.extend(unread.map(|key| (key.clone(), headers::label_for(key))));
        all.retain(|(key, _)| key != "name" && !RESERVED_KEYS.contains(&&**key));
        all.truncate(limits::PROXY_NAMES);
        all
    }

    /// Every page of the PDFs among the sources, each with whether it was read.
    pub fn pdf_pages(&self) -> Vec<(&PdfPage, bool)> {
        let pdfs = &self.pool.pdfs;
        let read = pdfs.pages.iter().map(|page| (page, true));
        let mut pages: Vec<_> = read
            .chain(pdfs.unread.iter().map(|it| (it, false)))
            .collect();
        let file_of = |page: &PdfPage| pdfs.pages.iter().position(|own| own.file == page.file);
        pages.sort_by_cached_key(|(page, _)| (file_of(page), page.number));
        pages
    }

    /// The place among the sources' cards of each card of a PDF, by its number there.
    pub fn pdf_cards(&self) -> BTreeMap<usize, usize> {
        let is_cut = |card: &&SourceCard| !card.is_from_rows && card.size.is_some();
        let cards = self.pool.cards.iter().filter(is_cut);
        cards
            .map(|card| (card.piece.number, card.place_in_pool))
            .collect()
    }
}
