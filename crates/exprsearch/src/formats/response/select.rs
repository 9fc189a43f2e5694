//! Finds the answer in a text. Wherever there are several, the last counts.

use std::ops::Range;

const BOX: &str = r"\boxed";
/// An equation that ends in a box starts after the last of these.
const EQUATION_OPENERS: [&str; 6] = ["\n", "$", r"\(", r"\[", ":", ", "];
const CLAUSE_ENDINGS: [&str; 4] = ["\n", ";", ". ", ", "];

/// Places in the text, as ranges of bytes.
pub(super) struct Selection {
    pub(super) answer: Range<usize>,
    /// The answer with what leads up to it. It counts in place of `answer` if it is all working, and no prose.
    pub(super) with_working: Option<WithWorking>,
}

pub(super) struct WithWorking {
    pub(super) working: Range<usize>,
    /// What stands after `Answer:`.
    pub(super) conclusion: Option<Range<usize>>,
}

/// Narrows the text to what follows the thinking, then to the answer tags, and then to a box or a label.
pub(super) fn select(text: &str) -> Selection {
    // Lowering ASCII letters moves no byte.
    let text = text.to_ascii_lowercase();
    let after_thinking = end_of_last(&text, "</think>").unwrap_or(0)..text.len();
    let scope = narrowed(&text, after_thinking.clone(), last_tags).unwrap_or(after_thinking);

    if let Some(boxed) = narrowed(&text, scope.clone(), last_box) {
        if !is_bare_number(&text[boxed.clone()]) {
            return Selection { answer: boxed, with_working: None };
        }
        // `\boxed{24}` is a result, and the answer is whatever led to it.
        let through_box = scope.start..scope.end.min(boxed.end + "}".len());
        let labelled = narrowed(&text, through_box.clone(), last_label);
        let answer = narrowed(&text, through_box.clone(), equation_ending_in_box).unwrap_or(boxed);
        let with_working = match labelled {
            Some(label) => WithWorking { working: scope.start..label.start, conclusion: Some(answer.clone()) },
            None => WithWorking { working: through_box, conclusion: None },
        };
        return Selection { answer, with_working: Some(with_working) };
    }
    match narrowed(&text, scope.clone(), last_label) {
        Some(label) => {
            let rest = label.end..scope.end;
            let answer = narrowed(&text, rest.clone(), after_label).unwrap_or(rest);
            let with_working = WithWorking { working: scope.start..label.start, conclusion: Some(answer.clone()) };
            Selection { answer, with_working: Some(with_working) }
        }
        None => Selection { answer: scope, with_working: None },
    }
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

/// The equation in a text that ends like `$4 * 6 = \boxed{24}`.
fn equation_ending_in_box(text: &str) -> Option<Range<usize>> {
    let left_side = text[..text.rfind(BOX)?].trim_end().strip_suffix('=')?;
    Some(after_last_of(left_side, &EQUATION_OPENERS)..text.len())
}

/// The last `Answer:` or `answer is`, from the start of its clause, and with any markup around it.
fn last_label(text: &str) -> Option<Range<usize>> {
    const MARKUP: [char; 4] = [' ', '*', '_', '}'];
    const COLONS: [char; 2] = [':', '：'];
    text.rmatch_indices("answer").find_map(|(start, word)| {
        let rest = text[start + word.len()..].trim_start_matches(MARKUP);
        let after_is = || rest.strip_prefix("is").filter(|rest| !rest.starts_with(char::is_alphabetic));
        let rest = rest.strip_prefix(COLONS).or_else(after_is)?;
        let rest = rest.trim_start_matches(MARKUP).trim_start_matches(COLONS).trim_start_matches(MARKUP);
        Some(after_last_of(&text[..start], &CLAUSE_ENDINGS)..text.len() - rest.len())
    })
}

/// The rest of the label's line or, if that is empty, the next paragraph.
fn after_label(text: &str) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next()?;
    if !first.trim().is_empty() {
        return Some(0..first.len());
    }
    let start = text.len() - text.trim_start().len();
    let paragraph = text[start..].split_inclusive('\n').take_while(|line| !line.trim().is_empty());
    Some(start..start + paragraph.map(str::len).sum::<usize>())
}
