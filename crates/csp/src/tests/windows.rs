//! A window of a wide domain has the bits of its members.

use crate::model::domain::Domain;
use crate::model::store::trail::Store;
use proptest::prelude::*;
use search_support::Budget;
use search_support::meter::Meter;

proptest! {
    #![proptest_config(super::cases(300))]

    #[test]
    fn a_window_agrees_with_membership(
        gaps in prop::collection::vec(1..99i64, 0..4),
        holes in prop::collection::vec(0..100i64, 0..8),
        max in 100..200i64,
        from in -70..210i64,
    ) {
        let domain: Domain = (0..5000).filter(|value| !gaps.contains(value)).collect();
        let mut store = Store::new(Meter::new(&Budget::default()), 0);
        let var = store.add_variable(&domain).unwrap();
        holes.into_iter().for_each(|hole| store.remove(var, hole).unwrap());
        store.set_max(var, max).unwrap();
        let members = (0..64).filter(|bit| store.contains(var, from + bit));
        prop_assert_eq!(store.window(var, from), members.fold(0, |bits, bit| bits | 1u64 << bit));
    }
}
