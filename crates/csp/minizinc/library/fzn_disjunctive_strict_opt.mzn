include "fzn_disjunctive_opt.mzn";

% The solver lets a task of duration 0 fall inside another, so such tasks are kept out pair by pair.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  fzn_disjunctive_opt(start, duration) /\
  forall(brief, other in index_set(start) where brief != other /\ lb(duration[brief]) <= 0)(
    absent(start[brief]) \/ absent(start[other]) \/
    deopt(start[brief]) <= deopt(start[other]) \/ deopt(start[brief]) >= deopt(start[other]) + duration[other]
  );
