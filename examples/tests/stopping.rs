//! Signals, closed pipes and outputs that are inputs: no program loses work or changes a verdict over them.

#![cfg(unix)]

use crate::{example, executable, stdout_of};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

const BAKERY: &str = include_str!("../data/jobshop/bakery.txt");
const CLOAK: &str = include_str!("../data/cloak/world.toml");
const AND: &str = "INPUT(a)\nINPUT(b)\nOUTPUT(y)\ny = AND(a, b)\n";
const PUZZLE: &str = ".....431.....7.......8..9......1..6....3.9.....7...8..7.3.48..9.695....1.41.6.5..";

/// The program in `folder`, with a pipe for each standard stream.
fn piped(name: &str, args: &str, folder: &Path) -> Command {
    let mut command = Command::new(executable(name));
    command.args(args.split_whitespace()).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// A pipe whose reader has already left.
fn closed_pipe() -> Stdio {
    io::pipe().unwrap().1.into()
}

/// Reads a byte at a time, so that the rest stays in the pipe.
fn next_line(source: &mut impl Read) -> String {
    BufReader::with_capacity(1, source).lines().next().unwrap().unwrap()
}

/// Sends the signal, and waits for the end with standard input still open.
fn signal(mut child: Child, name: &str) -> Output {
    let _stdin = child.stdin.take();
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
    child.wait_with_output().unwrap()
}

/// A job shop that is far too large to be proved optimal.
fn large_shop() -> String {
    let operation = |job: usize, step: usize| {
        format!("{} {} ", (job * 7 + step * (job % 5 + 1)) % 17, 1 + (job * 31 + step * 57) % 97)
    };
    let jobs = (0..20).map(|job| (0..17).map(|step| operation(job, step)).collect::<String>() + "\n");
    format!("20 17\n{}", jobs.collect::<String>())
}

#[test]
fn a_false_verdict_keeps_its_exit_code_in_a_closed_pipe() {
    let scattered = stdout_of(example("track", "random --size 120x120"), 0);
    let or = AND.replace("AND", "OR");
    let folder = folder_with(&[("bad.track", &scattered), ("w.toml", CLOAK), ("a.bench", AND), ("o.bench", &or)]);
    for (name, args) in [
        ("track", "check bad.track --places"),
        ("world", "check w.toml"),
        ("circuit", "equiv a.bench o.bench"),
        ("numbers", "solve 1 1 1 1"),
        ("queens", "3"),
    ] {
        let output = piped(name, args, folder.path()).stdout(closed_pipe()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{name} {args}");
    }
}

#[test]
fn an_endless_listing_ends_quietly_in_a_closed_pipe() {
    for (name, args) in [
        ("sudoku", "generate --count 1000000000"),
        ("numbers", "generate --count 1000000000"),
        ("connect-logic", "words 18"),
    ] {
        let output = piped(name, args, Path::new(".")).stdout(closed_pipe()).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{name} {args}");
    }
}

#[test]
fn a_file_is_written_though_both_streams_are_closed() {
    let folder = folder_with(&[("shop.txt", BAKERY), ("a.bench", AND), ("vectors", &"11\n01\n".repeat(50_000))]);
    for (name, args, file, ending) in [
        ("jobshop", "shop.txt --svg g.svg", "g.svg", "</svg>"),
        ("circuit", "sim a.bench --vectors vectors --vcd w.vcd", "w.vcd", "#99999"),
    ] {
        let status = piped(name, args, folder.path()).stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap();
        assert_eq!(status.code(), Some(0), "{name} {args}");
        assert!(fs::read_to_string(folder.path().join(file)).unwrap().contains(ending), "{name} {args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_costs_only_what_was_written_to_it() {
    let full = || File::options().write(true).open("/dev/full").unwrap();
    let output = piped("queens", "8", Path::new(".")).stderr(full()).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.lines().count()), (Some(0), 8));

    let output = piped("queens", "8", Path::new(".")).stdout(full()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_signal_leaves_the_best_schedule_so_far() {
    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let folder = folder_with(&[("shop.txt", &large_shop())]);
        let mut child = piped("jobshop", "shop.txt --svg g.svg", folder.path()).spawn().unwrap();
        assert!(next_line(child.stderr.as_mut().unwrap()).starts_with("found"));
        let output = signal(child, name);
        assert_eq!(output.status.code(), Some(code));
        assert!(String::from_utf8(output.stdout).unwrap().contains("(not proved optimal)\njob 1 starts at"));
        assert!(folder.path().join("g.svg").exists());
    }
}

#[test]
fn a_signal_leaves_the_finished_lines_of_a_batch() {
    // The bad line is reported at once, which shows that the one before it is done. The empty board takes hours.
    let folder = folder_with(&[("games", "112233\n?\n-\n112233\n")]);
    let args = "solve games --width 8 --height 8 --connect 4";
    let mut child = piped("connect", args, folder.path()).spawn().unwrap();
    assert!(next_line(child.stderr.as_mut().unwrap()).starts_with("error: line 2"));
    let output = signal(child, "INT");
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(printed.starts_with("112233 29\nerror\n"), "{printed}");
    assert_eq!(printed.matches("112233").count(), 1, "{printed}");
}

#[test]
fn a_signal_ends_a_program_that_waits_for_input() {
    for (name, args, line) in
        [("connect", "solve", "3"), ("numbers", "solve", "3 3 8 8"), ("sudoku", "solve -", PUZZLE)]
    {
        let mut child = piped(name, args, Path::new(".")).spawn().unwrap();
        // The answer to a whole line comes at once. Half a line gets none.
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        assert!(!next_line(child.stdout.as_mut().unwrap()).is_empty());
        write!(child.stdin.as_mut().unwrap(), "3").unwrap();
        let output = signal(child, "TERM");
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(143), &b""[..]), "{name}");
    }
}

#[test]
fn a_signal_leaves_only_whole_puzzles() {
    let mut child = piped("sudoku", "generate --count 1000000000 --threads 2", Path::new(".")).spawn().unwrap();
    assert_eq!(next_line(child.stdout.as_mut().unwrap()).len(), 81);
    let output = signal(child, "INT");
    assert_eq!(output.status.code(), Some(130));
    assert!(output.stdout.lines().all(|line| line.unwrap().len() == 81));
}

#[test]
fn flatzinc_takes_a_signal_as_its_time_limit() {
    let variables: String = (0..60).map(|n| format!("var 0..1: x{n} :: output_var;\n")).collect();
    let folder = folder_with(&[("m.fzn", &format!("{variables}solve satisfy;\n"))]);
    let mut child = piped("flatzinc", "-a m.fzn", folder.path()).spawn().unwrap();
    assert!(next_line(child.stdout.as_mut().unwrap()).starts_with("x0 = "));
    let output = signal(child, "INT");
    assert_eq!(output.status.code(), Some(0));
    assert!(output.stdout.ends_with(b"----------\n"));
}

#[test]
fn no_output_replaces_an_input_under_any_name() {
    let track = stdout_of(example("track", "generate --size 4x4"), 0);
    let layout = stdout_of(example("layout", "design --system brio --pieces E=8 --save -"), 0);
    let layout = &layout[layout.find("format").unwrap()..];
    for (name, args, text) in [
        ("world", "map in --output OUT", CLOAK),
        ("jobshop", "in --svg OUT", BAKERY),
        ("circuit", "sim in --vectors - --vcd OUT", AND),
        ("circuit", "sim a.bench --vectors in --vcd OUT", "11\n"),
        ("circuit", "convert in OUT --format blif", AND),
        ("circuit", "draw in -o OUT --format svg", AND),
        ("track", "show in -o OUT", &track),
        ("track", "generate --template in -o OUT", &track),
        ("layout", "show in --save OUT", layout),
    ] {
        let folder = folder_with(&[("in", text), ("a.bench", AND)]);
        let input = folder.path().join("in");
        std::os::unix::fs::symlink(&input, folder.path().join("link")).unwrap();
        for alias in ["in", "./in", "link"] {
            let output = piped(name, &args.replace("OUT", alias), folder.path()).output().unwrap();
            assert_eq!(output.status.code(), Some(2), "{name} {args}");
            assert!(String::from_utf8(output.stderr).unwrap().contains("it is also an input"), "{name} {args}");
            assert_eq!(fs::read_to_string(&input).unwrap(), text);
        }
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = folder_with(&[("w.toml", CLOAK), ("map.dot", "mine")]);
    let map = folder.path().join("map.dot");
    fs::set_permissions(&map, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    assert_eq!(piped("world", "map w.toml -o map.dot", folder.path()).output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(map).unwrap(), "mine");
}

#[test]
fn a_redirected_input_is_an_input_too() {
    let folder = folder_with(&[("w.toml", CLOAK)]);
    let world = folder.path().join("w.toml");
    let from_stdin = piped("world", "map - -o w.toml", folder.path()).stdin(File::open(&world).unwrap()).output();
    assert_eq!(from_stdin.unwrap().status.code(), Some(2));

    let appending = File::options().append(true).open(&world).unwrap();
    assert_eq!(piped("world", "map w.toml", folder.path()).stdout(appending).status().unwrap().code(), Some(2));
    assert_eq!(fs::read_to_string(world).unwrap(), CLOAK);
}

#[test]
fn an_endless_file_is_refused_at_its_readers_limit() {
    let output = piped("world", "check /dev/zero", Path::new(".")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("4 MiB"));
}
