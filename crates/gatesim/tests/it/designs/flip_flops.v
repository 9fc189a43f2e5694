// Enables, and synchronous and asynchronous resets, in both polarities.
module flip_flops(input clk, r, rn, s, e, input [1:0] d, output reg [1:0] a, b, k, m, n, p, t);
  initial {a, b, k, m, n, p, t} = 0;
  always @(posedge clk or posedge r) if (r) a <= 2'b01; else a <= d;
  always @(negedge rn, posedge clk)
    if (rn == 0) b <= 2'b10;
    else begin
      if (e) b <= d ^ b;
      t <= b;
    end
  always @(posedge clk) if (e) begin if (!rn) k <= 2; else k <= d; end
  always @(posedge clk) if (s) m <= 1; else m <= d;
  always @(posedge clk) if (!e) n <= d;
  always @(posedge clk) if (s) p <= 2; else if (e) p <= p + d;
endmodule
