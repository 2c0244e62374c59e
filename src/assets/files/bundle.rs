//! All that a game needs, as one folder that can go to another computer.

use std::collections::BTreeMap;

use super::{Entry, Files};

/// Where a build inside the game's folder puts its PDFs.
pub(crate) const OUTPUT_FOLDER: &str = "output";

impl Files {
    /// The game's files, and those that it shares or borrows, by their paths in such a folder.
    pub fn bundle(&self) -> BTreeMap<String, Entry> {
        let mut files = BTreeMap::new();
        // What comes later wins, as it does when a name is looked for.
        let folders = [
            ("templates/", self.shared_templates.as_ref()),
            ("fonts/", self.shared_fonts.as_ref()),
            ("", Some(&self.home)),
        ];
        for (start, folder) in folders {
            let Some(folder) = folder else { continue };
            for file in self.walk(folder) {
                let below = file.path().strip_prefix(folder.path());
                let below = below.unwrap_or(file.path()).to_string_lossy();
                files.insert(format!("{start}{}", below.replace('\\', "/")), file);
            }
        }
        let output = format!("{OUTPUT_FOLDER}/");
        files.retain(|name, _| !name.starts_with(&output));
        files.extend(self.lent.clone());
        files
    }
}
