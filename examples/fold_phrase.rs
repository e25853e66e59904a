//! Folds a phrase, prints its grid and saves it as `grid.png`.
//!
//! `cargo run --release --example fold_phrase -- To be or not to be`

use uncross::{Phrase, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let walk = Solver::new().fold(&Phrase::new(&words.join(" "))?)?;
    println!("{}", walk.rows().join("\n"));
    println!("area {}, lower bound {}", walk.area(), walk.lower_bound());
    std::fs::write("grid.png", walk.picture().width(800).png()?)?;
    Ok(())
}
