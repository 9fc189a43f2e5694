//! Collections that grow in small steps, so that growing neither delays a stop nor passes a memory limit.

pub(crate) mod chunks;
pub(crate) mod shards;
