// Asynchronous loads, and sets with resets. An event-driven simulator sees only their edges, and so differs.
module loads(input clk, r, rn, s, e, l, input [1:0] d, ad, output reg [1:0] c, f, g, h);
  always @(posedge clk, posedge r, posedge s) if (r) c <= 0; else if (s) c <= 3; else c <= d;
  always @(posedge clk, negedge rn, posedge s) if (!rn) f <= 0; else if (s) f <= 3; else if (!e) f <= d;
  always @(posedge clk, posedge l) if (l) g <= ad; else g <= d;
  always @(posedge clk, negedge l) if (!l) h <= ad; else if (e) h <= d + h;
endmodule
