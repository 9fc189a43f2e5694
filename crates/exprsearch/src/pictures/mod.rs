//! What is made to be looked at: the worksheet.

pub(crate) mod worksheet;
