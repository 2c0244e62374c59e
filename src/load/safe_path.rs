//! The paths of files that come from someone else's computer, in an upload or a ZIP.

use super::ids::allowed_on_windows;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};

/// Bytes of one file's or folder's name, which is near what disks allow.
const LONGEST_NAME: usize = 200;
const DEEPEST: usize = 16;

/// `path` with `/` between its parts, and `_` for each character that some disk forbids. One that
/// could lead out of the folder where it starts is refused.
pub(crate) fn safe_path(path: &str) -> Result<String, Problem> {
    let parts = path.split(['/', '\\']);
    let parts: Vec<&str> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
    let why = if parts
        .iter()
        .any(|part| part.trim_matches(['.', ' ']).is_empty())
    {
        "it leads out of its folder".to_owned()
    } else if parts.is_empty() {
        "it is empty".to_owned()
    } else if parts.iter().any(|part| part.len() > LONGEST_NAME) {
        format!("it is longer than {LONGEST_NAME} letters")
    } else if parts.len() > DEEPEST {
        format!("it is more than {DEEPEST} folders deep")
    } else {
        let is_forbidden = |c: char| c.is_control() || r#"<>:"|?*"#.contains(c);
        let mended = |part: &&str| allowed_on_windows(&part.replace(is_forbidden, "_"));
        return Ok(parts.iter().map(mended).collect::<Vec<_>>().join("/"));
    };
    let message = format!("`{}` cannot be a file's name: {why}", excerpt(path));
    Err(Problem::error(Code::FileOutsideGame, message).help("rename the file"))
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;

    use super::safe_path;

    #[test]
    fn names_are_mended_for_every_disk() {
        let mended = ["/art\\Who?.png", "C:/con.txt"].map(|path| safe_path(path).unwrap());
        assert_eq!(mended, ["art/Who_.png", "C_/con-cards.txt"]);
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn no_path_leads_out(path in r"[a./\\: ]{0,12}") {
            if let Ok(safe) = safe_path(&path) {
                let is_plain = |part| matches!(part, Component::Normal(_));
                prop_assert!(!safe.is_empty() && Path::new(&safe).components().all(is_plain));
            }
        }
    }
}
