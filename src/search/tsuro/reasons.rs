//! Why one move is better than another, in terms that a player can check on the board.

use super::features::Reach;
use crate::tsuro::{Board, Position, SeatedGame, Tile};
use crate::words::{counted, joined};

/// What a move leaves one pawn that is still in play.
struct Prospect {
    ways_out: usize,
    room: usize,
    /// The pawns that face the same square.
    company: Vec<usize>,
}

fn prospect(game: &SeatedGame, seat: usize) -> Option<Prospect> {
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

/// A sentence on what `better` does that `worse` does not. `names` are the players', by seat.
/// It is empty if nothing on the board speaks for `better` at once.
pub fn reason(game: &SeatedGame, worse: Tile, better: Tile, names: &[String]) -> String {
    let [after_better, after_worse] = [better, worse].map(|tile| {
        let mut after = game.clone();
        after.play_unchecked(tile);
        after
    });
    if after_better.to_move().is_none() {
        let winners = joined(after_better.winning_seats().map(|seat| &names[seat]), " and ");
        return format!("The better move ends the game, won by {winners}.");
    }
    let (mover, mut found) = (game.to_move().unwrap_or_default(), Vec::new());
    for seat in game.table.players.iter().map(|player| usize::from(player.color)) {
        let (name, is_mover) = (&names[seat], seat == mover);
        let favours = |better: usize, worse: usize| better != worse && (better > worse) == is_mover;
        match (prospect(&after_better, seat), prospect(&after_worse, seat)) {
            (None, Some(_)) if !is_mover => found.push((0, format!("{name} is out"))),
            (Some(new), Some(old)) => {
                if is_mover {
                    let safe = [(better, &after_better), (worse, &after_worse)]
                        .map(|(tile, after)| safe_tiles(game, tile, after));
                    let words = format!(
                        "{name} keeps {} for the next square, not {}",
                        counted(safe[0], "safe tile"),
                        safe[1]
                    );
                    found.extend(
                        (safe[0] > safe[1]).then_some((if safe[1] == 0 { 1 } else { 4 }, words)),
                    );
                    let rival = old.company.iter().find(|other| !new.company.contains(other));
                    found.extend(rival.map(|&other| {
                        (
                            1,
                            format!(
                                "{name} does not face the same square as {}, who moves first",
                                names[other]
                            ),
                        )
                    }));
                }
                let [safe, was] =
                    [&after_better, &after_worse].map(|after| safe_unseen(game, after, seat));
                if favours(safe, was) {
                    found.push((
                        6,
                        format!(
                            "{safe} of the tiles not yet seen would be safe for {name}, not {was}"
                        ),
                    ));
                }
                if favours(new.room, old.room) {
                    let words = format!(
                        "{name} can reach {} beyond the next, not {}",
                        counted(new.room, "empty square"),
                        old.room
                    );
                    found.push((if new.room.abs_diff(old.room) > 2 { 2 } else { 5 }, words));
                }
                if favours(new.ways_out, old.ways_out) {
                    let words = format!(
                        "{name}'s next square has {}, not {}",
                        counted(new.ways_out, "safe exit"),
                        old.ways_out
                    );
                    found.push((3, words));
                }
            }
            _ => {}
        }
    }
    found.sort_by_key(|&(rank, _)| rank);
    if found.is_empty() {
        return String::new();
    }
    format!("After the better move {}.", joined(found.into_iter().take(2).map(|one| one.1), "; "))
}
