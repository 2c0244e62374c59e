//! The preview as a web server that only this computer can reach.

mod connection;
mod jobs;
mod page;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Runtime;

use self::jobs::Jobs;
use crate::app::{PreviewOptions, Site};
use crate::assets::files::{Store, cause};
use crate::base::problem::{Advice, Code, Problem, hint};

const USUAL_PORTS: std::ops::Range<u16> = 7727..7747;

/// The server behind `cardpress serve`. Only this computer can reach it.
pub struct Preview {
    runtime: Runtime,
    listener: tokio::net::TcpListener,
    address: SocketAddr,
    site: Arc<Site>,
    jobs: Arc<Jobs>,
}

impl Preview {
    /// Finds the game and takes the port. Whatever is wrong inside the game is shown on the page.
    pub fn bind(options: &PreviewOptions) -> Result<Self, Problem> {
        let site = Arc::new(Site::new(Store::Disk, options)?);
        let (address, listener) = listen(options.port)?;
        let (runtime, listener) = hand_to_runtime(listener).map_err(|error| {
            Problem::error(
                Code::CannotServe,
                format!("the preview cannot start: {}", cause(&error)),
            )
        })?;
        Ok(Self {
            runtime,
            listener,
            address,
            site,
            jobs: Arc::default(),
        })
    }

    /// Where the page is.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves the page for as long as the program runs.
    pub fn run(self) -> ! {
        loop {
            match self.runtime.block_on(self.listener.accept()) {
                Ok((stream, _)) => {
                    self.runtime.spawn(connection::serve(
                        stream,
                        self.site.clone(),
                        self.jobs.clone(),
                        self.address.port(),
                    ));
                }
                // The system is short of files, which passes.
                Err(_) => std::thread::sleep(Duration::from_millis(100)),
            }
        }
    }
}

impl std::fmt::Debug for Preview {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Preview")
            .field("address", &self.address)
            .finish_non_exhaustive()
    }
}

fn listen(port: Option<u16>) -> Result<(SocketAddr, TcpListener), Problem> {
    let bind = |port: u16| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok((listener.local_addr()?, listener)))
    };
    let usual = || USUAL_PORTS.into_iter().find_map(|port| bind(port).ok());
    if let Some(bound) = port.is_none().then(usual).flatten() {
        return Ok(bound);
    }
    let port = port.unwrap_or(0);
    bind(port).map_err(|error| {
        let why = match error.kind() {
            ErrorKind::AddrInUse => {
                "another program is using it, perhaps another `cardpress serve`".into()
            }
            _ => cause(&error),
        };
        Problem::error(Code::CannotServe, format!("cannot use port {port}: {why}")).help(hint![
            "leave out ",
            Advice::option("port"),
            ", and a free one is chosen"
        ])
    })
}

/// One thread moves all the bytes. Answers are worked out on others.
fn hand_to_runtime(listener: TcpListener) -> std::io::Result<(Runtime, tokio::net::TcpListener)> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    Ok((runtime, listener))
}
