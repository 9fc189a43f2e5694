//! Positions as people and other programs write them.

use crate::plain;
use connect3::{Assumption, Cell, Colour, Column, Game, Obstacle, PositionReader, PositionSplitter, Rules};
use itertools::Itertools;
use proptest::prelude::*;

fn reader() -> PositionReader {
    PositionReader::new(Rules::default())
}

fn game(reader: PositionReader, text: &str) -> Game {
    reader.read(text).unwrap().reach().into_result().unwrap()
}

fn refusal(reader: PositionReader, text: &str) -> String {
    reader.read(text).unwrap_err().to_string()
}

fn split(rules: Rules, file: &str) -> Vec<String> {
    let mut splitter = PositionSplitter::new(rules);
    let mut texts = (1..).zip(file.lines()).flat_map(|(number, line)| splitter.push(number, line)).collect_vec();
    texts.extend(splitter.finish());
    texts.into_iter().map(|position| position.text).collect()
}

#[test]
fn every_move_of_a_line_is_read() {
    for line in ["332", "3 3 2", "3\t3\t2", "3, 3, 2", "3 ,3 ,2 -5", "332 5", "332 a trap", "3 3 2 # 4", "W2 B2 w1 4"] {
        assert_eq!(game(reader(), line).to_moves(), "332", "{line}");
        assert!(reader().read(line).unwrap().assumptions().is_empty(), "{line}");
    }
    assert_eq!(game(PositionReader::new(Rules::new(12, 4, 3).unwrap()), "10 11 2").to_moves(), "10,11,2");
}

#[test]
fn text_that_could_be_more_moves_is_reported() {
    for (line, moves) in [("3 2", "3"), ("33 24", "33"), ("33 2 4", "33"), ("3 -> 2", "3"), ("1 1 2 -1 2 0", "1")] {
        assert_eq!(game(reader(), line).to_moves(), moves, "{line}");
        assert_eq!(reader().read(line).unwrap().assumptions(), [Assumption::EndOfMoves], "{line}");
    }
    assert!(refusal(reader(), "3 3 2 -5").starts_with("it is unclear where the moves end"));
    assert_eq!(refusal(reader(), "3 3 9"), "move 3: expected a column from 1 to 5, but found \"9\"");
}

#[test]
fn a_board_is_the_same_however_it_is_written() {
    let expected = game(reader(), "332");
    for text in [
        "...../...../..O../.XX..",
        "...../...../..b../.ww.. -5",
        "00000000000020001100",
        ".....\n\n.....\n\n..O..\n\n.XX..\n",
        "00000 00000 00200 01100",
        "00000 / 00000 / 00200 / 01100",
        "[[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 2, 0, 0], [0, 1, 1, 0, 0]]",
        "[[0 0 0 0 0]\n [0 0 0 0 0]\n [0 0 2 0 0]\n [0 1 1 0 0]]",
        "[['','','','',''], [' ',' ',' ',' ',' '], ['.','.','O','.','.'], [' ','X','X',' ',' ']]",
        "[\n\".....\",\n\".....\",\n\"..O..\",\n\".XX..\"\n]",
        "\u{feff}0;0;0;0;0\r\n0;0;0;0;0\r\n0;0;2;0;0\r\n0;1;1;0;0\r\n",
        " 1 2 3 4 5\n| | | | | |\n| | | | | |\n| | |o| | |\n| |x|x| | |\n+-+-+-+-+-+",
        "- - - - -\n- - - - -\n- - O - -\n- X X - -\n1 2 3 4 5",
    ] {
        let found = game(reader(), text);
        assert_eq!((found.board(), found.to_move()), (expected.board(), Colour::Black), "{text}");
        let boards = split(Rules::default(), text).iter().map(|text| *game(reader(), text).board()).collect_vec();
        assert_eq!(boards, [*expected.board()], "{text}");
    }
}

#[test]
fn who_started_is_worked_out_or_reported() {
    assert_eq!(game(reader(), "...../...../...../..O..").to_move(), Colour::White);
    assert_eq!(game(reader(), "...../...../..X../..O..").to_move(), Colour::Black);
    let level = "...../...../...../.XO..";
    assert_eq!(game(reader(), level).to_move(), Colour::White);
    assert_eq!(reader().read(level).unwrap().assumptions(), [Assumption::FirstPlayer]);
    let told = reader().with_first(Colour::Black);
    assert_eq!(game(told, level).to_move(), Colour::Black);
    assert!(told.read(level).unwrap().assumptions().is_empty());
}

#[test]
fn a_bad_board_names_its_fault() {
    assert!(refusal(reader(), "...../...../..0../.XX..").starts_with("the board mixes '0' and 'X'"));
    assert!(refusal(reader(), "[[0,0,0],[1,-1,0]]").starts_with("the board mixes '-' and '0'"));
    assert_eq!(refusal(reader(), "...../..../....."), "row 2 from the top has 4 cells, but the first has 5");
    assert_eq!(refusal(reader(), ".../.X."), "the board is 3 wide and 2 high, but the game is 5x4, 3 in a row");
    let small = reader().with_any_size().read(".../.X.").unwrap();
    assert_eq!(small.assumptions(), [Assumption::Rules(Rules::new(3, 2, 3).unwrap())]);
    assert!(Obstacle::Floating(Cell { column: Column::new(0), row: u8::MAX }).to_string().contains("row 256"));
}

#[test]
fn a_uci_row_goes_up_each_column() {
    let reader = PositionReader::new(Rules::CONNECT_FOUR);
    let row = "xobbbb bbbbbb bbbbbb xbbbbb bbbbbb bbbbbb obbbbb".chars().filter(|&field| field != ' ').join(",");
    let expected = game(reader, "1147");
    for text in [row.clone(), format!("{row},win"), format!("{row},draw -2"), row.to_uppercase().replace(',', "\t")] {
        assert_eq!(game(reader, &text).board(), expected.board(), "{text}");
        assert!(reader.read(&text).unwrap().assumptions().is_empty());
    }
    assert!(refusal(reader, &row[2..]).ends_with("but this has 41"));
    assert!(refusal(reader, &format!("{row},won")).ends_with("but found \"won\""));
    assert!(refusal(PositionReader::new(Rules::default()), &row).ends_with("but the game is 5x4, 3 in a row"));
    let header = ('a'..='g').cartesian_product(1..=6).map(|(column, row)| format!("{column}{row}")).join(",");
    assert_eq!(split(Rules::CONNECT_FOUR, &format!("{header},class\n{row}")), [row]);
}

#[test]
fn rows_of_digits_are_told_from_moves() {
    let moves = "12121\n1212 0\n1,2,1,2 0\n1 2 3 4 5\n- 6";
    assert_eq!(split(Rules::default(), moves), moves.lines().collect_vec());
    let board = "00000\n00000\n00000\n12121";
    assert_eq!(split(Rules::default(), &format!("{board}\n{board}\n33\n{board}")), [board, board, "33", board]);
    let too_tall = format!("00000\n{board}");
    assert_eq!(split(Rules::default(), &too_tall), [too_tall]);
}

proptest! {
    #[test]
    fn any_board_of_a_game_is_read_back((width, height) in (2..9u32, 2..9u32), choices in plain::choices(20)) {
        let rules = Rules::new(width, height, 4).unwrap();
        let played = choices.play(rules);
        let picture = played.board().to_string();
        for [white, black, empty] in [["X", "O", "."], ["1", "2", "0"]] {
            let rows = picture.replace('W', white).replace('B', black).replace('.', empty);
            let lists = format!("[{}]", rows.lines().map(|row| format!("[{}]", row.chars().join(", "))).join(", "));
            for text in [rows.lines().join("/"), lists, rows] {
                let found = game(PositionReader::new(rules).with_first(played.first()), &text);
                prop_assert_eq!((found.board(), found.to_move()), (played.board(), played.to_move()));
            }
        }
    }

    #[test]
    fn a_label_reads_as_its_position(file in "[-XOWb0-3.,/|'#é\\[\\] \n]{0,30}") {
        for text in split(Rules::default(), &file) {
            if let Ok(position) = reader().read(&text) {
                prop_assert_eq!(*reader().read(position.label()).unwrap().board(), *position.board());
            }
        }
    }
}
