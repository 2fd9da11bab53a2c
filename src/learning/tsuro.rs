//! Tsuro as numbers. An action is four times a place in the hand, plus quarter turns.

use super::{Encoding, Error, Layout, Viewer, Written, byte};
use crate::Random;
use crate::bits::ones;
use crate::tsuro::{Board, Game, SeatedGame, Square, Tile};

const SIDE: usize = 6;
const PORTS: usize = 8;
const ACTIONS: usize = 12;
/// The pairs of ports that a path can join.
const PATHS: usize = PORTS * (PORTS - 1) / 2;
/// Whether a pawn stays in play, and then its x, y and port.
const LANDING: usize = 4;

#[derive(Clone, Debug)]
pub struct Tsuro {
    seats: usize,
    layout: Layout,
    /// For each face, a 1 for each path that it has.
    paths: Vec<[u8; PATHS]>,
}

fn pairs_of_ports() -> impl Iterator<Item = (usize, usize)> {
    (0..PORTS).flat_map(|a| (a + 1..PORTS).map(move |b| (a, b)))
}

/// The face of every action, also where a turn looks like an earlier one.
fn all_faces(hand: &[Tile]) -> impl Iterator<Item = Tile> {
    hand.iter().flat_map(|tile| tile.rotations().iter().copied().cycle().take(4))
}

/// Each distinct face of a hand, with its action.
fn faces(hand: &[Tile]) -> impl Iterator<Item = (usize, Tile)> {
    let turned = |(slot, tile): (usize, &Tile)| (4 * slot..).zip(tile.rotations().iter().copied());
    hand.iter().enumerate().flat_map(turned)
}

impl Tsuro {
    /// For 2 to 8 players.
    pub fn new(seats: usize) -> Self {
        let layout = Layout::new(vec![
            ("board", vec![SIDE, SIDE, 1 + PATHS + seats * PORTS]),
            ("hand", vec![ACTIONS, PATHS]),
            ("landings", vec![ACTIONS, seats, LANDING]),
            ("unseen", vec![Tile::ALL.len()]),
            ("pile_size", vec![1]),
            ("hand_sizes", vec![seats]),
            ("in_play", vec![seats]),
            ("dragon", vec![seats]),
            ("to_move", vec![seats]),
        ]);
        let mut paths = vec![[0; PATHS]; Tile::faces().count()];
        for face in Tile::faces() {
            for (flag, pair) in paths[face.index()].iter_mut().zip(pairs_of_ports()) {
                *flag = face.paths().any(|(a, b)| (a.index(), b.index()) == pair).into();
            }
        }
        Self { seats, layout, paths }
    }

    fn write_board(&self, board: &Board<u8>, viewer: Viewer, out: &mut [u8]) {
        let planes = out.len() / (SIDE * SIDE);
        let start = |at: Square| (usize::from(at.y()) * SIDE + usize::from(at.x())) * planes;
        for (square, tile) in board.tiles() {
            let cell = &mut out[start(square)..][..=PATHS];
            cell[0] = 1;
            cell[1..].copy_from_slice(&self.paths[tile.index()]);
        }
        for &(seat, at) in board.pawns().iter().filter(|(_, at)| board.tile(at.square).is_none()) {
            let plane = 1 + PATHS + viewer.relative(seat.into()) * PORTS + at.port.index();
            out[start(at.square) + plane] = 1;
        }
    }
}

/// Where each pawn would be, if `face` were laid on `square`.
fn write_landings(board: &Board<u8>, square: Square, face: Tile, viewer: Viewer, out: &mut [u8]) {
    let walked = board.for_each_survivor(square, face, |&seat, at| {
        let (x, y, port) = at.numbers();
        out[viewer.relative(seat.into()) * LANDING..][..LANDING].copy_from_slice(&[1, x, y, port]);
    });
    walked.expect("a game's pawns have a trail to the edge");
}

impl Encoding for Tsuro {
    type Position = SeatedGame;
    type Move = Tile;
    type Game = Game;

    fn seats(&self) -> usize {
        self.seats
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn action_count(&self) -> usize {
        ACTIONS
    }

    fn planes(&self) -> Vec<String> {
        let paths = pairs_of_ports().map(|(a, b)| format!("path_{a}_{b}"));
        let pawns = (0..self.seats * PORTS).map(|at| format!("pawn_{}_{}", at / PORTS, at % PORTS));
        ["tile".to_owned()].into_iter().chain(paths).chain(pawns).collect()
    }

    fn deal(&self, random: &mut Random) -> SeatedGame {
        SeatedGame::dealt(self.seats, random)
    }

    fn replay(&self, random: &mut Random, moves: &[Tile]) -> Game {
        let mut game = Game::dealt(self.seats, random);
        moves.iter().for_each(|&tile| game.play_unchecked(tile));
        game
    }

    fn play_first_step(&self, _: &mut SeatedGame, _: Tile) {
        unreachable!("a turn of Tsuro has one step");
    }

    fn play(&self, position: &mut SeatedGame, chosen: Tile) {
        position.play_unchecked(chosen);
    }

    fn to_move(position: &SeatedGame) -> Option<usize> {
        position.to_move()
    }

    fn winners(position: &SeatedGame) -> Vec<usize> {
        position.winning_seats().collect()
    }

    fn first_step(_: Tile) -> Option<Tile> {
        None
    }

    fn list_legal(
        &self,
        position: &SeatedGame,
        _: Option<Tile>,
        legal: &mut Vec<(usize, Tile)>,
    ) -> Result<(), Error> {
        if let Some(mover) = position.mover() {
            // Both go tile by tile, and then clockwise.
            let mut allowed = position.legal_faces().into_iter().peekable();
            legal.extend(faces(&mover.hand).filter(|(_, face)| allowed.next_if_eq(face).is_some()));
        }
        Ok(())
    }

    fn observe(
        &self,
        position: &SeatedGame,
        _: Option<Tile>,
        seat: usize,
        row: &mut [u8],
        written: &mut Written,
    ) -> Result<(), Error> {
        written.push(0..row.len());
        let [board, hand, landings, unseen, pile_size, hand_sizes, in_play, dragon, to_move] =
            self.layout.split(row);
        let (table, viewer) = (&position.table, Viewer { seat, seats: self.seats });
        self.write_board(&table.board, viewer, board);
        let mut unseen_kinds = table.board.kinds_not_laid();
        if let Some(own) = table.players.iter().find(|player| usize::from(player.color) == seat) {
            let faced = table.board.pawn(&own.color).map(|at| at.square);
            for (action, face) in all_faces(&own.hand).enumerate() {
                hand[action * PATHS..][..PATHS].copy_from_slice(&self.paths[face.index()]);
                let out = &mut landings[action * self.seats * LANDING..];
                faced
                    .into_iter()
                    .for_each(|at| write_landings(&table.board, at, face, viewer, out));
                unseen_kinds &= !(1 << face.kind());
            }
        }
        ones(unseen_kinds).for_each(|kind| unseen[kind] = 1);
        pile_size[0] = byte(table.pile.len());
        for player in &table.players {
            let place = viewer.relative(player.color.into());
            (hand_sizes[place], in_play[place]) = (byte(player.hand.len()), 1);
            dragon[place] = player.has_dragon.into();
        }
        if let Some(mover) = position.to_move() {
            to_move[viewer.relative(mover)] = 1;
        }
        Ok(())
    }
}
