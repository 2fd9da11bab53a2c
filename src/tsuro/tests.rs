use std::collections::HashSet;

use super::xml::{Value, from_xml, to_xml};
use super::*;
use crate::Random;

fn tile(text: &str) -> Tile {
    text.parse().unwrap()
}

fn at(x: i64, y: i64, port: i64) -> Position {
    Position::new(x, y, port).unwrap()
}

fn straight() -> Tile {
    tile("((0 5) (1 4) (2 7) (3 6))")
}

fn u_turns() -> Tile {
    Tile::ALL[0]
}

fn table(players: &[(u8, usize, Position)], pile: usize) -> Table<u8> {
    let hand = |&(color, size, _): &(u8, usize, Position)| {
        Player::new(color, &Tile::ALL[..size], false).unwrap()
    };
    Table {
        pile: Tile::ALL[10..10 + pile].iter().copied().collect(),
        players: players.iter().map(hand).collect(),
        eliminated: Vec::new(),
        board: Board::new(&[], players.iter().map(|&(color, _, at)| (color, at)).collect())
            .unwrap(),
    }
}

#[test]
fn the_box_holds_every_pairing_once() {
    let faces: HashSet<Tile> =
        Tile::ALL.iter().flat_map(|tile| tile.rotations()).copied().collect();
    assert_eq!(faces, Tile::faces().collect());
    let with = |count| Tile::ALL.iter().filter(|tile| tile.rotations().len() == count).count();
    assert_eq!([with(1), with(2), with(4)], [5, 10, 20]);
}

#[test]
fn a_quarter_turn_adds_two_to_each_port() {
    let turn = |port: Port| Port::new((port.index() as i64 + 2) % 8).unwrap();
    for face in Tile::faces() {
        assert!(Port::all().all(|port| face.rotated(1).exit(turn(port)) == turn(face.exit(port))));
        assert_eq!(tile(&face.to_string()), face);
    }
}

#[test]
fn the_start_marks_are_the_outer_ports() {
    let ports =
        Square::all().flat_map(|square| Port::all().map(move |port| Position { square, port }));
    let outer: HashSet<Position> = ports.filter(|position| position.is_outer()).collect();
    assert_eq!(outer, (0..Position::START_MARKS).map(Position::start_mark).collect());
}

#[test]
fn going_out_is_legal_only_when_nothing_else_is() {
    let board = Board::new(&[], vec![(0, at(2, 0, 0))]).unwrap();
    let holding = |hand: &[Tile]| Player::new(0, hand, false).unwrap();
    assert_eq!(legal_play(&holding(&[u_turns(), straight()]), &board, u_turns()), Ok(false));
    assert_eq!(legal_play(&holding(&[u_turns()]), &board, u_turns()), Ok(true));
    assert_eq!(legal_play(&holding(&[u_turns()]), &board, straight()), Ok(false));
}

#[test]
fn an_empty_pile_gives_the_dragon() {
    let mut table = table(&[(0, 2, at(2, 0, 0)), (1, 3, at(4, 0, 0))], 0);
    assert_eq!(play_a_turn(&mut table, straight()), Ok(None));
    let order: Vec<_> =
        table.players.iter().map(|player| (player.color, player.has_dragon)).collect();
    assert_eq!(order, [(1, false), (0, true)]);
    assert_eq!(table.board.pawn(&0), Some(at(2, 1, 0)));
}

#[test]
fn the_last_two_win_together_when_they_collide() {
    let mut table = table(&[(0, 2, at(2, 0, 0)), (1, 3, at(2, 0, 1))], 1);
    assert_eq!(play_a_turn(&mut table, u_turns()).unwrap().map(<[_]>::len), Some(2));
    assert_eq!((table.pile.len(), table.board.pawn(&0)), (6, Some(at(2, 0, 1))));
}

#[test]
fn a_closed_path_is_refused() {
    let board = Board::new(&[(at(2, 1, 0).square, u_turns())], vec![(0, at(2, 2, 0))]).unwrap();
    let player = Player::new(0, &[u_turns()], false).unwrap();
    assert_eq!(legal_play(&player, &board, u_turns()), Err(Error::Loop(at(2, 2, 0))));
}

#[test]
fn simulated_games_survive_saving_and_the_protocol() {
    for index in 0..700 {
        let game = Game::simulated(2 + index as usize % 7, &mut Random::new(1, index));
        let loaded = Game::from_json(&game.to_json()).unwrap();
        assert!(game.is_over() && loaded == game && loaded.winners() == game.winners());
        let board = Value::Board(Box::new(game.board()));
        assert_eq!(from_xml(&to_xml(&board).unwrap()), Ok(board));
    }
}

#[test]
fn a_game_can_go_on_from_any_of_its_positions() {
    for index in 0..200 {
        let whole = Game::simulated(2 + index as usize % 7, &mut Random::new(2, index));
        for (turns, step) in whole.steps().into_iter().enumerate().filter(|step| !step.1.is_over())
        {
            let (players, eliminated) = (step.players(), step.eliminated());
            let table =
                Table { pile: step.pile().into(), players, eliminated, board: step.board() };
            let mut game = Game::from_position(&table).unwrap();
            whole.moves()[turns..].iter().for_each(|&tile| game.play(tile).unwrap());
            assert_eq!((game.winners(), game.board()), (whole.winners(), whole.board()));
            assert!(index > 20 || Game::from_json(&game.to_json()).unwrap() == game);
        }
    }
}
