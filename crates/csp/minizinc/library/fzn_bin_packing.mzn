include "fzn_bin_packing_capa.mzn";

predicate fzn_bin_packing(int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(bin) = 0 then
    true
  else
    csp_bin_packing(bin, weight, [capacity | name in lb_array(bin)..ub_array(bin)], lb_array(bin))
  endif;
