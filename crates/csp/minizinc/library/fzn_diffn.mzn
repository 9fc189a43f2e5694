predicate csp_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: widths, array[int] of var int: heights);

predicate csp_apart(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy, int: a, int: b) =
  x[a] + dx[a] <= x[b] \/ x[b] + dx[b] <= x[a] \/ y[a] + dy[a] <= y[b] \/ y[b] + dy[b] <= y[a];

% The solver proves nothing from a diffn over integers without bounds, so such rectangles are kept apart pair by pair.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
  let {
    set of int: Bounded =
      {r | r in index_set(x) where has_bounds(x[r]) /\ has_bounds(y[r]) /\ has_bounds(dx[r]) /\ has_bounds(dy[r])};
  } in
    csp_diffn([x[r] | r in Bounded], [y[r] | r in Bounded], [dx[r] | r in Bounded], [dy[r] | r in Bounded]) /\
    forall(a in index_set(x) diff Bounded, b in index_set(x) where b in Bounded \/ a < b)(
      csp_apart(x, y, dx, dy, a, b)
    );
