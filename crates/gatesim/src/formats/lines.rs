//! Lines of the formats whose comments start with `#`.

/// Where `part`, a slice of `text`, starts.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The lines of `text` without `#` comments and outer white space.
pub(crate) fn uncommented_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.split_once('#').map_or(line, |(code, _)| code).trim())
}
