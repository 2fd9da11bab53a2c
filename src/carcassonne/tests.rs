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
    map.place_meeple(7, Spot::middle(Side::North)).unwrap();
    assert_eq!(map.trace_road(Square::new(0, -1), Side::East).unwrap().len(), 4);
    assert_eq!(map.score_completed(), Scores::from([(7, 4)]));
    assert_eq!(map.recover_meeples().len(), 1);
    assert_eq!(map.score_completed(), Scores::from([(7, 4)]));
    assert_eq!(map.score_final(), Scores::new());
}

#[test]
fn forcing_a_tile_over_another_splits_its_regions() {
    let mut map = map_of(&[("U", 1, 1, 0), ("U", 1, 2, 0)]);
    map.place_meeple(0, Spot::middle(Side::East)).unwrap();
    assert_eq!(map.score_final(), Scores::from([(0, 3)]));
    map.force(tile("B", 0), Square::new(1, 0)).unwrap();
    assert_eq!(map.score_final(), Scores::from([(0, 1)]));
    let square = Square::new(2, 0);
    assert_eq!(map.force(Tile::start(), square), Err(Error::MeepleInTheWay(square)));
}

#[test]
fn the_listed_moves_are_the_legal_ones() {
    let whole = Game::simulated(2, Rules::default(), &mut Random::new(3, 0)).unwrap();
    for turns in (0..70).step_by(7) {
        let game = whole.after(turns);
        let listed: HashSet<Move> = game.legal_moves().into_iter().collect();
        let mut accepted = HashSet::new();
        for (square, rotation) in
            game.map().border().flat_map(|at| Rotation::ALL.map(|turn| (at, turn)))
        {
            let thirds =
                Side::ALL.into_iter().flat_map(|side| (0..3).map(move |n| (Edge::Side(side), n)));
            let spots =
                thirds.chain([(Edge::Center, 0)]).map(|(edge, n)| Spot::new(edge, Some(n)).ok());
            for meeple in spots.chain([None]) {
                let mut next = game.clone();
                if next.play(Move { rotation, square, meeple }).is_ok() {
                    accepted.insert(next.history()[turns].played);
                }
            }
        }
        assert_eq!(accepted, listed);
    }
}

#[test]
fn kept_regions_agree_with_rebuilt_ones() {
    for index in 0..300 {
        let rules = Rules::new(1 + index as i64 % 3, 4).unwrap();
        let game =
            Game::simulated(2 + index as i64 % 4, rules, &mut Random::new(1, index)).unwrap();
        let rebuilt = Map::restore(&game.map().snapshot()).unwrap();
        assert!(rebuilt == *game.map());
        assert_eq!(rebuilt.regions(), game.map().regions());
        assert_eq!(Game::from_json(&game.to_json()).unwrap().scores(), game.scores());
    }
}
