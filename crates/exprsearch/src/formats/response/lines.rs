//! Cuts plain text into its equations, and takes off what surrounds each: numbering, bullets and punctuation.

/// Markdown's bold type. Between two numbers it stays, to be refused as Python's power.
const BOLD: &str = "**";
/// A line that ends with one of these goes on in the next.
const UNFINISHED_ENDINGS: [char; 10] = ['=', '+', '-', '*', '×', '/', '÷', '^', '(', '['];

/// One equation, or one expression by itself.
pub(super) struct Line<'a> {
    /// What stands between the signs `=`. There is at least one side.
    pub(super) sides: Vec<&'a str>,
    /// The numbers in a note such as `(left: 4 6 12)`.
    pub(super) left: Option<&'a str>,
}

/// The equations of a text, which line breaks, semicolons and commas separate. Headings are passed over.
pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let mut clauses: Vec<&str> = clauses(text).into_iter().map(trimmed).filter(|clause| !is_heading(clause)).collect();
    if clauses.len() > 1 {
        // Among other lines, `- 3 + 4` starts with a minus sign. It is a bullet only if they all have one.
        let has_bullets = clauses.iter().all(|clause| after_bullet(clause).is_some());
        for clause in &mut clauses {
            let content = after_bullet(clause).filter(|_| has_bullets).unwrap_or(clause);
            *clause = trimmed(after_numbering(trimmed(content)).unwrap_or(content));
        }
    }
    clauses.into_iter().map(line).collect()
}

fn clauses(text: &str) -> Vec<&str> {
    let (mut clauses, mut start, mut depth) = (Vec::new(), 0, 0usize);
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'\n' | b';' | b',' if depth == 0 => {
                let (clause, next) = (&text[start..at], text[at + 1..].trim_start());
                let next_start = text.len() - next.len();
                // A comma with no space after it is inside a number, as in `1,000`, and is left to be refused.
                let ends_clause = match byte {
                    b',' => next_start > at + 1,
                    b'\n' => !goes_on(clause, next),
                    _ => true,
                };
                if ends_clause {
                    clauses.push(clause);
                    start = next_start;
                }
                at = next_start;
                continue;
            }
            _ => {}
        }
        at += 1;
    }
    clauses.push(&text[start..]);
    clauses
}

fn last_sign(clause: &str) -> Option<char> {
    let clause = clause.trim_end();
    clause.strip_suffix(BOLD).unwrap_or(clause).chars().next_back()
}

/// Whether a line break falls inside an equation.
fn goes_on(line: &str, next_line: &str) -> bool {
    next_line.starts_with('=') || last_sign(line).is_some_and(|sign| UNFINISHED_ENDINGS.contains(&sign))
}

fn trimmed(text: &str) -> &str {
    fn without_stop(text: &str) -> &str {
        text.strip_suffix('.').unwrap_or(text).trim_end()
    }
    let text = without_stop(text.trim());
    let text = text.strip_prefix(BOLD).unwrap_or(text);
    without_stop(text.strip_suffix(BOLD).unwrap_or(text).trim())
}

/// Nothing, words that end in a colon, or the hand as Tree of Thoughts prompts repeat it.
fn is_heading(clause: &str) -> bool {
    let is_title = clause.ends_with(':') && !clause.contains(|c: char| c.is_ascii_digit());
    clause.is_empty() || is_title || after_word(clause, "input:").is_some()
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

fn after_bullet(clause: &str) -> Option<&str> {
    clause.strip_prefix(['-', '*', '•'])?.strip_prefix(' ')
}

/// What follows `1. `, `1) ` or `Step 1:`.
fn after_numbering(clause: &str) -> Option<&str> {
    let after_step = after_word(clause, "step").map(str::trim_start);
    let numbered = after_step.unwrap_or(clause);
    let rest = numbered.strip_prefix(|c: char| c.is_ascii_digit())?.trim_start_matches(|c: char| c.is_ascii_digit());
    match after_step {
        Some(_) => rest.trim_start_matches('*').strip_prefix([':', '.', ')']),
        None => rest.strip_prefix(['.', ')'])?.strip_prefix(' '),
    }
}

fn line(clause: &str) -> Line<'_> {
    let note = || {
        let (equation, note) = clause.strip_suffix(')')?.rsplit_once('(')?;
        let numbers = ["left:", "remaining:"].iter().find_map(|word| after_word(note.trim_start(), word))?;
        Some((equation, Some(numbers)))
    };
    let (equation, left) = note().unwrap_or((clause, None));
    Line { sides: equation.split('=').map(trimmed).collect(), left }
}
