//! Carcassonne as numbers. A turn is two actions: a placement in the window, and then a figure.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::planes::Planes;
use super::{Encoding, Error, Layout, Viewer, byte};
use crate::Random;
use crate::bits::ones;
use crate::carcassonne::{
    Action, ByAddress, Figure, FigureMove, Game, Map, Mark, Position, Rotation, Rules, Setup,
    Square,
};

/// The twelve thirds of the sides, the centre, and an inner field.
const SPOTS: usize = 14;
/// Pass, recall the abbot, and each figure on each spot.
const FIGURE_ACTIONS: usize = 2 + Figure::ALL.len() * SPOTS;

#[derive(Clone, Debug)]
pub struct Carcassonne {
    setup: Setup,
    /// Squares along a side of the window.
    window: usize,
    layout: Layout,
    planes: Planes,
    /// The number of each kind of tile in the box.
    kinds: HashMap<ByAddress, usize, FixedState>,
}

/// The squares that an observation shows, in rows from the north.
#[derive(Clone, Copy)]
struct Window {
    north_west: Square,
    side: usize,
}

impl Window {
    /// Centred on the map, with `margin` squares free on each side.
    fn around(map: &Map, side: usize, margin: u64) -> Result<Self, Error> {
        let (mut west, mut east, mut south, mut north) = (i64::MAX, i64::MIN, i64::MAX, i64::MIN);
        for (Square { x, y }, _) in map.tiles() {
            (west, east, south, north) = (west.min(x), east.max(x), south.min(y), north.max(y));
        }
        let (width, height) = (east.abs_diff(west) + 1, north.abs_diff(south) + 1);
        let needed = width.max(height) + 2 * margin;
        if needed > side as u64 {
            return Err(Error::Outgrown { window: side, needed });
        }
        let free = |used: u64| (side as i64 - used as i64) / 2;
        Ok(Self { north_west: Square::new(west - free(width), north + free(height)), side })
    }

    #[inline]
    fn index(self, Square { x, y }: Square) -> usize {
        (self.north_west.y - y) as usize * self.side + (x - self.north_west.x) as usize
    }
}

fn figure_action(Action { tile, figure, .. }: Action) -> usize {
    match figure {
        FigureMove::Pass => 0,
        FigureMove::Recall => 1,
        FigureMove::Put(figure, part) => {
            let part = &tile.parts()[usize::from(part)];
            let within = if part.kind.is_central() { SPOTS - 2 } else { SPOTS - 1 };
            2 + figure as usize * SPOTS + ones(part.places).next().unwrap_or(within)
        }
    }
}

impl Carcassonne {
    pub const MAX_WINDOW: usize = 255;

    /// By default the window holds nearly every random game of the box, and grows with its root.
    pub fn new(setup: Setup, window: Option<usize>) -> Self {
        let (seats, rules) = (setup.player_count(), setup.rules());
        let tiles: usize = rules.tiles().counts().map(|(_, count)| count).sum();
        let usual = ((tiles * 17 / 2).isqrt() + 1) | 1;
        let window = window.unwrap_or(usual.clamp(25, Self::MAX_WINDOW));
        let kinds: HashMap<_, _, _> =
            rules.tiles().counts().map(|(kind, _)| ByAddress(kind)).zip(0..).collect();
        let planes = Planes::new(rules, seats);
        let layout = Layout::new(vec![
            ("map", vec![window, window, planes.count()]),
            ("tile", vec![4, planes.of_a_face()]),
            ("tile_kind", vec![kinds.len()]),
            ("tiles_left", vec![kinds.len()]),
            ("scores", vec![seats, 2]),
            ("supplies", vec![seats, Figure::ALL.len()]),
            ("goods", vec![seats, Mark::GOODS.len()]),
            ("to_move", vec![seats]),
            ("second_turn", vec![1]),
            ("figure_step", vec![1]),
        ]);
        Self { setup, window, layout, planes, kinds }
    }

    pub fn rules(&self) -> &Rules {
        self.setup.rules()
    }

    /// The same in both steps of a turn. It has room for the next tile, if there is one.
    fn window(&self, position: &Position) -> Result<Window, Error> {
        Window::around(position.map(), self.window, (!position.is_over()).into())
    }

    fn placements(&self) -> usize {
        4 * self.window * self.window
    }
}

impl Encoding for Carcassonne {
    type Position = Position;
    type Move = Action;
    type Game = Game;

    fn seats(&self) -> usize {
        self.setup.player_count()
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn action_count(&self) -> usize {
        self.placements() + FIGURE_ACTIONS
    }

    fn planes(&self) -> Vec<String> {
        self.planes.names()
    }

    fn deal(&self, random: &mut Random) -> Position {
        self.setup.deal(self.setup.shuffled_deck(random))
    }

    fn replay(&self, random: &mut Random, moves: &[Action]) -> Game {
        let mut game = Game::shuffled(self.setup.clone(), random);
        moves.iter().for_each(|&action| game.play_unchecked(action));
        game
    }

    fn play(position: &mut Position, chosen: Action) {
        position.play_unchecked(chosen);
    }

    fn to_move(position: &Position) -> Option<usize> {
        position.to_move()
    }

    fn winners(position: &Position) -> Vec<usize> {
        position.winners()
    }

    fn first_step(whole: Action) -> Option<Action> {
        Some(Action { figure: FigureMove::Pass, ..whole })
    }

    fn list_legal(
        &self,
        position: &Position,
        placed: Option<Action>,
        legal: &mut Vec<(usize, Action)>,
    ) -> Result<(), Error> {
        if let Some(Action { cell, tile, .. }) = placed {
            let mut add = |action| legal.push((self.placements() + figure_action(action), action));
            position.for_each_action_at(cell, tile, &mut add);
        } else if let Some(tile) = position.current_tile() {
            let (map, window) = (position.map(), self.window(position)?);
            legal.extend(map.places_for(tile).map(|(cell, tile)| {
                let action = 4 * window.index(map.grid().square(cell))
                    + usize::from(tile.rotation().turns());
                (action, Action { cell, tile, figure: FigureMove::Pass })
            }));
        }
        Ok(())
    }

    fn observe(
        &self,
        position: &Position,
        placed: Option<Action>,
        seat: usize,
        row: &mut [u8],
    ) -> Result<(), Error> {
        let [
            map,
            tile,
            tile_kind,
            tiles_left,
            scores,
            supplies,
            goods,
            to_move,
            second_turn,
            figure_step,
        ] = self.layout.split(row);
        let (window, viewer) = (self.window(position)?, Viewer { seat, seats: self.seats() });
        let with_tile = placed.map(|placed| {
            let mut map = position.map().clone();
            map.lay(placed.cell, placed.tile);
            map
        });
        let shown = with_tile.as_ref().unwrap_or(position.map());
        let fresh = placed.map(|placed| placed.cell);
        self.planes.write_map(shown, fresh, viewer, |square| window.index(square), map);
        if let Some(kind) = position.current_tile() {
            let faces = Rotation::ALL.map(|rotation| kind.rotated(rotation));
            for (face, out) in faces.into_iter().zip(tile.chunks_mut(self.planes.of_a_face())) {
                self.planes.write_face(face, out);
            }
            tile_kind[self.kinds[&ByAddress(kind)]] = 1;
        }
        for &kind in position.unseen() {
            let count = &mut tiles_left[self.kinds[&ByAddress(kind)]];
            *count = count.saturating_add(1);
        }
        for player in 0..self.seats() {
            let (place, score) = (viewer.relative(player), position.scores()[player]);
            scores[2 * place..][..2].copy_from_slice(&[byte(score / 100), byte(score % 100)]);
            let supply = &mut supplies[place * Figure::ALL.len()..];
            supply[Figure::Meeple as usize] = position.meeples_left()[player];
            position.figures_left(player).for_each(|figure| supply[figure as usize] = 1);
            let own = position.goods()[player].map(byte);
            goods[place * own.len()..][..own.len()].copy_from_slice(&own);
        }
        if let Some(mover) = position.to_move() {
            to_move[viewer.relative(mover)] = 1;
        }
        (second_turn[0], figure_step[0]) =
            (position.is_second_turn().into(), placed.is_some().into());
        Ok(())
    }
}
