// Parameters, arrays of instances and attributes.
module add #(parameter N = 2, parameter [3:0] BIAS = 0) (input signed [N-1:0] a, b, output signed [N:0] s);
  localparam signed [N:0] OFFSET = BIAS;
  assign s = a + b + OFFSET;
endmodule
module half(input a, b, output s, c); xor (s, a, b); and (c, a, b); endmodule
module stage(clk, d, q);
  parameter W = 1;
  input clk; input [W-1:0] d; output reg [W-1:0] q = 0;
  always @(posedge clk) q <= d;
endmodule
(* note = "a *) in a string" *)
module hierarchy(input clk, input [2:0] a, b, input [5:4] c, output [3:0] s, output [2:0] t, q, x, y, z);
  add #(3) wide(.a(a), .b(b), .s(s));
  add #(.BIAS(4'd9 / 3)) narrow(a[1:0], c, t);
  (* keep *) stage #(.W($clog2(8))) delay(clk, s[2:0], q);
  half halves [2:0] (.a(a), .b(c[4]), .s(x), .c(y));
  assign z = ~(a & b & {3{c[5]}});
endmodule
