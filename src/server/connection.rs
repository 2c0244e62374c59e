//! One connection from a browser: its limits, who may ask, and the headers of every answer.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;

use super::jobs::Jobs;
use super::page;
use crate::app::{Job, Request, Response, Site, Status};
use crate::base::limits;

const MOST_HEAD_BYTES: usize = 64_000;
/// The type of an upload.
const FILES: &str = "application/octet-stream";
/// How long a request may take to arrive.
const PATIENCE: Duration = Duration::from_secs(60);

/// Sent with every answer: the page runs only its own code, and no other site can frame it or
/// borrow its pictures.
const SAFEGUARDS: [(&str, &str); 5] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
         font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
];

/// Answers one request. A browser that has gone away is nothing to report.
pub(super) async fn serve(stream: TcpStream, site: Arc<Site>, jobs: Arc<Jobs>, port: u16) {
    // Without this, the end of an answer may wait 40 ms to be sent.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| {
        let site = site.clone();
        let jobs = jobs.clone();
        async move { with_headers(answer(request, site, jobs, port).await?) }
    });
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MOST_HEAD_BYTES)
        // A script may close its side after asking, and then read until ours closes.
        .half_close(true)
        .keep_alive(false)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(stream), service)
        .await;
}

async fn answer(
    request: hyper::Request<Incoming>,
    site: Arc<Site>,
    jobs: Arc<Jobs>,
    port: u16,
) -> io::Result<Response> {
    let (head, body) = request.into_parts();
    let is_welcome = is_from_own_page(&head, port);
    let media_type = head.headers.get("Content-Type");
    let limit = if is_welcome && media_type.is_some_and(|own| own == FILES) {
        limits::UPLOAD_BYTES + limits::REQUEST_BYTES
    } else {
        limits::REQUEST_BYTES
    };
    let Some(body) = tokio::time::timeout(PATIENCE, read(body, limit))
        .await?
        .map_err(io::Error::other)?
    else {
        return Ok(Response::refusal(
            Status::TooLarge,
            "That is too much to send at once.",
        ));
    };
    if !is_welcome {
        let why = format!("This preview answers only its own page, at http://127.0.0.1:{port}/");
        return Ok(Response::refusal(Status::Forbidden, &why));
    }
    let request = Request {
        method: head.method.to_string(),
        path: head.uri.path().to_owned(),
        query: head.uri.query().unwrap_or_default().to_owned(),
        body,
        job: Job::default(),
    };
    if let Some(response) = page::answer(&request).or_else(|| jobs.answer(&request)) {
        return Ok(response);
    }
    let work = move || jobs.during(request, |request| site.answer(request));
    Ok(tokio::task::spawn_blocking(work).await?)
}

/// `None` if it is past the limit.
async fn read(mut body: Incoming, limit: usize) -> Result<Option<Vec<u8>>, hyper::Error> {
    // Closing with bytes unread would reset the connection, and the refusal might never arrive.
    let most_read = limit + 4 * limits::REQUEST_BYTES;
    if body.size_hint().lower() > most_read as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    while bytes.len() <= most_read
        && let Some(frame) = body.frame().await
    {
        bytes.extend_from_slice(&frame?.into_data().unwrap_or_default());
    }
    Ok((bytes.len() <= limit).then_some(bytes))
}

/// Any web site can make a browser send requests here, by this address or by a name of its own that
/// leads here.
fn is_from_own_page(head: &Parts, port: u16) -> bool {
    let header = |name: &str| Some(head.headers.get(name)?.to_str().unwrap_or_default());
    let host = header("Host").unwrap_or_default().to_ascii_lowercase();
    let (name, named_port) = host.split_once(':').unwrap_or((&host, "80"));
    let is_own_host = matches!(name, "127.0.0.1" | "localhost") && named_port == port.to_string();
    let is_own_origin =
        header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(&host));
    let is_own_site =
        header("Sec-Fetch-Site").is_none_or(|site| matches!(site, "same-origin" | "none"));
    // A link from anywhere may open the page, since that tells the other site nothing.
    let is_link = head.uri.path() == "/" && header("Sec-Fetch-Dest") == Some("document");
    // A form on another site cannot send these types.
    let is_no_form =
        head.method == "GET" || matches!(header("Content-Type"), Some("application/json" | FILES));
    is_own_host && is_own_origin && (is_own_site || is_link) && is_no_form
}

fn with_headers(response: Response) -> io::Result<hyper::Response<Full<Bytes>>> {
    let keeping = if response.is_lasting {
        "private, max-age=86400, immutable"
    } else {
        "no-store"
    };
    let mut head = hyper::Response::builder()
        .status(response.status as u16)
        .header("Content-Type", response.media_type)
        .header("Cache-Control", keeping);
    for (name, value) in SAFEGUARDS {
        head = head.header(name, value);
    }
    head.body(Full::from(response.body))
        .map_err(io::Error::other)
}
