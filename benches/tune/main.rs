//! Trains the bots' networks by self-play, from nothing, and writes their weights after each round.
//! Rebuild to play with them.
//!
//! Usage: cargo bench --bench tune -- carcassonne|tsuro ROUNDS FILE

mod adam;
mod carcassonne;
mod lessons;
mod slopes;
mod tsuro;

/// Measurements use seeds below this, so training has not seen their games.
const FIRST_SEED: u64 = 1 << 40;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [game, rounds, path] = words.as_slice()
        && let Ok(rounds) = rounds.parse()
    {
        let save = |text| std::fs::write(path, text).expect("the weights can be written");
        match game.as_str() {
            "carcassonne" => return carcassonne::train(rounds, save),
            "tsuro" => return tsuro::train(rounds, save),
            _ => {}
        }
    }
    eprintln!("usage: cargo bench --bench tune -- carcassonne|tsuro ROUNDS FILE");
    std::process::exit(2);
}
