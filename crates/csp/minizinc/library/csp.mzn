% The solver's constraints for which MiniZinc has no global. A model gets them with `include "csp.mzn";`.

predicate csp_at_most_one(array[int] of var bool: choices);
predicate csp_exactly_one(array[int] of var bool: choices);
predicate csp_routes(array[int] of int: from, array[int] of int: to, array[int] of var bool: chosen, int: depot);

predicate at_most_one(array[$X] of var bool: choices) = csp_at_most_one(array1d(choices));
predicate exactly_one(array[$X] of var bool: choices) = csp_exactly_one(array1d(choices));

% The chosen legs form routes from the depot and back, which visit each other node once. A node whose leg to itself is
% chosen is skipped.
predicate routes(int: depot, array[int] of int: from, array[int] of int: to, array[int] of var bool: chosen) =
  assert(index_set(from) = index_set(chosen) /\ index_set(to) = index_set(chosen),
         "routes: from, to and chosen must have the same index set",
         let {
           int: first = min([depot] ++ array1d(from) ++ array1d(to));
         } in csp_routes([node - first | node in from], [node - first | node in to], chosen, depot - first));
