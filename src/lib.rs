//! The rules of Carcassonne and Tsuro. The `python` feature adds the extension module.
//!
//! ```
//! use tilerules::carcassonne::{Figure, Map, Rotation, Rules, Scores, Side, Spot, Square, Tile};
//!
//! let mut map = Map::new(Rules::default());
//! map.add(Tile::from_name("E")?.rotated(Rotation::new(2)?), Square::new(0, 1))?;
//! map.place_meeple(0, Spot::middle(Side::South), Figure::Meeple)?;
//! assert_eq!(map.score_completed(), Scores::from([(0, 4)]));
//! # Ok::<(), tilerules::carcassonne::Error>(())
//! ```

mod advantage;
#[cfg(feature = "python")]
mod bindings;
mod bits;
pub mod carcassonne;
mod error;
mod key;
pub mod learning;
mod parallel;
mod random;
pub mod render;
mod result;
mod saved;
pub mod search;
mod text;
pub mod tsuro;
mod words;

pub use error::{FormatError, MAX_TEXT_BYTES, Refusal, check_size, decode};
pub use parallel::fill_rows;
pub use random::Random;
pub use result::shares;
pub use saved::format_of;
