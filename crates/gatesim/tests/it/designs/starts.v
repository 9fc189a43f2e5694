// First values that are not 0.
module starts(input clk, e, r, input [1:0] d, output reg [3:0] count = 4'd5, output reg [1:0] held, output reg flag = 1);
  initial held = 2'b10;
  always @(posedge clk) count <= count + d;
  always @(posedge clk) if (e & d[0] & d[1]) held <= ~held;
  always @(posedge clk, posedge r) if (r) flag <= 0; else flag <= flag | e;
endmodule
