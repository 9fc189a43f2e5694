//! The two ways to write a formula.

pub(crate) struct Symbols {
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    pub implies: &'static str,
    pub truth: &'static str,
    pub falsity: &'static str,
    pub exists: &'static str,
    pub for_all: &'static str,
    pub times: &'static str,
    /// What goes before and after a subscript, and a predicate's name.
    pub subscript: [&'static str; 2],
    pub name: [&'static str; 2],
}

pub(crate) const TEXT: Symbols = Symbols {
    not: "¬",
    and: " ∧ ",
    or: " ∨ ",
    implies: " → ",
    truth: "⊤",
    falsity: "⊥",
    exists: "∃",
    for_all: "∀",
    times: "·",
    subscript: ["", ""],
    name: ["", ""],
};

pub(crate) const LATEX: Symbols = Symbols {
    not: r"\neg ",
    and: r" \land ",
    or: r" \lor ",
    implies: r" \rightarrow ",
    truth: r"\top",
    falsity: r"\bot",
    exists: r"\exists ",
    for_all: r"\forall ",
    times: r" \cdot ",
    subscript: ["_{", "}"],
    name: [r"\mathit{", "}"],
};
