//! The size flags that `connect` and `connect-logic` share.

use connect3::{Rules, RulesError};

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Size {
    /// Columns [default: 5]
    #[arg(long, global = true)]
    pub width: Option<u32>,
    /// Rows [default: 4]
    #[arg(long, global = true)]
    pub height: Option<u32>,
    /// Discs in a winning line
    #[arg(long, global = true, default_value_t = Rules::default().connect())]
    pub connect: u32,
}

impl Size {
    pub fn rules(self) -> Result<Rules, RulesError> {
        let default = Rules::default();
        Rules::new(self.width.unwrap_or(default.width()), self.height.unwrap_or(default.height()), self.connect)
    }
}
