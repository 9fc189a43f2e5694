//! A lazy list of solutions, whichever engine makes it.

use crate::engine::limits::Stop;
use crate::model::expr::Expr;
use std::fmt::Debug;

pub(crate) trait Enumeration: Debug + Send + Sync {
    /// The next solution. `Ok(None)` is a proof that there are no more.
    fn advance(&mut self) -> Stop<Option<Expr>>;
}

impl Enumeration for std::vec::IntoIter<Expr> {
    fn advance(&mut self) -> Stop<Option<Expr>> {
        Ok(self.next())
    }
}
