//! The long requests that are being answered. The page names one with `?job=NAME`, and then asks
//! `/jobs/NAME` how far it is.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::app::{Job, Request, Response};

#[derive(Default)]
pub(super) struct Jobs(Mutex<BTreeMap<String, Job>>);

impl Jobs {
    fn running(&self) -> MutexGuard<'_, BTreeMap<String, Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the page watch `request` for as long as `answer` takes.
    pub fn during(&self, request: Request, answer: impl FnOnce(&Request) -> Response) -> Response {
        let Some(name) = request.parameter("job") else {
            return answer(&request);
        };
        self.running().insert(name.to_owned(), request.job.clone());
        let response = answer(&request);
        self.running().remove(name);
        response
    }

    /// `GET` gives a job's progress, or `null` if it is not running. `POST` also cancels it.
    pub fn answer(&self, request: &Request) -> Option<Response> {
        let name = request.path.strip_prefix("/jobs/")?;
        let job = self.running().get(name).cloned();
        if let Some(job) = &job
            && request.method == "POST"
        {
            job.cancel();
        }
        Some(Response::json(&job.map(|job| job.progress())))
    }
}
