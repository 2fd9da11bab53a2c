//! Why one move is better than another, in terms that a player can check on the board.

use super::features::Reach;
use crate::advantage::advantage;
use crate::tsuro::{Board, Position, SeatedGame, Tile};
use crate::words::{counted, joined};

/// What a move leaves one pawn that is still in play.
struct Prospect {
    ways_out: usize,
    room: usize,
    safe_unseen: usize,
    /// The pawns that face the same square.
    company: Vec<usize>,
}

fn prospect(before: &SeatedGame, game: &SeatedGame, seat: usize) -> Option<Prospect> {
    let board = &game.table.board;
    let at = board.pawn(&(seat as u8)).filter(|_| board.is_in_play(&(seat as u8)))?;
    let reach = Reach::new(board, at, board.empty_squares());
    let beside = board
        .pawns()
        .iter()
        .filter(|(other, its)| its.square == at.square && usize::from(*other) != seat);
    Some(Prospect {
        ways_out: reach.ways_out as usize,
        room: reach.room.count_ones() as usize,
        safe_unseen: safe_unseen(before, game, seat),
        company: beside.map(|&(other, _)| other.into()).collect(),
    })
}

/// How many of the tiles that the mover keeps could be laid safely on the next square.
fn safe_tiles(before: &SeatedGame, played: Tile, after: &SeatedGame) -> usize {
    let (mover, board) = (&before.table.players[0], &after.table.board);
    let Some(at) = board.pawn(&mover.color) else { return 0 };
    mover.hand.iter().filter(|&&tile| !tile.same_tile(played) && is_safe(board, at, tile)).count()
}

/// How many of the tiles that the mover has not seen a seat could lay safely on its next square.
fn safe_unseen(before: &SeatedGame, after: &SeatedGame, seat: usize) -> usize {
    let (table, board) = (&before.table, &after.table.board);
    let Some(at) = board.pawn(&(seat as u8)) else { return 0 };
    let unseen = table.players[1..].iter().flat_map(|player| &player.hand).chain(&table.pile);
    unseen.filter(|&&tile| is_safe(board, at, tile)).count()
}

fn is_safe(board: &Board<u8>, at: Position, tile: Tile) -> bool {
    tile.rotations().iter().any(|&face| board.eliminates(at, face) == Ok(false))
}

/// A player who is in play after either move, with what the better and the worse one leave them.
struct Survivor<'a> {
    name: &'a str,
    better: Prospect,
    worse: Prospect,
}

/// A difference in words. Those of the lowest rank are told.
type Clause = (u8, String);

/// The mover's gains and the rivals' losses in one measure. The mover is the first survivor.
fn compared(
    survivors: &[Survivor<'_>],
    (verb, things): (&str, &str),
    count: fn(&Prospect) -> usize,
    rank: fn(f32) -> u8,
) -> Vec<Clause> {
    let changes: Vec<f32> =
        survivors.iter().map(|one| count(&one.better) as f32 - count(&one.worse) as f32).collect();
    let clause = |(index, one): (usize, &Survivor<'_>)| {
        let (gain, more) =
            (advantage(&changes, 0, index), if index == 0 { "more" } else { "fewer" });
        let (name, better, worse) = (one.name, count(&one.better), count(&one.worse));
        (gain > 0.0)
            .then(|| (rank(gain), format!("{name} {verb} {more} {things} ({better}, not {worse})")))
    };
    survivors.iter().enumerate().filter_map(clause).collect()
}

/// The reason where one of the moves ends the game.
fn ending(mover: usize, name: &str, better: &SeatedGame, worse: &SeatedGame) -> String {
    let share = |after: &SeatedGame| match after.winning_seats().any(|seat| seat == mover) {
        true => 1.0 / after.winning_seats().count() as f32,
        false => 0.0,
    };
    if share(better) <= share(worse) {
        String::new()
    } else if better.winning_seats().count() == 1 {
        format!("The better move ends the game, won by {name}.")
    } else if share(worse) > 0.0 {
        format!("After the better move, {name} shares the win with fewer players.")
    } else {
        format!("The better move ends the game with a share of the win for {name}.")
    }
}

/// A sentence on what `better` does that `worse` does not. `names` are the players', by seat.
/// It is empty if nothing on the board speaks for `better` at once.
pub fn reason(game: &SeatedGame, worse: Tile, better: Tile, names: &[String]) -> String {
    let [after_better, after_worse] = [better, worse].map(|tile| {
        let mut after = game.clone();
        after.play_unchecked(tile);
        after
    });
    let mover = game.to_move().unwrap_or_default();
    if after_better.to_move().is_none() || after_worse.to_move().is_none() {
        return ending(mover, &names[mover], &after_better, &after_worse);
    }
    let (mut found, mut survivors) = (Vec::<Clause>::new(), Vec::new());
    for seat in game.table.players.iter().map(|player| usize::from(player.color)) {
        let name = &names[seat];
        match (prospect(game, &after_better, seat), prospect(game, &after_worse, seat)) {
            (Some(better), Some(worse)) => survivors.push(Survivor { name, better, worse }),
            // Nothing that happens to the others helps a mover who is out.
            _ if seat == mover => return String::new(),
            (None, Some(_)) => found.push((0, format!("{name} is out"))),
            _ => {}
        }
    }
    let Survivor { name, better: own, worse: other } = &survivors[0];
    let (safe, was) =
        (safe_tiles(game, better, &after_better), safe_tiles(game, worse, &after_worse));
    if safe > was {
        let tiles = counted(safe, "safe tile");
        let rank = if was == 0 { 1 } else { 4 };
        found.push((rank, format!("{name} keeps {tiles} for the next square, not {was}")));
    }
    let is_in_play = |seat: &&usize| after_better.table.board.is_in_play(&(**seat as u8));
    if let Some(&rival) = other.company.iter().find(is_in_play).filter(|_| own.company.is_empty()) {
        let rival = &names[rival];
        let words = format!("{name} does not face the same square as {rival}");
        found.push((1, format!("{words}, whose tile would move both pawns")));
    }
    let by_size = |gain| if gain > 2.0 { 2 } else { 5 };
    let squares = ("can reach", "empty squares after the next one");
    found.extend(compared(&survivors, squares, |one| one.room, by_size));
    let exits = ("has", "safe ways out of the next square");
    found.extend(compared(&survivors, exits, |one| one.ways_out, |_| 3));
    let tiles = ("could safely lay", "of the unseen tiles");
    found.extend(compared(&survivors, tiles, |one| one.safe_unseen, |_| 6));
    found.sort_by_key(|&(rank, _)| rank);
    if found.is_empty() {
        return String::new();
    }
    format!("After the better move, {}.", joined(found.into_iter().take(2).map(|one| one.1), "; "))
}
