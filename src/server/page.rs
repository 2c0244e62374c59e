//! The page's own files, which are the only files that are served.

use include_dir::{Dir, include_dir};

use crate::app::{Request, Response};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/app/page");

pub(super) fn answer(request: &Request) -> Option<Response> {
    let name = match (&*request.method, &*request.path) {
        ("GET", "/") => "index.html",
        ("GET", path) => path.strip_prefix("/page/")?,
        _ => return None,
    };
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "woff2" => "font/woff2",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(Response::new(media_type, PAGE.get_file(name)?.contents()))
}
