//! What a column is for, going by its header in the languages that card games are most often made
//! in.

mod meaning;
mod roles;
mod vocabulary;

pub(crate) use self::meaning::{
    Purpose, header_has, header_words, is_subtype, label, label_for, purpose, purpose_of,
    says_nothing,
};
pub(crate) use self::roles::{
    back_part, is_back, is_cards, is_count, is_doubtful_count, is_housekeeping, is_known,
    is_likely_count, is_total, mentions_count, mentions_total, name_rank, purpose_of_header,
};
pub(crate) use self::vocabulary::Topic;
