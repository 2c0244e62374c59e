//! A long request, whose progress the page shows and which the page may call off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// Its clones are the same job. The default is one that nobody watches.
#[derive(Clone, Default)]
pub(crate) struct Job(Arc<State>);

#[derive(Default)]
struct State {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    /// For a watcher that cannot ask while the work goes on.
    listener: Option<fn(usize, usize)>,
}

impl Job {
    /// Says that `done` steps of `total` are done.
    pub fn tell(&self, done: usize, total: usize) {
        self.0.done.store(done, Ordering::Relaxed);
        self.0.total.store(total, Ordering::Relaxed);
        if let Some(listener) = self.0.listener {
            listener(done, total);
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// What was last told.
    pub fn progress(&self) -> [usize; 2] {
        [&self.0.done, &self.0.total].map(|count| count.load(Ordering::Relaxed))
    }

    #[cfg(static_site)]
    pub fn heard_by(listener: fn(usize, usize)) -> Self {
        Self(Arc::new(State {
            listener: Some(listener),
            ..State::default()
        }))
    }
}
