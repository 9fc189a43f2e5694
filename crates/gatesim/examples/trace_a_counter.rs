//! Takes a counter from power-up through a reset, and prints the run as a VCD waveform.

use gatesim::{Simulator, Waveform, parts};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let counter = parts::counter(3)?;
    let mut simulator = Simulator::new(&counter);
    let mut waveform = Waveform::new(&counter);

    // The count shows as `xxx` until the reset has been clocked in.
    simulator.forget_state();
    simulator.set("enable", 1)?;
    for cycle in 0..12 {
        simulator.set("reset", u128::from(cycle == 1))?;
        waveform.record(simulator.values())?;
        simulator.tick();
    }
    print!("{}", waveform.to_vcd());
    Ok(())
}
