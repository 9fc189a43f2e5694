//! The three numbers of a multiplier.

/// The bits of the operands and of the product, least significant first.
pub(crate) struct Numbers<T> {
    pub a: Vec<T>,
    pub b: Vec<T>,
    pub product: Vec<T>,
}

/// Which end of a number comes first among a circuit's ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BitOrder {
    LsbFirst,
    MsbFirst,
}

impl<T> Numbers<T> {
    /// From the operands and the product, each in port order.
    pub(crate) fn from_ports(mut numbers: [Vec<T>; 3], order: BitOrder) -> Self {
        if order == BitOrder::MsbFirst {
            numbers.iter_mut().for_each(|bits| bits.reverse());
        }
        let [a, b, product] = numbers;
        Self { a, b, product }
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(&T) -> U) -> Numbers<U> {
        let [a, b, product] =
            [&self.a, &self.b, &self.product].map(|bits| bits.iter().map(&convert).collect::<Vec<U>>());
        Numbers { a, b, product }
    }
}
