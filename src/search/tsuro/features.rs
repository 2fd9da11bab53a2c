//! A position as the networks see it: a row for the player who has just moved, and one for each
//! rival. It tells of room to move in, of ways out of the next square, and of who can reach whom.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::inputs::{Ahead, Crowd, Freedom, Hand, Rivalry, Stage, Stakes};
use super::network::Row;
use crate::bits::ones;
use crate::search::inputs::flag;
use crate::tsuro::{Board, COLORS, Port, Position, Square, Table, Tile};

/// A bit for each of some squares.
type Squares = u64;

fn bit(square: Square) -> Squares {
    1 << square.index()
}

fn grown(squares: Squares) -> Squares {
    squares | squares << 1 | squares >> 1 | squares << 8 | squares >> 8
}

/// The empty squares that are joined to some of these.
fn room(mut squares: Squares, empty: Squares) -> Squares {
    loop {
        match grown(squares) & empty {
            same if same == squares => return squares,
            more => squares = more,
        }
    }
}

fn size(squares: Squares) -> f32 {
    squares.count_ones() as f32
}

/// A bit for each of some faces: four for each kind of tile, as it turns.
type Faces = [u64; 4];

/// By two ports, the faces that join them.
static JOINING: LazyLock<[[Faces; 8]; 8]> = LazyLock::new(|| {
    let mut joining = [[[0; 4]; 8]; 8];
    for (tile, turns) in
        Tile::ALL.into_iter().flat_map(|tile| (0..4).map(move |turns| (tile, turns)))
    {
        for port in Port::all() {
            let exit = tile.rotated(turns as i64).exit(port);
            joining[port.index()][exit.index()][turns] |= 1 << tile.kind();
        }
    }
    joining
});

/// The chance that a hand of so many of the unseen tiles has one of these kinds.
fn chance_of(kinds: u64, unseen: u64, hand: usize) -> f32 {
    let (all, others) = (size(unseen), size(unseen & !kinds));
    let miss = |drawn: usize| (others - drawn as f32).max(0.0) / (all - drawn as f32).max(1.0);
    1.0 - (0..hand).map(miss).product::<f32>()
}

fn kinds_of(faces: Faces) -> u64 {
    faces.into_iter().fold(0, |kinds, turned| kinds | turned)
}

/// Where a pawn can go from the square that it faces.
pub(super) struct Reach {
    at: Position,
    /// By port: the empty square, other than its own, that the path from there leads to.
    landings: [Squares; 8],
    all: Squares,
    /// The empty squares that it could still get to.
    pub room: Squares,
    pub ways_out: f32,
    /// The faces that take it straight to one of those ways out.
    safe: Faces,
}

impl Reach {
    pub fn new(board: &Board<u8>, at: Position, empty: Squares) -> Self {
        let (mut landings, elsewhere) = ([0; 8], empty & !bit(at.square));
        for port in Port::all().filter(|&port| port != at.port) {
            landings[port.index()] =
                board.beyond(Position { port, ..at }).map_or(0, |end| bit(end.square) & elsewhere);
        }
        let all = landings.iter().fold(0, |all, landing| all | landing);
        let ways_out = landings.iter().filter(|&&landing| landing != 0).count() as f32;
        let exits =
            landings.iter().zip(&JOINING[at.port.index()]).filter(|(landing, _)| **landing != 0);
        let safe = exits.fold([0; 4], |all: Faces, (_, faces)| {
            std::array::from_fn(|turns| all[turns] | faces[turns])
        });
        Self { at, landings, all, room: room(all, elsewhere), ways_out, safe }
    }

    fn freedom(&self) -> Freedom {
        let room = size(self.room);
        Freedom {
            ways_out: self.ways_out / 7.0,
            ways_of_three: self.ways_out.min(3.0) / 3.0,
            landings: size(self.all) / 4.0,
            room: room / 30.0,
            room_of_six: room.min(6.0) / 6.0,
        }
    }
}

/// Where the tiles that the player knows of would take the pawn.
fn landings_with(hand: &[Tile], own: &Reach) -> (Squares, f32) {
    let (mut all, mut safe_tiles) = (0, 0.0);
    for tile in hand {
        let ends = tile
            .rotations()
            .iter()
            .fold(0, |ends, face| ends | own.landings[face.exit(own.at.port).index()]);
        (all, safe_tiles) = (all | ends, safe_tiles + flag(ends != 0));
    }
    (all, safe_tiles)
}

/// At the best square that a known tile leads to: how many of its rotations keep the other known
/// tile safe, as 0 to 2, and the most ways out.
fn onward(board: &Board<u8>, own: &Reach, known: &[Tile], empty: Squares) -> (f32, f32) {
    let (mut lines, mut most, mut done) = (0_u32, 0, [None; 8]);
    for (index, tile) in known.iter().enumerate() {
        let exits = tile
            .rotations()
            .iter()
            .fold(0_u8, |all, face| all | 1 << face.exit(own.at.port).index());
        for port in Port::all()
            .filter(|port| exits >> port.index() & 1 == 1 && own.landings[port.index()] != 0)
        {
            let Some(next) = board.beyond(Position { port, ..own.at }) else { continue };
            let ways: u8 = *done[port.index()].get_or_insert_with(|| {
                let leads_on = |port: &Port| {
                    board.beyond(Position { port: *port, ..next }).is_some_and(|end| {
                        bit(end.square) & empty & !bit(next.square) & !bit(own.at.square) != 0
                    })
                };
                Port::all()
                    .filter(|&port| port != next.port)
                    .filter(leads_on)
                    .fold(0, |all, port| all | 1 << port.index())
            });
            most = most.max(ways.count_ones());
            let mut faces = known
                .iter()
                .enumerate()
                .filter(|other| other.0 != index)
                .flat_map(|other| other.1.rotations());
            lines += u32::from(faces.any(|face| ways >> face.exit(next.port).index() & 1 == 1));
        }
    }
    (lines.min(2) as f32, most as f32)
}

/// The squares that the first can get to sooner, less those that the second can. The second moves
/// first.
fn territory(own: &Reach, rival: &Reach, empty: Squares) -> f32 {
    let mut free = empty & !bit(own.at.square) & !bit(rival.at.square);
    let (mut fronts, mut lead) = ([rival.all, own.all], 0.0);
    while (fronts[0] | fronts[1]) & free != 0 {
        for (front, sign) in fronts.iter_mut().zip([-1.0, 1.0]) {
            lead += sign * size(*front & free);
            (*front, free) = (grown(*front & free), free & !*front);
        }
    }
    lead
}

/// The last player is the one who has just moved, and knows the first `kept` tiles of their hand.
pub(super) fn describe(table: &Table<u8>, kept: usize, mut emit: impl FnMut(f32, &Row)) {
    let (board, empty) = (&table.board, table.board.empty_squares());
    let pawns = table.players.iter().filter_map(|player| board.pawn(&player.color));
    let reaches: ArrayVec<Reach, { COLORS.len() }> =
        pawns.map(|at| Reach::new(board, at, empty)).collect();
    let Some(((own, rivals), player)) = reaches.split_last().zip(table.players.last()) else {
        return;
    };
    let known = &player.hand[..kept];
    let unseen =
        known.iter().fold(board.kinds_not_laid(), |kinds, tile| kinds & !(1 << tile.kind()));
    let draws_safe = chance_of(kinds_of(own.safe), unseen, player.hand.len() - kept);
    let (ends, safe_tiles) = landings_with(known, own);
    let elsewhere = empty & !bit(own.at.square);
    let best_room =
        ones(ends).map(|square| room(1 << square, elsewhere).count_ones()).max().unwrap_or(0)
            as f32;
    let most_neighbours =
        ones(ends).map(|square| (grown(1 << square) & elsewhere).count_ones()).max().unwrap_or(0)
            as f32;
    let faces = known.iter().map(|tile| tile.rotations().len()).sum::<usize>() as f32;
    let hand = Hand {
        safe_tiles: safe_tiles / 2.0,
        has_no_safe_tile: flag(ends == 0),
        best_room: best_room / 30.0,
        best_room_of_six: best_room.min(6.0) / 6.0,
        most_neighbours: most_neighbours / 5.0,
        faces: faces / 8.0,
        landings: size(ends) / 4.0,
        chance_of_safe_tile: if ends == 0 { draws_safe } else { 1.0 },
    };
    let stage = Stage {
        squares_left: size(empty) / 36.0,
        squares_of_ten: size(empty).min(10.0) / 10.0,
        even_share: 2.0 / reaches.len() as f32,
        has_drawn: flag(player.hand.len() > kept),
    };
    let shares_square = rivals.iter().any(|rival| rival.at.square == own.at.square);
    let threats = rivals.iter().filter(|rival| rival.all & bit(own.at.square) != 0).count() as f32;
    let crowding = rivals.iter().filter(|rival| rival.room & own.room != 0).count() as f32;
    let crowd = Crowd {
        shares_square: flag(shares_square),
        threats,
        crowding: crowding / rivals.len() as f32,
        empty_neighbours: size(grown(bit(own.at.square)) & elsewhere) / 4.0,
    };
    let (onward, ways_on) = onward(board, own, known, empty);
    let ahead = Ahead {
        safe_lines: onward / 2.0,
        ways_on: ways_on / 7.0,
        ways_on_of_three: ways_on.min(3.0) / 3.0,
        squares_left_are_odd: flag(empty.count_ones() % 2 == 1),
    };
    let freedom = own.freedom().values();
    emit(
        1.0,
        &Row::new(
            0,
            &[&stage.values(), &freedom, &hand.values(), &crowd.values(), &ahead.values()],
        ),
    );
    let stakes = Stakes {
        squares_left: stage.squares_left,
        squares_of_ten: stage.squares_of_ten,
        even_share: stage.even_share,
        safe_tiles: hand.safe_tiles,
        has_no_safe_tile: hand.has_no_safe_tile,
        best_room: hand.best_room,
        best_room_of_six: hand.best_room_of_six,
        ways_on: ahead.ways_on,
        squares_left_are_odd: ahead.squares_left_are_odd,
    };
    for (rival, holder) in rivals.iter().zip(&table.players) {
        let (here, there) = (own.at.square, rival.at.square);
        let apart = here.x().abs_diff(there.x()) + here.y().abs_diff(there.y());
        let deadly = std::array::from_fn(|turns| rival.safe[turns] & !own.safe[turns]);
        let strikes =
            if apart == 0 { chance_of(kinds_of(deadly), unseen, holder.hand.len()) } else { 0.0 };
        let rivalry = Rivalry {
            chance_of_strike: strikes,
            chance_of_safe_tile: chance_of(kinds_of(rival.safe), unseen, holder.hand.len()),
            common_landings: size(own.all & rival.all).min(2.0) / 2.0,
            shares_square: flag(apart == 0),
            distance: f32::from(apart) / 10.0,
            distance_is_odd: f32::from(apart % 2),
            rival_can_arrive: flag(rival.all & bit(here) != 0),
            player_can_arrive: flag(ends & bit(there) != 0),
            contested_landings: size(ends & rival.all).min(2.0) / 2.0,
            has_no_landing_alone: flag(ends & !rival.all & !bit(there) == 0),
            are_separated: flag(own.room & rival.room == 0),
            territory: territory(own, rival, empty) / 15.0,
            rival_tiles: holder.hand.len() as f32 / 3.0,
        };
        let row = Row::new(
            1,
            &[&stakes.values(), &freedom, &rival.freedom().values(), &rivalry.values()],
        );
        emit(stage.even_share * stage.even_share, &row);
    }
}
