//! Results on standard output, and remarks on standard error. Unlike `println!`, nothing here
//! panics when the reader has gone.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::mistake::Mistake;

/// How long a command may be silent before the user wonders why.
const PATIENCE: Duration = Duration::from_secs(1);

/// Prints a result. A reader that has had enough, such as `head`, is not a failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints a result as one line of JSON.
pub fn print_json(result: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, result)?;
        writeln!(out)
    })
}

/// Opens a file for a result. Call it before the work, so that a wrong path wastes none.
pub fn create(path: &Path) -> Result<BufWriter<File>, Mistake> {
    File::create(path).map(BufWriter::new).map_err(|error| {
        let path = path.display();
        Mistake(format!("cannot write {path}: {error}; name a file in a folder you can write to"))
    })
}

/// Whether two paths name one file, or will once it is made. Only regular files are opened, as
/// opening a pipe could wait for ever.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.exists() {
        a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
    } else {
        path::absolute(a).ok() == path::absolute(b).ok()
    }
}

/// Tells the user something that is not the result.
pub fn note(message: impl Display) {
    remark("note", message);
}

/// Does `work`, and explains the wait if there turns out to be one.
pub fn note_if_slow<T>(explanation: &str, work: impl FnOnce() -> T) -> T {
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                note(explanation);
            }
        });
        let _until_done = working;
        work()
    })
}

/// Tells the user why there is no result.
pub fn error(message: impl Display) {
    remark("error", message);
}

fn remark(kind: &str, message: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
