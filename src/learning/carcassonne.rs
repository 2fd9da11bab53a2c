//! Carcassonne as numbers. A turn is two actions: a placement in the window, and then a figure.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::planes::Planes;
use super::scene::Scene;
use super::window::{Bounds, Window};
use super::{Encoding, Error, Layout, Viewer, Written, byte};
use crate::Random;
use crate::bits::ones;
use crate::carcassonne::{
    Action, ByAddress, Figure, FigureMove, Game, Mark, Position, Rotation, Rules, Setup, Tile,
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

/// A position, with what its observations need. Each step brings that up to date.
pub struct Observed {
    position: Position,
    scene: Scene,
    /// Of the tiles that were there when the turn began.
    bounds: Bounds,
    /// How many of each kind are still to be drawn.
    unseen: Vec<u32>,
}

impl Observed {
    pub fn position(&self) -> &Position {
        &self.position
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
    pub const MAX_WINDOW: usize = Window::MAX_SIDE;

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

    /// The position must have this encoding's rules and number of players.
    pub fn observed(&self, position: Position) -> Observed {
        let bounds =
            position.map().tiles().map(|(square, _)| square).fold(Bounds::EMPTY, Bounds::with);
        let (mut scene, unseen) = (Scene::default(), self.count_kinds(position.unseen()));
        scene.read_map(position.map(), &self.planes);
        Observed { position, scene, bounds, unseen }
    }

    fn count_kinds(&self, tiles: &[Tile]) -> Vec<u32> {
        let mut counts = vec![0; self.kinds.len()];
        tiles.iter().for_each(|&kind| counts[self.kinds[&ByAddress(kind)]] += 1);
        counts
    }

    /// The same in both steps of a turn. It has room for the next tile, if there is one.
    fn window(&self, observed: &Observed) -> Result<Window, Error> {
        Window::around(observed.bounds, self.window, (!observed.position.is_over()).into())
    }

    fn placements(&self) -> usize {
        4 * self.window * self.window
    }
}

impl Encoding for Carcassonne {
    type Position = Observed;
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

    fn deal(&self, random: &mut Random) -> Observed {
        self.observed(self.setup.deal(self.setup.shuffled_deck(random)))
    }

    fn replay(&self, random: &mut Random, moves: &[Action]) -> Game {
        let mut game = Game::shuffled(self.setup.clone(), random);
        moves.iter().for_each(|&action| game.play_unchecked(action));
        game
    }

    fn play_first_step(&self, Observed { position, scene, .. }: &mut Observed, placed: Action) {
        let outlook = position.map().outlook(placed.cell, placed.tile);
        position.lay_tile(placed);
        scene.read_tile(position.map(), &self.planes, placed.cell, outlook.touched());
    }

    fn play(&self, Observed { position, scene, bounds, unseen }: &mut Observed, chosen: Action) {
        let (next, unseen_before) = (position.unseen().first().copied(), position.unseen().len());
        position.finish_turn(chosen);
        let map = position.map();
        *bounds = bounds.with(map.grid().square(chosen.cell));
        if chosen.figure != FigureMove::Pass || map.meeple_count() != scene.figure_count() {
            scene.read_figures(map, &self.planes);
        }
        match next.filter(|_| position.unseen().len() + 1 == unseen_before) {
            Some(only_drawn) => unseen[self.kinds[&ByAddress(only_drawn)]] -= 1,
            None => *unseen = self.count_kinds(position.unseen()),
        }
    }

    fn to_move(observed: &Observed) -> Option<usize> {
        observed.position.to_move()
    }

    fn winners(observed: &Observed) -> Vec<usize> {
        observed.position.winners()
    }

    fn first_step(whole: Action) -> Option<Action> {
        Some(Action { figure: FigureMove::Pass, ..whole })
    }

    fn list_legal(
        &self,
        observed: &Observed,
        placed: Option<Action>,
        legal: &mut Vec<(usize, Action)>,
    ) -> Result<(), Error> {
        let position = &observed.position;
        if let Some(Action { cell, tile, .. }) = placed {
            let mut add = |action| legal.push((self.placements() + figure_action(action), action));
            position.for_each_action_at(cell, tile, &mut add);
        } else if let Some(tile) = position.current_tile() {
            let (map, window) = (position.map(), self.window(observed)?);
            map.places_for(tile).for_each(|(cell, tile)| {
                let action = 4 * window.index(map.grid().square(cell))
                    + usize::from(tile.rotation().turns());
                legal.push((action, Action { cell, tile, figure: FigureMove::Pass }));
            });
        }
        Ok(())
    }

    fn observe(
        &self,
        observed: &Observed,
        placed: Option<Action>,
        seat: usize,
        row: &mut [u8],
        written: &mut Written,
    ) -> Result<(), Error> {
        let (position, length) = (&observed.position, row.len());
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
        let (window, viewer) = (self.window(observed)?, Viewer { seat, seats: self.seats() });
        observed.scene.write(&self.planes, (window, viewer), placed.is_some(), map, written);
        // The map is the first section, and the others are small.
        written.push(map.len()..length);
        if let Some(kind) = position.current_tile() {
            let faces = Rotation::ALL.map(|rotation| kind.rotated(rotation));
            for (face, out) in faces.into_iter().zip(tile.chunks_mut(self.planes.of_a_face())) {
                self.planes.write_face(face, out);
            }
            tile_kind[self.kinds[&ByAddress(kind)]] = 1;
        }
        tiles_left.iter_mut().zip(&observed.unseen).for_each(|(out, &count)| *out = byte(count));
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
