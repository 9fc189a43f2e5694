//! The words that cannot be plain identifiers.

use rustc_hash::FxHashSet;
use std::sync::LazyLock;

/// The reserved words of Verilog-2005.
const VERILOG: &str = "always and assign automatic begin buf bufif0 bufif1 case casex casez cell cmos config deassign \
    default defparam design disable edge else end endcase endconfig endfunction endgenerate endmodule endprimitive \
    endspecify endtable endtask event for force forever fork function generate genvar highz0 highz1 if ifnone incdir \
    include initial inout input instance integer join large liblist library localparam macromodule medium module nand \
    negedge nmos nor noshowcancelled not notif0 notif1 or output parameter pmos posedge primitive pull0 pull1 pulldown \
    pullup pulsestyle_ondetect pulsestyle_onevent rcmos real realtime reg release repeat rnmos rpmos rtran rtranif0 \
    rtranif1 scalared showcancelled signed small specify specparam strong0 strong1 supply0 supply1 table task time tran \
    tranif0 tranif1 tri tri0 tri1 triand trior trireg unsigned use uwire vectored wait wand weak0 weak1 while wire wor \
    xnor xor";

/// Those that SystemVerilog (IEEE 1800-2017) adds.
const SYSTEM_VERILOG: &str = "\
    accept_on alias always_comb always_ff always_latch assert assume before bind bins binsof bit break byte chandle \
    checker class clocking const constraint context continue cover covergroup coverpoint cross dist do endchecker \
    endclass endclocking endgroup endinterface endpackage endprogram endproperty endsequence enum eventually expect \
    export extends extern final first_match foreach forkjoin global iff ignore_bins illegal_bins implements implies \
    import inside int interconnect interface intersect join_any join_none let local logic longint matches modport \
    nettype new nexttime null package packed priority program property protected pure rand randc randcase \
    randsequence ref reject_on restrict return s_always s_eventually s_nexttime s_until s_until_with sequence \
    shortint shortreal soft solve static string strong struct super sync_accept_on sync_reject_on tagged this \
    throughout timeprecision timeunit type typedef union unique unique0 until until_with untyped var virtual void \
    wait_order weak wildcard with within";

/// Those that Icarus Verilog adds, unless it is told not to.
const ICARUS: &str = "bool wone wreal";

pub(super) fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$'
}

/// Whether the reader takes a word for a keyword. Verilog lets `logic` name a wire, so SystemVerilog's words are names,
/// and have their meaning only where no name could stand.
pub(super) fn is_keyword(word: &str) -> bool {
    static SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| VERILOG.split_whitespace().collect());
    SET.contains(word)
}

/// Whether any tool may take a word for a keyword, so that the writer must escape it.
pub(super) fn is_reserved(word: &str) -> bool {
    static SET: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| [VERILOG, SYSTEM_VERILOG, ICARUS].into_iter().flat_map(str::split_whitespace).collect());
    SET.contains(word)
}
