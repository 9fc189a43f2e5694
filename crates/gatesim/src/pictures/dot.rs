//! Graphviz.

use crate::model::netlist::Netlist;
use crate::model::view::Driver;
use search_support::escape;

impl Netlist {
    /// The circuit as a Graphviz graph, of any size. The wires into latches are dashed.
    ///
    /// ```
    /// assert!(gatesim::parts::half_adder().to_dot().starts_with("digraph \"half_adder\""));
    /// ```
    pub fn to_dot(&self) -> String {
        let mut dot = format!("digraph \"{}\" {{\n  rankdir=LR;\n", escape::dot(self.name()));
        for net in self.nets() {
            let (shape, kind, style) = match net.driver() {
                Driver::Input => ("ellipse", None, ""),
                Driver::Constant(value) => ("plaintext", Some(u8::from(value).to_string()), ""),
                Driver::Latch(_) => ("box3d", Some("DFF".into()), " [style=dashed, constraint=false]"),
                Driver::Gate(gate) => ("box", Some(gate.to_string()), ""),
            };
            let label = kind.into_iter().chain(net.name().map(escape::dot)).collect::<Vec<_>>().join("\\n");
            dot += &format!("  n{} [shape={shape}, label=\"{label}\"];\n", net.index());
            dot.extend(net.fanins().map(|fanin| format!("  n{} -> n{}{style};\n", fanin.index(), net.index())));
        }
        for (index, (name, net)) in self.outputs().enumerate() {
            dot += &format!(
                "  o{index} [peripheries=2, label=\"{}\"];\n  n{} -> o{index};\n",
                escape::dot(name),
                net.index()
            );
        }
        dot + "}\n"
    }
}
