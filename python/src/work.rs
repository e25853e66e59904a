//! Runs the library without the GIL, and so that Ctrl-C ends the call at once.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;

use crate::Error;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// `work` gets a flag that is set once nobody waits for it. `threads` is `None` for one per core.
///
/// Each call has a pool of its own, as a global one would not survive `os.fork`.
pub fn run<T: Send + 'static>(
    py: Python,
    threads: Option<usize>,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<T, uncross::Error> + Send + 'static,
) -> PyResult<T> {
    let pool = uncross::SearchOptions { threads, ..Default::default() }.thread_pool().build();
    let pool = pool.map_err(|error| Error::new_err(format!("cannot start threads: {error}")))?;
    let (stop, (sender, mut receiver)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let flag = Arc::clone(&stop);
    pool.spawn(move || {
        if let Ok(result) = catch_unwind(AssertUnwindSafe(|| work(flag))) {
            // Fails only if the caller was interrupted.
            let _ = sender.send(result);
        }
    });
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(result) => return result.map_err(crate::raise),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::new_err("a bug in uncross stopped this call; please report it"));
            }
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
        }
    }
}
