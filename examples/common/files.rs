//! Reading and writing files, where `-` is standard input or output.
//!
//! Every file that is read is remembered, by its identity and not its name, so that no output can replace it.

use super::stream::Stream;
use anyhow::{Context, Result, ensure};
use same_file::Handle;
use search_support::text;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The size limit of a file whose reader has no smaller one.
pub const GIBIBYTE: usize = 1 << 30;

/// A file that is open for reading.
pub type Source = BufReader<Box<dyn Read + Send>>;

static HAS_RESERVED_OUTPUT: AtomicBool = AtomicBool::new(false);

fn inputs() -> MutexGuard<'static, Vec<Handle>> {
    static INPUTS: Mutex<Vec<Handle>> = Mutex::new(Vec::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens an input for streaming.
pub fn open(path: &Path) -> Result<Source> {
    ensure!(is_standard(path) || !path.is_dir(), "cannot read {}: it is a folder", path.display());
    let source = open_input(path).with_context(|| format!("cannot read {}", path.display()))?;
    let is_printed_to = Handle::stdout().is_ok_and(|stdout| inputs().contains(&stdout));
    ensure!(!is_printed_to, "{} is an input, and standard output goes to it too", path.display());
    Ok(BufReader::with_capacity(1 << 18, source))
}

fn open_input(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    let handle = if is_standard(path) { Handle::stdin()? } else { Handle::from_path(path)? };
    let file = handle.as_file().try_clone()?;
    if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
        inputs().push(handle);
        Ok(Box::new(file))
    } else {
        Ok(Box::new(Stream::new(file)?))
    }
}

/// Reads a whole input of at most `limit` bytes. Of a larger one, no more than that is read.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_whole(open(path)?, path, limit)
}

/// Reads at most `length` bytes of an input, for a reader that itself refuses so many.
pub fn read_start(path: &Path, length: usize) -> Result<Vec<u8>> {
    read_whole(open(path)?.take(length as u64), path, length)
}

/// Reads a whole input as text.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    decode(&read_bytes(path, limit)?, path)
}

/// Reads a file that the program itself keeps, such as a saved game. It is no input, so it may be written again.
pub fn read_own_text(path: &Path, limit: usize) -> Result<String> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    decode(&read_whole(file, path, limit)?, path)
}

fn read_whole(source: impl Read, path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() <= limit, "{} is larger than {} MiB", path.display(), limit >> 20);
    Ok(bytes)
}

fn decode(bytes: &[u8], path: &Path) -> Result<String> {
    Ok(text::decode(bytes).with_context(|| path.display().to_string())?.into_owned())
}

/// Announces a file that a long job will write. It is refused now and not afterwards if it is an input, and the job
/// goes on for its sake if standard output is closed.
pub fn reserve_output(path: &Path) -> Result<()> {
    if !is_standard(path) {
        refuse_input(path)?;
        HAS_RESERVED_OUTPUT.store(true, Ordering::Relaxed);
    }
    Ok(())
}

/// Whether [`reserve_output`] has been called for a file.
pub fn has_reserved_output() -> bool {
    HAS_RESERVED_OUTPUT.load(Ordering::Relaxed)
}

fn refuse_input(path: &Path) -> Result<()> {
    let is_input = path.is_file() && Handle::from_path(path).is_ok_and(|handle| inputs().contains(&handle));
    ensure!(!is_input, "cannot write {}: it is also an input, and would be lost", path.display());
    Ok(())
}

/// Writes a file whole or not at all, after whatever is waiting in `out`, which is standard output.
pub fn write(path: &Path, bytes: &[u8], out: &mut dyn Write) -> Result<()> {
    if is_standard(path) {
        return Ok(out.write_all(bytes)?);
    }
    refuse_input(path)?;
    // A failure of standard output must not cost the file too.
    let flushed = out.flush();
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(flushed?)
}

/// The bytes go to a file beside the old one, which then takes its name.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return std::fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        // Renaming would get round the protection.
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
