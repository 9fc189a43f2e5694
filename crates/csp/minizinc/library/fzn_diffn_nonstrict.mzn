include "fzn_diffn.mzn";

% A rectangle of no area may lie anywhere, so those that can have none are kept apart pair by pair.
predicate fzn_diffn_nonstrict(array[int] of var int: x, array[int] of var int: y,
                              array[int] of var int: dx, array[int] of var int: dy) =
  let {
    set of int: Solid = {r | r in index_set(x) where not (0 in dom(dx[r]) \/ 0 in dom(dy[r]))};
  } in
    fzn_diffn([x[r] | r in Solid], [y[r] | r in Solid], [dx[r] | r in Solid], [dy[r] | r in Solid]) /\
    forall(a in index_set(x) diff Solid, b in index_set(x) where b in Solid \/ a < b)(
      dx[a] = 0 \/ dy[a] = 0 \/ dx[b] = 0 \/ dy[b] = 0 \/ csp_apart(x, y, dx, dy, a, b)
    );
