//! A position as the networks see it: a row for the player who has just moved, and one for each
//! rival. It tells of room to move in, of ways out of the next square, and of who can reach whom.

use arrayvec::ArrayVec;

use crate::bits::ones;
use crate::search::Row;
use crate::search::network::flag;
use crate::tsuro::{Board, COLORS, Port, Position, Square, Table, Tile};

pub(super) const NETWORKS: usize = 2;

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

/// Where a pawn can go from the square that it faces.
struct Reach {
    at: Position,
    /// By port: the empty square, other than its own, that the path from there leads to.
    landings: [Squares; 8],
    all: Squares,
    /// The empty squares that it could still get to.
    room: Squares,
    ways_out: f32,
}

impl Reach {
    fn new(board: &Board<u8>, at: Position, empty: Squares) -> Self {
        let (mut landings, elsewhere) = ([0; 8], empty & !bit(at.square));
        for port in Port::all().filter(|&port| port != at.port) {
            landings[port.index()] =
                board.beyond(Position { port, ..at }).map_or(0, |end| bit(end.square) & elsewhere);
        }
        let all = landings.iter().fold(0, |all, landing| all | landing);
        let ways_out = landings.iter().filter(|&&landing| landing != 0).count() as f32;
        Self { at, landings, all, room: room(all, elsewhere), ways_out }
    }

    fn inputs(&self) -> [f32; 5] {
        let room = size(self.room);
        [
            self.ways_out / 7.0,
            self.ways_out.min(3.0) / 3.0,
            size(self.all) / 4.0,
            room / 30.0,
            room.min(6.0) / 6.0,
        ]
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
pub(super) fn describe(table: &Table<u8>, kept: usize, mut emit: impl FnMut(&Row)) {
    let (board, empty) = (&table.board, table.board.empty_squares());
    let pawns = table.players.iter().filter_map(|player| board.pawn(&player.color));
    let reaches: ArrayVec<Reach, { COLORS.len() }> =
        pawns.map(|at| Reach::new(board, at, empty)).collect();
    let Some(((own, rivals), player)) = reaches.split_last().zip(table.players.last()) else {
        return;
    };
    let known = &player.hand[..kept];
    let (ends, safe_tiles) = landings_with(known, own);
    let elsewhere = empty & !bit(own.at.square);
    let best_room =
        ones(ends).map(|square| room(1 << square, elsewhere).count_ones()).max().unwrap_or(0)
            as f32;
    let most_neighbours =
        ones(ends).map(|square| (grown(1 << square) & elsewhere).count_ones()).max().unwrap_or(0)
            as f32;
    let faces = known.iter().map(|tile| tile.rotations().len()).sum::<usize>() as f32;
    let hand = [
        safe_tiles / 2.0,
        flag(ends == 0),
        best_room / 30.0,
        best_room.min(6.0) / 6.0,
        most_neighbours / 5.0,
        faces / 8.0,
    ];
    let stage = [
        size(empty) / 36.0,
        size(empty).min(10.0) / 10.0,
        2.0 / reaches.len() as f32,
        flag(player.hand.len() > kept),
    ];
    let shares_square = rivals.iter().any(|rival| rival.at.square == own.at.square);
    let threats = rivals.iter().filter(|rival| rival.all & bit(own.at.square) != 0).count() as f32;
    let crowding = rivals.iter().filter(|rival| rival.room & own.room != 0).count() as f32;
    let among = [
        flag(shares_square),
        threats,
        crowding / rivals.len() as f32,
        size(grown(bit(own.at.square)) & elsewhere) / 4.0,
    ];
    emit(&Row::new(0, 1.0, &[&stage, &own.inputs(), &hand, &among]));
    for (rival, holder) in rivals.iter().zip(&table.players) {
        let (here, there) = (own.at.square, rival.at.square);
        let apart = here.x().abs_diff(there.x()) + here.y().abs_diff(there.y());
        let between = [
            flag(apart == 0),
            f32::from(apart) / 10.0,
            f32::from(apart % 2),
            flag(rival.all & bit(here) != 0),
            flag(ends & bit(there) != 0),
            size(ends & rival.all).min(2.0) / 2.0,
            flag(ends & !rival.all & !bit(there) == 0),
            flag(own.room & rival.room == 0),
            territory(own, rival, empty) / 15.0,
            holder.hand.len() as f32 / 3.0,
        ];
        let stakes = [stage[0], stage[1], stage[2], hand[0], hand[1], hand[2], hand[3], hand[4]];
        emit(&Row::new(
            1,
            stage[2] * stage[2],
            &[&stakes, &own.inputs(), &rival.inputs(), &between],
        ));
    }
}
