//! Reads the files that a template's `@font-face` rules point to.

use std::sync::Arc;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;

use crate::assets::files::{Entry, Files, Wanted};
use crate::assets::fonts::{DeclaredFont, DeclaredFonts, FontFile};
use crate::base::names::excerpt;
use crate::compose::svg::FontRule;

/// `near` is the file that has the rules.
pub(super) fn read(
    rules: &[FontRule],
    near: Option<&Entry>,
    files: &Files,
) -> Option<Arc<DeclaredFonts>> {
    let declared = |rule: &FontRule| {
        let mut file = Err("its `src` names no font that is here".to_owned());
        for address in &rule.addresses {
            file = file.or_else(|_| font_at(address, near, files));
        }
        DeclaredFont {
            descriptors: rule.descriptors.clone(),
            file,
            is_embedded: rule.addresses.iter().any(|one| one.starts_with("data:")),
            local_names: rule.local_names.clone(),
            place: rule.place.clone(),
        }
    };
    (!rules.is_empty()).then(|| Arc::new(DeclaredFonts::new(rules.iter().map(declared).collect())))
}

/// The font, or why there is none.
fn font_at(address: &str, near: Option<&Entry>, files: &Files) -> Result<FontFile, String> {
    let unreadable = |what: &str| format!("{what} is not a TTF or OTF font");
    if let Ok(url) = DataUrl::process(address) {
        let bytes = url.decode_to_vec().ok();
        let font = bytes.and_then(|(bytes, _)| FontFile::new(Arc::new(bytes)));
        return font.ok_or_else(|| unreadable("what it embeds"));
    }
    // Web font kits end an address with a version, or with a mark for old browsers.
    let path = address.split(['?', '#']).next().unwrap_or_default();
    let path = percent_decode_str(path.trim_start_matches("file://")).decode_utf8_lossy();
    let bytes = files
        .find(&path, Wanted::Data, near)
        .and_then(|entry| files.read(&entry))
        .map_err(|problem| problem.message().to_owned())?;
    FontFile::new(Arc::new(bytes)).ok_or_else(|| unreadable(&format!("`{}`", excerpt(&path))))
}
