use std::collections::HashSet;

use super::*;
use crate::Random;

fn tile(name: &str, turns: i64) -> Tile {
    Tile::from_name(name).unwrap().rotated(Rotation::new(turns).unwrap())
}

fn map_of(tiles: &[(&str, i64, i64, i64)]) -> Map {
    let mut map = Map::new(Rules::default());
    for &(name, turns, x, y) in tiles {
        map.add(tile(name, turns), Square::new(x, y)).unwrap();
    }
    map
}

#[test]
fn a_ring_road_is_traced_once_and_scores_each_tile_once() {
    let mut map = map_of(&[("V", 3, 0, -1), ("V", 0, 1, -1), ("V", 2, 0, -2), ("V", 1, 1, -2)]);
    map.place_meeple(7, Spot::middle(Side::North), Figure::Meeple).unwrap();
    assert_eq!(map.trace_road(Square::new(0, -1), Side::East).unwrap().len(), 4);
    assert_eq!(map.score_completed(), Scores::from([(7, 4)]));
    assert_eq!(map.recover_meeples().len(), 1);
    assert_eq!(map.score_completed(), Scores::from([(7, 4)]));
    assert_eq!(map.score_final(), Scores::new());
}

#[test]
fn forcing_a_tile_over_another_splits_its_regions() {
    let mut map = map_of(&[("U", 1, 1, 0), ("U", 1, 2, 0)]);
    map.place_meeple(0, Spot::middle(Side::East), Figure::Meeple).unwrap();
    assert_eq!(map.score_final(), Scores::from([(0, 3)]));
    map.force(tile("B", 0), Square::new(1, 0)).unwrap();
    assert_eq!(map.score_final(), Scores::from([(0, 1)]));
    let square = Square::new(2, 0);
    assert_eq!(map.force(Tile::start(), square), Err(Error::MeepleInTheWay(square)));
}

/// A random game, under rules that go through all the combinations.
pub(super) fn varied_game(index: u64) -> Game {
    let mut random = Random::new(1, index);
    let mut names = vec![["abbot", "river", "river_classic"][random.below(3)]];
    names.extend(["abbot", "inns_cathedrals", "traders_builders"]);
    names.retain(|_| !index.is_multiple_of(3) && random.below(3) > 0);
    let has_pig = names.contains(&"traders_builders");
    let rules = Rules::new(Options {
        farmer_edition: if has_pig { 3 } else { 1 + random.below(3) as i64 },
        expansions: Expansions::from_names(&names).unwrap(),
        farmers: random.below(8) > 0,
        river_clearance: random.below(4) == 0,
        ..Options::default()
    });
    let setup = Setup::new(Players::Count(2 + random.below(4) as i64), rules.unwrap());
    Game::simulated(setup.unwrap(), &mut random)
}

fn every_figure_move() -> Vec<FigureMove> {
    let thirds = Side::ALL.into_iter().flat_map(|side| (0..3).map(move |n| (Edge::Side(side), n)));
    let spots = thirds.chain([(Edge::Center, 0), (Edge::Inner, 0)]);
    let spots = spots.map(|(edge, number)| Spot::new(edge, Some(number)).unwrap());
    let puts = spots.flat_map(|spot| Figure::ALL.map(|figure| FigureMove::Put(figure, spot)));
    puts.chain([FigureMove::Pass, FigureMove::Recall]).collect()
}

#[test]
fn the_listed_moves_are_the_legal_ones() {
    for index in 0..60 {
        let game = varied_game(index).replay(index as usize, |_| ());
        let position = game.position();
        let mut accepted = HashSet::new();
        for (square, rotation) in
            position.map().border().flat_map(|at| Rotation::ALL.map(|turn| (at, turn)))
        {
            let moves =
                every_figure_move().into_iter().map(|figure| Move { rotation, square, figure });
            accepted
                .extend(moves.filter_map(|any| Some(position.spell(position.check(any).ok()?))));
        }
        assert_eq!(accepted, position.legal_moves().into_iter().collect());
    }
}

#[test]
fn kept_regions_agree_with_rebuilt_ones() {
    for game in (0..200).map(varied_game) {
        let map = game.position().map();
        let rebuilt = Map::restore(&map.snapshot()).unwrap();
        assert!(rebuilt == *map);
        assert_eq!(rebuilt.regions(), map.regions());
        assert_eq!(Game::from_json(&game.to_json()).as_ref(), Ok(&game));
    }
}

#[test]
fn the_awards_add_up_to_the_scores() {
    for game in (0..200).map(varied_game) {
        let mut totals = vec![0; game.position().players()];
        for (_, award) in game.awards(false) {
            totals[award.player as usize] += award.points as u32;
        }
        assert_eq!(totals, game.position().scores());
    }
}

/// The position typed in afresh, with the same deck.
fn rebuilt(game: &Game) -> Game {
    let position = game.position();
    let progress = Progress {
        scores: position.scores().iter().map(|&score| score.into()).collect(),
        goods: position.goods().iter().map(|held| held.map(i64::from)).collect(),
        current_player: position.current_player() as i64,
        second_turn: position.is_second_turn(),
    };
    let setup = Setup::from_position(game.setup().players().clone(), position.map(), &progress);
    Game::with_deck(setup.unwrap(), &position.deck()[position.drawn()..]).unwrap()
}

#[test]
fn undo_gives_back_each_earlier_game_with_its_seeds_and_key() {
    for index in 0..60 {
        let (mut game, mut earlier) = (varied_game(index), Vec::new());
        game.replay(usize::MAX, |step| earlier.push(step.clone()));
        earlier.pop();
        while let Some(expected) = earlier.pop() {
            game.undo().unwrap();
            let (ours, theirs) = (game.position(), expected.position());
            assert!(game == expected && ours.map() == theirs.map());
            assert_eq!(
                (game.key(), ours.legal_moves()),
                (rebuilt(&game).key(), theirs.legal_moves())
            );
            let ending = |position: &Position| position.playout(None, &mut Random::new(index, 0));
            assert_eq!(ending(ours).map().snapshot(), ending(theirs).map().snapshot());
            assert_eq!(ending(ours).scores(), ending(theirs).scores());
        }
    }
}
