//! The formats, and how to tell which one a file has.

use search_support::text;
use std::fmt;
use std::path::Path;

/// A netlist file format.
///
/// Name one, or find it with [`from_path`](Self::from_path) or [`detect`](Self::detect), and then [`read`](Self::read)
/// or [`write`](Self::write). The [guide](crate::guide::files) says what each can hold.
///
/// ```
/// use gatesim::Format;
///
/// let netlist = Format::Bench.read("INPUT(a)\nINPUT(b)\nOUTPUT(y)\ny = NAND(a, b)")?;
/// let verilog = Format::Verilog.write(&netlist)?;
/// assert_eq!(Format::Verilog.read(verilog.bytes())?.evaluate(&[("a", 1), ("b", 1)])?.get("y")?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// ISCAS `.bench`.
    Bench,
    /// Berkeley's `.blif`.
    Blif,
    /// ASCII AIGER, `.aag`. Either AIGER format reads both.
    AigerAscii,
    /// Binary AIGER, `.aig`.
    AigerBinary,
    /// Verilog, `.v` or `.sv`.
    Verilog,
}

impl Format {
    /// The format that a file's extension stands for, in either case.
    ///
    /// ```
    /// use gatesim::Format;
    ///
    /// assert_eq!(Format::from_path("designs/ALU.V"), Some(Format::Verilog));
    /// assert_eq!(Format::from_path("notes.txt"), None);
    /// ```
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        Some(match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "bench" => Self::Bench,
            "blif" => Self::Blif,
            "aag" => Self::AigerAscii,
            "aig" => Self::AigerBinary,
            "v" | "sv" | "vg" => Self::Verilog,
            _ => return None,
        })
    }

    /// The format that a file's first statement belongs to.
    ///
    /// ```
    /// use gatesim::Format;
    ///
    /// assert_eq!(Format::detect("# an adder\n.model adder"), Some(Format::Blif));
    /// ```
    pub fn detect(file: impl AsRef<[u8]>) -> Option<Self> {
        if file.as_ref().starts_with(b"aig ") {
            return Some(Self::AigerBinary);
        }
        let text = text::decode(file.as_ref()).ok()?;
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))?;
        let first = first.to_ascii_lowercase();
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| first.starts_with(prefix));
        [
            (Self::AigerAscii, starts(&["aag"])),
            (Self::Blif, starts(&["."])),
            (Self::Verilog, starts(&["module", "primitive", "/", "`", "(*"])),
            (Self::Bench, first.contains('(')),
        ]
        .into_iter()
        .find_map(|(format, fits)| fits.then_some(format))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bench => ".bench",
            Self::Blif => "BLIF",
            Self::AigerAscii => "ASCII AIGER",
            Self::AigerBinary => "binary AIGER",
            Self::Verilog => "Verilog",
        })
    }
}
