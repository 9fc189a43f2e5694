% `first` is the value that names the first bin.
predicate csp_bin_loads(array[int] of var int: bins, array[int] of int: weights,
                        array[int] of var int: loads, int: first);

% The bounds are stated here since the solver would otherwise search a load that has none as any integer.
predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight) =
  if length(load) = 0 then
    length(bin) = 0
  else
    forall(amount in load)(amount in 0..sum(weight)) /\ csp_bin_loads(bin, weight, load, min(index_set(load)))
  endif;
