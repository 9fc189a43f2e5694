// A state machine and an arithmetic unit, as a first course writes them.
`define WIDTH 4
module student(input logic clk, reset, x, input logic [2:0] op, input logic [`WIDTH-1:0] a, b,
               output logic found, carry, output logic [`WIDTH-1:0] y, output logic [2:0] ones, output logic [1:0] first,
               output logic [3:0] total = 0);
  typedef enum logic [1:0] {IDLE, ONE, TWO = 3} state_t;
  state_t state = IDLE, next;
  always_ff @(posedge clk, posedge reset)
    if (reset) state <= IDLE;
    else state <= next;
  always_comb begin
    next = IDLE;
    case (state)
      IDLE: if (x) next = ONE;
      ONE, TWO: if (x) next = TWO;
    endcase
  end
  assign found = state == TWO;

  always @(*) begin : unit
    carry = 0;
    case (op)
      0: {carry, y} = a + b;
      1: {carry, y} = a - b;
      2: y = a << b[1:0];
      3: y = $signed(a) >>> b;
      4: y = $signed(a) < $signed(b);
      5: y = {`WIDTH{a[b[1:0]]}};
      6: y = a * b;
      7: y = a >= b ? -a : '1;
    endcase
  end

  integer i;
  always @(a) begin
    ones = 0;
    for (i = 0; i < `WIDTH; i = i + 1) ones = ones + a[i];
  end
  always @*
    casez (b)
      4'b???1: first = 0;
      4'b??10: first = 1;
      4'b?100: first = 2;
      default: first = 3;
    endcase

  reg [3:0] sum;
  always @(posedge clk) begin
    sum = total + a;
    if (sum > 9) sum = sum - 10;
    total <= sum;
  end
endmodule
