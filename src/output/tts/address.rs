//! Where Tabletop Simulator will look for the pictures.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::base::names::excerpt;
use crate::base::problem::{Advice, Code, Problem, hint};

/// What is escaped in a folder's path.
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b'/')
    .remove(b':');
/// What cannot stand in an address that the user typed, which may be escaped already.
const IN_URL: &AsciiSet = &percent_encoding::CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The address of the folder that will hold the pictures, ending in `/`: `url` if there is one,
/// else `folder`'s own.
pub(crate) fn of_pictures(url: Option<&str>, folder: &Path) -> Result<String, Problem> {
    let Some(url) = url.map(str::trim) else {
        let path = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        return Ok(of_folder(
            path.as_os_str().as_encoded_bytes(),
            cfg!(windows),
        ));
    };
    let is_web = |scheme: &str| {
        ["http", "https"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(scheme))
    };
    let why = match url.split_once("://") {
        Some((scheme, rest)) if is_web(scheme) && !rest.is_empty() && !rest.starts_with('/') => {
            if !rest.contains(['?', '#']) {
                return Ok(format!(
                    "{}/",
                    percent_encode(url.trim_end_matches('/').as_bytes(), IN_URL)
                ));
            }
            "has a `?` or `#`, so a file's name cannot be added to it"
        }
        _ => "is not a web address",
    };
    Err(
        Problem::error(Code::BadValue, format!("`{}` {why}", excerpt(url))).help(hint![
            "give the address of the folder that will hold the pictures, as ",
            Advice::option_with("url", "https://example.com/my-game")
        ]),
    )
}

/// The same for a folder whose whole path was typed, on whichever system.
pub(crate) fn of_typed_folder(path: &str) -> Option<String> {
    // Windows puts quotation marks round a path that it copies.
    let path = path.trim().trim_matches('"');
    let is_windows = match path.as_bytes() {
        [drive, b':', b'\\' | b'/', ..] if drive.is_ascii_alphabetic() => true,
        [b'\\', b'\\', ..] => true,
        [b'/', ..] => false,
        _ => return None,
    };
    Some(of_folder(path.as_bytes(), is_windows))
}

fn of_folder(path: &[u8], is_windows: bool) -> String {
    let slashed: Vec<u8> = path
        .iter()
        .map(|&byte| {
            if is_windows && byte == b'\\' {
                b'/'
            } else {
                byte
            }
        })
        .collect();
    let path =
        percent_encode(slashed.strip_prefix(b"//?/").unwrap_or(&slashed), IN_PATH).to_string();
    // A Windows path that starts with two slashes names a server.
    let start = if is_windows && path.starts_with("//") {
        "file://"
    } else {
        "file:///"
    };
    format!("{start}{}/", path.trim_matches('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_become_file_addresses() {
        assert_eq!(
            of_folder("/my games/100% #é".as_bytes(), false),
            "file:///my%20games/100%25%20%23%C3%A9/"
        );
        assert_eq!(
            of_folder(br"C:\My Games\tts", true),
            "file:///C:/My%20Games/tts/"
        );
        assert_eq!(of_folder(br"\\server\games", true), "file://server/games/");
    }
}
