% Precedences that hold when a task is present, which prune before it is known which tasks come first and last.
predicate fzn_span(var opt int: span_start, var int: span_duration,
                   array[int] of var opt int: start, array[int] of var int: duration) =
  let {
    set of int: Tasks = index_set(start);
    var int: first = deopt(span_start);
  } in
    forall(task in Tasks)(
      (occurs(start[task]) -> occurs(span_start)) /\
      (occurs(start[task]) -> first <= deopt(start[task])) /\
      (occurs(start[task]) -> deopt(start[task]) + duration[task] <= first + span_duration)
    ) /\
    (occurs(span_start) \/ span_duration = 0) /\
    (absent(span_start) \/ exists(task in Tasks)(occurs(start[task]) /\ deopt(start[task]) <= first)) /\
    (absent(span_start) \/
     exists(task in Tasks)(occurs(start[task]) /\ deopt(start[task]) + duration[task] >= first + span_duration));
