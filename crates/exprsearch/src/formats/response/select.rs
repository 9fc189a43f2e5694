//! Finds the answer in a text. Wherever there are several, the last counts.

use crate::formats::response::prose::has_digits;
use crate::formats::response::respell::Respelled;
use std::ops::Range;

const BOX: &str = r"\boxed";
const THINKING_STARTS: [&str; 2] = ["<think>", "<thinking>"];
const THINKING_ENDS: [&str; 2] = ["</think>", "</thinking>"];
const CLAUSE_ENDINGS: [&str; 4] = ["\n", ";", ". ", ", "];
const CHAIN_ENDINGS: [&str; 7] = ["\n", ";", ". ", ", ", "$", r"\)", r"\]"];

/// Places in the text, as ranges of bytes.
pub(super) struct Selection {
    pub(super) answer: Range<usize>,
    /// What stands before a label or a boxed number, and may be working. It is often empty.
    pub(super) lead_up: Range<usize>,
}

impl Selection {
    fn alone(answer: Range<usize>) -> Self {
        Self { answer, lead_up: 0..0 }
    }
}

/// Narrows the text to what follows the thinking, then to the answer tags, and then to a box or a label.
pub(super) fn select(text: &str) -> Selection {
    // Lowering ASCII letters moves no byte.
    let text = text.to_ascii_lowercase();
    let after_thinking = after_last_of(&text, &THINKING_ENDS)..text.len();
    let tagged = narrowed(&text, after_thinking.clone(), last_tags);
    let scope = tagged.or_else(|| narrowed(&text, after_thinking.clone(), before_thinking)).unwrap_or(after_thinking);

    if let Some(boxed) = narrowed(&text, scope.clone(), last_box) {
        let is_result = is_bare_number(&Respelled::new(&text, boxed.clone()).text);
        return if is_result {
            boxed_result(&text, scope.start, boxed)
        } else {
            boxed_answer(&text[..scope.end], boxed)
        };
    }
    let Some(label) = narrowed(&text, scope.clone(), last_label) else { return Selection::alone(scope) };
    let rest = label.end..scope.end;
    let answer = narrowed(&text, rest.clone(), after_label).unwrap_or(rest);
    Selection { answer, lead_up: scope.start..label.start }
}

/// The box, and the rest of the chain if `=` and no words follow it.
fn boxed_answer(text: &str, boxed: Range<usize>) -> Selection {
    let after = &text[boxed.end + "}".len()..];
    let links = &after[..CHAIN_ENDINGS.iter().filter_map(|ending| after.find(ending)).min().unwrap_or(after.len())];
    let has_words = links.split_whitespace().any(|word| word != "x" && word.starts_with(char::is_alphabetic));
    if !links.trim_start().starts_with('=') || has_words {
        return Selection::alone(boxed);
    }
    Selection::alone(text[..boxed.start].rfind(BOX).unwrap_or(boxed.start)..boxed.end + "}".len() + links.len())
}

/// `\boxed{24}` is only a result, so what led to it from `start` on is graded too.
fn boxed_result(text: &str, start: usize, boxed: Range<usize>) -> Selection {
    let before = start..text[..boxed.start].rfind(BOX).unwrap_or(boxed.start);
    if text[before.clone()].trim_end().ends_with('=') {
        return Selection::alone(start..boxed.end + "}".len());
    }
    let own_label =
        narrowed(text, before.clone(), last_label).filter(|label| !has_digits(&text[label.end..before.end]));
    Selection { answer: boxed, lead_up: own_label.map_or(before, |label| start..label.start) }
}

/// What `find` finds within `scope`, as a range of the whole text.
fn narrowed(text: &str, scope: Range<usize>, find: fn(&str) -> Option<Range<usize>>) -> Option<Range<usize>> {
    find(&text[scope.clone()]).map(|found| scope.start + found.start..scope.start + found.end)
}

fn end_of_last(text: &str, pattern: &str) -> Option<usize> {
    text.rfind(pattern).map(|start| start + pattern.len())
}

/// Where the last of any of the patterns ends, or else the start.
fn after_last_of(text: &str, patterns: &[&str]) -> usize {
    patterns.iter().filter_map(|pattern| end_of_last(text, pattern)).max().unwrap_or(0)
}

/// Thinking that was cut off has guesses in it, and no answer.
fn before_thinking(text: &str) -> Option<Range<usize>> {
    Some(0..THINKING_STARTS.iter().filter_map(|tag| text.find(*tag)).min()?)
}

/// The inside of the last pair of tags. A model is often stopped at `</answer>`, so with none it runs to the end.
fn last_tags(text: &str) -> Option<Range<usize>> {
    let end = text.rfind("</answer>").unwrap_or(text.len());
    Some(end_of_last(&text[..end], "<answer>")?..end)
}

/// The inside of the last box.
fn last_box(text: &str) -> Option<Range<usize>> {
    let inside = text[end_of_last(text, BOX)?..].trim_start().strip_prefix('{')?;
    let mut depth = 1usize;
    let length = inside.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    })?;
    let start = text.len() - inside.len();
    Some(start..start + length)
}

fn is_bare_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches('-');
    !digits.is_empty() && digits.chars().all(char::is_numeric)
}

/// The last `Answer:` or `answer is`, from the start of its clause, and with any markup around it.
fn last_label(text: &str) -> Option<Range<usize>> {
    const MARKUP: [char; 4] = [' ', '*', '_', '}'];
    const COLONS: [char; 2] = [':', '：'];
    text.rmatch_indices("answer").find_map(|(start, word)| {
        let rest = text[start + word.len()..].trim_start_matches(MARKUP);
        // "The answer is correct" is prose.
        let after_is =
            || rest.strip_prefix("is").filter(|rest| !rest.trim_start_matches(MARKUP).starts_with(char::is_alphabetic));
        let rest = rest.strip_prefix(COLONS).or_else(after_is)?;
        let rest = rest.trim_start_matches(MARKUP).trim_start_matches(COLONS).trim_start_matches(MARKUP);
        Some(after_last_of(&text[..start], &CLAUSE_ENDINGS)..text.len() - rest.len())
    })
}

/// The rest of the label's line, with the lines that carry on its chain of `=`. If it has only markup, the next
/// paragraph.
fn after_label(text: &str) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next()?;
    if first.contains(char::is_alphanumeric) {
        let links = lines.take_while(|line| line.trim_start().starts_with('='));
        return Some(0..first.len() + links.map(str::len).sum::<usize>());
    }
    let start = text.len() - text.trim_start().len();
    let paragraph = text[start..].split_inclusive('\n').take_while(|line| !line.trim().is_empty());
    Some(start..start + paragraph.map(str::len).sum::<usize>())
}
