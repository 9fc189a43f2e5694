//! The Verilog subset.

use crate::plain::{port_names, trace};
use gatesim::{Builder, Format, Gate, Simulator, Warning};

pub const DESIGN: &str = "`timescale 1ns/1ps
    module half(input a, b, output s, c); xor x1 (s, a, b); and (c, a, b); endmodule
    (* top *) module top(clk, \\in.x , up, y, q, pair);
      input clk; input [3:0] \\in.x ; input [0:1] up; output [5:0] y; output reg [1:0] q = 2'd2; output [1:0] pair;
      wire [3:0] x = \\in.x ; /* an alias */
      assign y = up[0] ? ~x : {x[1:0], {2{up[1]}}} ^ 6'h21 & {^x, x == 4'b1001};
      half h(.b(x[0]), .a(x[3]), .s(pair[0]), .c(pair[1]));
      always @(posedge clk) begin q[0] <= q[1]; q[1] <= !up || q[0]; end
    endmodule";

#[test]
fn expressions_vectors_and_instances_follow_verilog() {
    let design = Format::Verilog.read(DESIGN).unwrap();
    assert_eq!(design.input_count(), 6);
    for (x, up) in itertools::iproduct!(0..16u128, 0..4) {
        let values = design.evaluate(&[("in.x", x), ("up", up)]).unwrap();
        let y = if up >= 2 { !x & 63 } else { ((x & 3) << 2 | (up * 3)) ^ u128::from(x == 9) };
        assert_eq!(["y", "pair", "q"].map(|bus| values.get(bus).unwrap()), [y, (x & 1) + (x >> 3), 2]);
    }
    let mut run = Simulator::new(&design);
    run.tick();
    assert_eq!(run.values().get("q"), Ok(3));
}

#[test]
fn an_instance_keeps_the_order_of_its_buses_and_the_sign_of_a_number() {
    let text = "module inner(input [39:0] n, input [0:1] a, output [39:0] y); wire [0:1] w = a; assign y = n; endmodule
        module top(input [0:1] a, output [39:0] y); inner u(32'shfffffffe, a, y); endmodule";
    let design = Format::Verilog.read(text).unwrap();
    let values = design.evaluate(&[("a", 1)]).unwrap();
    assert_eq!([values.get("u.w"), values.get("y")], [Ok(1), Ok((1 << 40) - 2)]);
    assert!(Format::Blif.write(&design).unwrap().reversed_buses().eq(["a"]));
    assert_eq!(Format::Verilog.write(&design).unwrap().reversed_buses().len(), 0);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let nested = format!("assign y = {}a;", "(".repeat(100_000));
    let long_name = format!("wire [65535:0] {};", "w".repeat(100_000));
    for (body, message) in [
        ("nmos n(y, a, b);", "`nmos` here is not supported"),
        ("assign y = a / b;", "the operator `/`, where it gives no constant"),
        ("always @(posedge a) y <= a;", "using the clock `a` as data"),
        ("always @(posedge a) y <= r; always @(posedge b) r <= y;", "a second clock (`b`)"),
        ("always @(posedge clck) y <= b;", "nothing drives the clock `clck`"),
        ("assign y = a; assign y = b;", "`y` is driven more than once"),
        ("assign y = a[1];", "`a` is not declared with these bits"),
        ("missing u(y, a);", "does not define `missing`"),
        ("wire [2000000000:0] w;", "limit of 65536 bits"),
        (&long_name, "bit uses"),
        (&nested, "expected `)`, found `;`"),
        ("wire zoë;", "`ë` is not ASCII"),
        ("\u{1b}[0m", "found `\\u{1b}`"),
        ("assign y = {0{a}};", "zero copies need other bits"),
        ("assign y = {a, &{0{a}}};", "zero copies need other bits"),
        ("assign y = {1 && a {b}};", "expected a number of copies"),
        ("assign y = 1'b ;", "malformed number"),
        ("`default_nettype wand", "the default net type `wand` is not supported"),
        ("`timescale assign y = a;", "expected a unit and a precision"),
    ] {
        let error = Format::Verilog.read(format!("module m(input a, b, output y);\n{body}\nendmodule")).unwrap_err();
        assert!(error.location().line == 2 && error.to_string().contains(message), "{error}");
    }
}

/// The first value of `y`, and the warnings, in a module with these statements.
fn first_value(body: &str) -> (u128, Vec<Warning>) {
    let design = Format::Verilog.read(format!("module m(input clk, output [39:0] y);\n{body}\nendmodule")).unwrap();
    (Simulator::new(&design).values().get("y").unwrap(), design.warnings().to_vec())
}

/// Statements, and the value of `y` that Icarus Verilog gives them.
pub const FIRST_VALUES: [(&str, u128); 17] = [
    ("assign y = 8'h ff;", 255),
    ("assign y = 8 'sb\t1000_0001;", (1 << 40) - 127),
    ("assign y = &'d4294967295;", 1),
    ("assign y = &'hffffffff;", 1),
    ("assign y = &'d8589934591;", 1),
    ("assign y = &4294967295;", 0),
    ("assign y = 4294967295;", 4_294_967_295),
    ("assign y = {{0{1'b1}}, 2'd2, {0{3'd7}}};", 2),
    ("assign y = {2{{2{1'b1}}, 1'b0}};", 0b110110),
    ("assign y = 1'b0 ? 1 : 1'b1 ? 1'b0 ? 2 : 3 : 4;", 3),
    ("assign y = 4'd1 | 4'd6 & 4'd3 ^ 4'd8 == 4'd8 != 1'b0;", 3),
    ("reg q;\n`celldefine initial q = 1;\nalways @(posedge clk) q <= q; assign y = q;", 1),
    ("reg q; initial begin q <= 1; q = 0; end always @(posedge clk) q <= q; assign y = q;", 1),
    ("reg q; initial begin q <= 1; q <= 0; end always @(posedge clk) q <= q; assign y = q;", 0),
    ("reg q; initial begin q = 0; q = 1; end assign y = q;", 1),
    ("reg q = 0; initial q <= 1; assign y = q;", 1),
    ("assign {y[39:3], {y[2], {y[1:0]}}} = 5;", 5),
];

#[test]
fn numbers_operators_and_first_values_follow_verilog() {
    for (body, y) in FIRST_VALUES {
        assert_eq!(first_value(body), (y, Vec::new()), "{body}");
    }
}

#[test]
fn bits_that_are_changed_or_lost_get_a_warning() {
    assert_eq!(first_value("reg q = 1'bx; assign y = q;"), (0, vec![Warning::UnknownConstant]));
    let warnings = vec![Warning::TruncatedNumber("4'h1f".into()), Warning::UnknownConstant];
    assert_eq!(first_value("assign y = {4'h1f, 1'bx, 1'bx};"), (0b111100, warnings));
}

#[test]
fn the_default_net_type_decides_whether_a_name_needs_declaring() {
    let module = "module m(input wire [1:0] a, output wire [1:0] y); assign tmp = a; assign y = tmp; endmodule";
    let error = Format::Verilog.read(format!("`default_nettype none\n{module}\n`default_nettype wire")).unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 59: `tmp` is not declared, and the default net type is `none`");
    for directives in
        ["`default_nettype none `default_nettype wire", "`default_nettype none `resetall `timescale 1 ns/10ps"]
    {
        let design = Format::Verilog.read(format!("{directives} {module}")).unwrap();
        assert_eq!(design.evaluate(&[("a", 3)]).unwrap().get("y"), Ok(1));
    }
}

#[test]
fn an_escaped_name_is_not_a_bit_of_a_vector() {
    for ports in [r"input [1:0] a, input \a[0] ", r"input \a[0] , input [1:0] a"] {
        let design =
            Format::Verilog.read(format!(r"module m({ports}, output y); assign y = a[0] & ~\a[0] ; endmodule"));
        let design = design.unwrap();
        assert_eq!(design.warnings(), [Warning::RepeatedName("a[0]".into())]);
        assert!(design.check(["a", "a[0]_1"], ["y"], |[a, wire]| [a & 1 & !wire]).unwrap().is_proved());
    }
}

#[test]
fn keywords_of_system_verilog_are_read_as_names_and_written_escaped() {
    let mut builder = Builder::new("class");
    let inputs = ["logic", "bool", "int", "wire", "always_ff"].map(|name| builder.input(name));
    let all = builder.gate(Gate::And, &inputs);
    builder.output("wreal", all);
    let circuit = builder.build().unwrap();
    let text = String::from_utf8(Format::Verilog.write(&circuit).unwrap().bytes().to_vec()).unwrap();
    assert!(text.starts_with(r"module \class (\logic , \bool , \int , \wire , \always_ff , \wreal );"), "{text}");
    assert_eq!(port_names(&Format::Verilog.read(text).unwrap()), port_names(&circuit));
    let plain = Format::Verilog.read("module m(input logic, output bit); assign bit = logic; endmodule").unwrap();
    assert_eq!(port_names(&plain), ["logic", "bit"]);
}

#[test]
fn expressions_nest_to_any_depth_on_a_small_stack() {
    let read_all = || {
        let module = |body: &str| Format::Verilog.read(format!("module m(input a, b, output y); {body} endmodule"));
        for (before, after, flat) in [
            ("a & b | (", ")", "a"),
            ("{", "}", "a"),
            ("{1{", "}}", "a"),
            ("~~", "", "a"),
            ("!(", ")", "a"),
            ("b ? b : ", "", "a | b"),
            ("b ? ", " : b", "a & b"),
        ] {
            let nested = module(&format!("assign y = {}a{};", before.repeat(20_000), after.repeat(20_000))).unwrap();
            assert_eq!(trace(&nested), trace(&module(&format!("assign y = {flat};")).unwrap()), "{before}");
        }
        let target = module(&format!("assign {}y{} = b;", "{".repeat(20_000), "}".repeat(20_000))).unwrap();
        assert!(target.check(["a", "b"], ["y"], |[_, b]| [b]).unwrap().is_proved());
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(read_all).unwrap().join().unwrap();
}
