predicate csp_cumulative_opt(array[int] of var int: starts, array[int] of var int: durations,
                             array[int] of var int: usages, var int: capacity, array[int] of var bool: present);

predicate fzn_cumulative_opt(array[int] of var opt int: start, array[int] of var int: duration,
                             array[int] of var int: resource, var int: capacity) =
  csp_cumulative_opt([deopt(task) | task in start], duration, resource, capacity, [occurs(task) | task in start]);
