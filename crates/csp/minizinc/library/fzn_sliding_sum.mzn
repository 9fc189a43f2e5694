% A sum for each window gives learning reasons about the items themselves, where running totals give reasons about
% totals that no other constraint mentions. Long windows use the totals all the same, to keep the model linear in size.
predicate fzn_sliding_sum(int: low, int: up, int: window_size, array[int] of var int: xs) =
  let {
    int: longest_summed = 64;
    array[int] of var int: items = array1d(xs);
    set of int: Ends = window_size..length(items);
  } in
    if window_size <= longest_summed then
      forall(end in Ends)(
        sum(at in end - window_size + 1..end)(items[at]) >= low /\
        sum(at in end - window_size + 1..end)(items[at]) <= up
      )
    else
      let {
        array[0..length(items)] of var int: totals;
      } in
        totals[0] = 0 /\
        forall(at in index_set(items))(totals[at] = totals[at - 1] + items[at]) /\
        forall(end in Ends)(
          totals[end] - totals[end - window_size] >= low /\ totals[end] - totals[end - window_size] <= up
        )
    endif;
