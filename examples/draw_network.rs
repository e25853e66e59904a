//! Draws a network file as SVG on standard output.
//!
//! `cargo run --release --example draw_network -- data/classics/petersen.csv > petersen.svg`

use uncross::{Network, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).ok_or("name a network file")?;
    let (network, warnings) = Network::read(&file)?;
    for warning in warnings {
        eprintln!("warning: {warning}");
    }
    let drawing = Solver::new().draw(&network)?;
    eprintln!("{} crossings, lower bound {}", drawing.crossings(), drawing.lower_bound());
    print!("{}", drawing.picture().title(&file).svg()?);
    Ok(())
}
