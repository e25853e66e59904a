//! Ends the run tidily on Ctrl-C, SIGTERM and SIGHUP.

use super::console;

/// What shells report for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub(super) fn handle() {
    let is_under_nohup = ignore_hangup();
    // Without the handler, a signal still ends the run, and the next one tidies up.
    let _ = ctrlc::set_handler(|| {
        crate::discard_unfinished();
        console::tell("\nerror", "interrupted; no file is left half-written");
        std::process::exit(INTERRUPTED);
    });
    if is_under_nohup {
        ignore_hangup();
    }
}

/// Whether it was ignored already.
#[cfg(unix)]
fn ignore_hangup() -> bool {
    // SAFETY: a call into the C library that installs no code of ours.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangup() -> bool {
    false
}
