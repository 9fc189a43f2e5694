% The options, then the task for which one of them stands.
predicate csp_alternative(array[int] of var int: starts, array[int] of var int: durations,
                          array[int] of var bool: chosen, var int: start, var int: duration, var bool: present);

predicate fzn_alternative(var opt int: span_start, var int: span_duration,
                          array[int] of var opt int: start, array[int] of var int: duration) =
  (occurs(span_start) \/ span_duration = 0) /\
  csp_alternative([deopt(option) | option in start], duration, [occurs(option) | option in start],
                  deopt(span_start), span_duration, occurs(span_start));
