% `first` is the value that names the first bin.
predicate csp_bin_packing(array[int] of var int: bins, array[int] of int: weights,
                          array[int] of int: capacities, int: first);

predicate fzn_bin_packing_capa(array[int] of int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(capacity) = 0 then
    length(bin) = 0
  else
    csp_bin_packing(bin, weight, capacity, min(index_set(capacity)))
  endif;
