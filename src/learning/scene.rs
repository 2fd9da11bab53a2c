//! What an observation shows of a Carcassonne map, kept up to date from step to step.
//!
//! It is small, and the same for every viewer and window. Writing it never reads the map.

use super::planes::{FIGURE, OPEN, OWNERS, PLACES, POINTS, Planes};
use super::window::{ShortSquare, Window};
use super::{Viewer, Written, byte};
use crate::bits::ones;
use crate::carcassonne::map::grid::{CellId, Laid, TileId};
use crate::carcassonne::map::pieces::Piece;
use crate::carcassonne::map::regions::{PartId, RegionId, Tally};
use crate::carcassonne::{MAX_PLAYERS, Map, PlayerId, RegionKind};

/// A place's planes, and then zeros up to a length that is copied in one instruction.
type PlacePlanes = [u8; 16];

/// The index in [`Scene::regions`] for a place that has no region.
const NO_REGION: u32 = 0;

fn index_of(region: RegionId) -> usize {
    region as usize + 1
}

#[derive(Clone, Copy, Debug)]
struct ShownTile {
    square: ShortSquare,
    /// Its number in [`Planes`].
    face: u32,
    /// For each place, an index in [`Scene::regions`].
    regions: [u32; PLACES.len()],
}

#[derive(Clone, Copy, Debug)]
struct ShownFigure {
    piece: Piece,
    square: ShortSquare,
    /// A bit for each place that shows its part.
    places: u16,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    tiles: Vec<ShownTile>,
    /// Without the owners, whose planes depend on the viewer.
    regions: Vec<PlacePlanes>,
    owners: Vec<(RegionId, PlayerId)>,
    figures: Vec<ShownFigure>,
}

fn place_planes(tally: &Tally, points: u64) -> PlacePlanes {
    let mut planes = PlacePlanes::default();
    planes[POINTS] = byte(points);
    planes[OPEN] = if tally.kind == RegionKind::Field { 0 } else { byte(tally.open) };
    planes
}

impl Scene {
    /// Forgets all that it showed before.
    pub fn read_map(&mut self, map: &Map, planes: &Planes) {
        self.tiles.clear();
        map.grid().tiles().for_each(|(cell, laid)| self.add_tile(map, planes, cell, laid));
        self.regions.clear();
        self.regions.push(PlacePlanes::default());
        let points = map.points_by_region().into_iter().zip(0..);
        let tally = |region| map.partition().tally(region);
        self.regions.extend(points.map(|(points, region)| place_planes(tally(region), points)));
        self.read_figures(map, planes);
    }

    /// Follows a map that has one more tile, on `cell`. `touched` are the regions that it joined.
    pub fn read_tile(&mut self, map: &Map, planes: &Planes, cell: CellId, touched: &[RegionId]) {
        let (partition, id) = (map.partition(), self.tiles.len() as TileId);
        // Only a merge or a completed city changes a field or an owner. Both are rare.
        let reaches_far = |tally: &Tally| {
            tally.parts == 0 || tally.kind == RegionKind::City && tally.is_complete()
        };
        let mut changed = touched.iter().chain(partition.regions_on(id));
        if changed.any(|&region| reaches_far(partition.tally(region))) {
            return self.read_map(map, planes);
        }
        self.add_tile(map, planes, cell, Laid { id, tile: partition.tile(id) });
        self.regions.resize(partition.numbers_used() + 1, PlacePlanes::default());
        let mut read = |region| {
            let tally = partition.tally(region);
            if tally.kind != RegionKind::Field {
                self.regions[index_of(region)] = place_planes(tally, map.points_of(tally));
            }
        };
        partition.regions_on(id).iter().copied().for_each(&mut read);
        map.grid().for_each_around(cell, |other| {
            partition.center_of(other).into_iter().for_each(&mut read);
        });
    }

    fn add_tile(&mut self, map: &Map, planes: &Planes, cell: CellId, Laid { id, tile }: Laid) {
        let (face, partition) = (planes.number_of(tile), map.partition());
        let index = |part: u8| index_of(partition.region_of(PartId::new(id, part.into()))) as u32;
        let regions = planes.face(face).parts.map(|part| part.map_or(NO_REGION, index));
        self.tiles.push(ShownTile { square: map.grid().square(cell).into(), face, regions });
    }

    pub fn figure_count(&self) -> usize {
        self.figures.len()
    }

    /// Follows a map whose figures have changed.
    pub fn read_figures(&mut self, map: &Map, planes: &Planes) {
        self.owners.clear();
        map.for_each_owner(|region, owner| self.owners.push((region, owner)));
        self.figures.clear();
        self.figures.extend(map.pieces().iter().map(|piece| {
            let ShownTile { square, face, .. } = self.tiles[piece.part.tile() as usize];
            let is_here = planes.face(face).parts.map(|part| part == Some(piece.part.part() as u8));
            let places = is_here.into_iter().rfold(0, |bits, bit| bits << 1 | u16::from(bit));
            ShownFigure { piece, square, places }
        }));
    }

    /// Writes the squares that have a tile into zeros. With `is_placed`, the last tile awaits its
    /// figure.
    pub fn write(
        &self,
        planes: &Planes,
        (window, viewer): (Window, Viewer),
        is_placed: bool,
        out: &mut [u8],
        written: &mut Written,
    ) {
        let mut regions = self.regions.clone();
        for &(region, owner) in &self.owners {
            regions[index_of(region)][OWNERS + viewer.relative(owner as usize)] = 1;
        }
        // With a width that is known, a place is copied in a few instructions.
        let write_tiles = match planes.of_a_place() {
            5 => Self::write_tiles::<5>,
            6 => Self::write_tiles::<6>,
            7 => Self::write_tiles::<7>,
            8 => Self::write_tiles::<8>,
            _ => Self::write_tiles::<{ OWNERS + MAX_PLAYERS }>,
        };
        write_tiles(self, planes, window, &regions, out, written);
        let (count, of_a_face) = (planes.count(), planes.of_a_face());
        let (first_figure, of_a_place) = (planes.first_of_places() + FIGURE, planes.of_a_place());
        if let Some(last) = self.tiles.last().filter(|_| is_placed) {
            out[window.index(last.square) * count + of_a_face] = 1;
        }
        for &ShownFigure { piece, square, places } in &self.figures {
            let square = &mut out[window.index(square) * count..];
            square[of_a_face + 1 + viewer.relative(piece.player as usize)] += 1;
            for place in ones(places) {
                square[first_figure + place * of_a_place] = piece.figure as u8 + 1;
            }
        }
    }

    /// Each tile's face, and the regions at its places, which have `WIDTH` planes. Each copy also
    /// writes some zeros over the planes that come next.
    fn write_tiles<const WIDTH: usize>(
        &self,
        planes: &Planes,
        window: Window,
        regions: &[PlacePlanes],
        out: &mut [u8],
        written: &mut Written,
    ) {
        let (count, first_of_places) = (planes.count(), planes.first_of_places());
        written.reserve(self.tiles.len() + 1);
        for tile in &self.tiles {
            let start = window.index(tile.square) * count;
            written.push(start..start + count);
            let square = &mut out[start..][..count];
            let features = &planes.face(tile.face).features;
            square[..features.len()].copy_from_slice(features);
            let places = &mut square[first_of_places..][..PLACES.len() * WIDTH];
            for (place, &region) in tile.regions.iter().enumerate() {
                let (rest, own) = (&mut places[place * WIDTH..], &regions[region as usize]);
                let length = rest.len().min(own.len());
                rest[..length].copy_from_slice(&own[..length]);
            }
        }
    }
}
