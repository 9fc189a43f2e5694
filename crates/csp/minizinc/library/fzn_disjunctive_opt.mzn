predicate csp_disjunctive_opt(array[int] of var int: starts, array[int] of var int: durations,
                              array[int] of var bool: present);

predicate fzn_disjunctive_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  csp_disjunctive_opt([deopt(task) | task in start], duration, [occurs(task) | task in start]);
