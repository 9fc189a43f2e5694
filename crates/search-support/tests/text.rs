//! However a text was saved, it reads the same.

use proptest::prelude::*;
use search_support::text::{LineReader, decode};
use search_support::{Location, escape};
use std::io::{self, BufReader, Read};

fn streamed(bytes: &[u8], buffer: usize, limit: usize) -> Vec<Result<String, String>> {
    let mut reader = LineReader::new(BufReader::with_capacity(buffer, bytes), limit);
    let next = || Some(reader.next_line().transpose()?.map(|(_, text)| text.into()).map_err(|e| e.to_string()));
    std::iter::from_fn(next).collect()
}

proptest! {
    #[test]
    fn encodings_and_endings_change_nothing(
        lines in prop::collection::vec("[a-z é𝄞]{0,6}", 0..5),
        ending in prop::sample::select(vec!["\n", "\r\n", "\r"]),
        mark in prop::sample::select(vec!["", "\u{feff}"]),
        buffer in 1..9usize,
    ) {
        let plain = format!("first\n{}\nlast", lines.join("\n"));
        let saved = format!("{mark}{}", plain.replace('\n', ending));
        let marked = format!("\u{feff}{}", plain.replace('\n', ending));
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [saved.into_bytes(), little, big] {
            prop_assert_eq!(decode(&bytes).unwrap(), plain.as_str());
            let expected: Vec<_> = plain.lines().map(|line| Ok(line.to_owned())).collect();
            prop_assert_eq!(streamed(&bytes, buffer, 100), expected);
        }
    }

    #[test]
    fn both_readers_refuse_the_same_bytes(bytes in prop::collection::vec(any::<u8>(), 0..8)) {
        prop_assert_eq!(decode(&bytes).is_ok(), streamed(&bytes, 3, 100).iter().all(Result::is_ok));
    }
}

#[test]
fn a_bad_line_is_named_and_reading_goes_on() {
    assert_eq!(
        streamed(b"ab\nc\xff\ntoo long\nend", 4, 5),
        [
            Ok("ab".into()),
            Err("line 2, column 2: not valid text; save the file as UTF-8".into()),
            Err("line 3 is longer than 5 bytes".into()),
            Ok("end".into()),
        ]
    );
}

#[test]
fn utf16_without_a_mark_is_refused_with_advice() {
    let bytes: Vec<u8> = "ab".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let advice = "line 1, column 2: not valid text; save the file as UTF-8";
    assert_eq!(decode(&bytes).unwrap_err().to_string(), advice);
    assert_eq!(streamed(&bytes, 3, 100), [Err(advice.into())]);
}

#[test]
fn a_replacement_character_that_was_saved_is_text() {
    assert_eq!(decode("a\u{fffd}".as_bytes()).unwrap(), "a\u{fffd}");
    assert_eq!(streamed("a\u{fffd}".as_bytes(), 2, 100), [Ok("a\u{fffd}".into())]);
}

#[test]
fn a_short_first_line_is_given_without_waiting_for_more() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    let mut reader = LineReader::new(BufReader::new(b"4\n".chain(Silent)), 100);
    assert_eq!(reader.next_line().unwrap(), Some((1, "4")));
}

#[test]
fn columns_count_characters() {
    assert_eq!(Location::of_offset("a\r\néx", 5), Location { line: 2, column: 2 });
    assert_eq!(Location::of_offset("\u{feff}a", 99), Location { line: 1, column: 2 });
}

#[test]
fn names_are_escaped() {
    assert_eq!(escape::xml("<a&'\"\0>"), "&lt;a&amp;&apos;&quot;\u{fffd}&gt;");
    assert_eq!(escape::dot("a\\\"\n\r"), "a\\\\\\\"\\n ");
    assert_eq!(escape::dot("\u{fffe}\u{ffff}&#1;"), "\u{fffd}\u{fffd}&amp;#1;");
}
