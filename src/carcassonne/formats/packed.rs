//! A map's tiles as the bytes that pickles hold.
//!
//! A tile is its x and y in eight little-endian bytes each, its kind, and a byte for its rotation.
//! In version 1 the kind is a letter of the base game. In version 2 it is a two-byte index into a
//! list of definitions.

use std::collections::HashMap;

use crate::carcassonne::{Error, Rotation, Square, Tile};

const SQUARE_BYTES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedTiles {
    pub bytes: Vec<u8>,
    /// `None` in version 1.
    pub definitions: Option<Vec<String>>,
}

impl PackedTiles {
    /// `None` unless all are tiles of the base game.
    pub fn as_letters(tiles: &[(Square, Tile)]) -> Option<Self> {
        let is_base = |&(_, tile): &(Square, Tile)| tile.id().len() == 1 && tile.is_built_in();
        let letter = |kind: Tile| [kind.id().as_bytes()[0]];
        tiles.iter().all(is_base).then(|| Self { bytes: pack(tiles, letter), definitions: None })
    }

    pub fn with_definitions(tiles: &[(Square, Tile)]) -> Self {
        let (mut indexes, mut definitions) = (HashMap::new(), Vec::new());
        let bytes = pack(tiles, |kind| {
            *indexes.entry(kind).or_insert_with(|| {
                definitions.push(kind.definition());
                ((definitions.len() - 1) as u16).to_le_bytes()
            })
        });
        Self { bytes, definitions: Some(definitions) }
    }

    /// # Errors
    /// If the bytes or the definitions are damaged.
    pub fn unpack(&self) -> Result<Vec<(Square, Tile)>, Error> {
        let Some(definitions) = &self.definitions else {
            let named =
                |[letter]: [u8; 1]| Tile::from_name(char::from(letter).encode_utf8(&mut [0; 4]));
            return unpack(&self.bytes, named);
        };
        let kinds: Result<Vec<_>, _> = definitions.iter().map(|line| Tile::define(line)).collect();
        let kinds = kinds.map_err(|_| Error::DamagedSnapshot("a tile's definition is wrong"))?;
        unpack(&self.bytes, |index| {
            let kind = kinds.get(usize::from(u16::from_le_bytes(index))).copied();
            kind.ok_or(Error::DamagedSnapshot("a tile has no definition"))
        })
    }
}

fn pack<const KIND: usize>(
    tiles: &[(Square, Tile)],
    mut spell: impl FnMut(Tile) -> [u8; KIND],
) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(tiles.len() * (SQUARE_BYTES + KIND + 1));
    for &(Square { x, y }, tile) in tiles {
        bytes.extend([x.to_le_bytes(), y.to_le_bytes()].as_flattened());
        bytes.extend(spell(tile.upright()));
        bytes.push(tile.rotation().turns());
    }
    bytes
}

fn unpack<const KIND: usize>(
    bytes: &[u8],
    kind: impl Fn([u8; KIND]) -> Result<Tile, Error>,
) -> Result<Vec<(Square, Tile)>, Error> {
    let records = bytes.chunks_exact(SQUARE_BYTES + KIND + 1);
    if !records.remainder().is_empty() {
        return Err(Error::DamagedSnapshot("its tiles are cut off"));
    }
    let read = |record: &[u8]| {
        let number =
            |start: usize| i64::from_le_bytes(std::array::from_fn(|at| record[start + at]));
        let kind = kind(std::array::from_fn(|at| record[SQUARE_BYTES + at]))?;
        let rotation = Rotation::new(record[SQUARE_BYTES + KIND].into())?;
        Ok((Square::new(number(0), number(8)), kind.rotated(rotation)))
    };
    records.map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_base_games_tiles_are_packed_as_letters() {
        let base = (Square::new(-1, 1 << 62), Tile::from_name("D3").unwrap());
        let own = (Square::ORIGIN, Tile::define("D 1 garden").unwrap());
        assert_eq!(PackedTiles::as_letters(&[base]).unwrap().unpack(), Ok(vec![base]));
        assert_eq!(PackedTiles::as_letters(&[base, own]), None);
        assert_eq!(PackedTiles::with_definitions(&[base, own]).unpack(), Ok(vec![base, own]));
    }
}
