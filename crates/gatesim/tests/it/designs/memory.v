// A memory, a table, and parts that move.
module memory(input clk, write, input [1:0] wa, ra, input [2:0] data, output [2:0] now, output reg [2:0] later = 0,
              output [3:0] entry, output reg [7:0] lanes = 0, output [1:0] lane, output [1:0] unknown);
  reg [2:0] words [0:3];
  reg [3:0] squares [3:0];
  integer i;
  initial for (i = 0; i < 4; i = i + 1) begin words[i] = 0; squares[i] = i * i + 1; end
  assign now = words[ra], entry = squares[wa], lane = lanes[2 * ra + 1 -: 2], unknown = {1'bx, write};
  always @(posedge clk) begin
    if (write) words[wa] <= data;
    later <= words[ra];
    lanes[2 * wa +: 2] <= data[1:0];
    if (write) lanes[data] <= 1;
  end
endmodule
