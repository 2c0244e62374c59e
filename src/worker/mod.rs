//! The engine of the static site. `web/worker.js` hands it the page's requests, and keeps its
//! files.

mod volume;

use std::sync::LazyLock;

use wasm_bindgen::prelude::wasm_bindgen;

use self::volume::BrowserFiles;
use crate::app::{Job, PreviewOptions, Request, Response, Site, Status};
use crate::assets::files::Store;
use crate::base::problem::Problem;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn tell(done: usize, total: usize);
    /// WebAssembly stops at a panic without saying why.
    fn crashed(why: &str);
}

static SITE: LazyLock<Result<Site, Problem>> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| crashed(&panic.to_string())));
    Site::new(Store::Hosted(&BrowserFiles), &PreviewOptions::default())
});

/// A [`Response`] for JavaScript.
#[wasm_bindgen]
pub struct Answer(Response);

#[wasm_bindgen]
impl Answer {
    /// As in HTTP.
    pub fn status(&self) -> u16 {
        self.0.status as u16
    }

    /// Such as `image/png`.
    #[wasm_bindgen(js_name = mediaType)]
    pub fn media_type(&self) -> String {
        self.0.media_type.into()
    }

    /// This frees the answer.
    #[wasm_bindgen(js_name = intoBody)]
    pub fn into_body(self) -> Vec<u8> {
        self.0.body.into_owned()
    }
}

/// What `cardpress serve` would answer.
#[wasm_bindgen]
pub fn answer(method: String, path: String, query: String, body: Vec<u8>) -> Answer {
    let request = Request {
        method,
        path,
        query,
        body,
        job: Job::heard_by(tell),
    };
    Answer(match &*SITE {
        Ok(site) => site.answer(&request),
        Err(problem) => Response::refusal(Status::NotFound, &problem.to_string()),
    })
}
