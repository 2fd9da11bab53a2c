use super::network::{OUTPUTS, Subject};
use super::*;
use crate::carcassonne::{Expansions, Game, Options, Players, Rules, Setup};

/// Calls `visit` with every third position of random games, under each kind of rules.
fn for_each_position(mut visit: impl FnMut(&Position)) {
    let boxes = [&[][..], &["river", "abbot", "inns_cathedrals"], &["traders_builders"]];
    let editions = [(3, boxes[0]), (3, boxes[1]), (3, boxes[2]), (2, boxes[0]), (1, boxes[0])];
    for ((farmer_edition, names), seed) in editions.into_iter().zip(0..) {
        let expansions = Expansions::from_names(names).unwrap();
        let rules = Rules::new(Options { farmer_edition, expansions, ..Options::default() });
        let setup = Setup::new(Players::Count(2 + seed as i64 % 3), rules.unwrap()).unwrap();
        Game::simulated(setup, &mut Random::new(seed, 0)).replay(usize::MAX, |now| {
            if now.turns_played() % 3 == 0 {
                visit(now.position());
            }
        });
    }
}

#[test]
fn with_silent_networks_a_move_is_worth_the_lead_if_the_game_ended() {
    let silent = Arc::new(Networks::zero());
    for_each_position(|position| {
        let mut rated = Vec::new();
        SearchNode::with_networks(position, silent.clone()).rate(|action, worth| {
            let mut after = position.clone();
            after.play_unchecked(action);
            let scores: Vec<f64> = after.final_scores().into_iter().map(f64::from).collect();
            assert!((worth.value - lead(&scores, position.current_player())).abs() < 1e-3);
            rated.push(action);
        });
        assert_eq!(rated.len(), position.legal_moves().len());
        assert!(position.legal_actions().iter().all(|action| rated.contains(action)));
    });
}

/// Each row is judged afresh, as in training.
fn totals_of(description: &Description) -> BySeat<f32> {
    let (mut sums, mut totals) = ([[0.0; OUTPUTS]; NOBODY + 1], description.scores);
    for (player, row) in &description.regions {
        sums[*player].iter_mut().zip(TRAINED.judge(row)).for_each(|(sum, more)| *sum += more);
    }
    for (player, mut row) in description.players.iter().copied().enumerate() {
        row.set_signals([&sums[player], &sums[NOBODY]]);
        totals[player] += sums[player][0] + TRAINED.judge(&row)[0];
    }
    totals
}

#[test]
fn a_rating_is_what_the_rows_of_its_move_add_up_to() {
    let (mut random, mut checked) = (Random::new(0, 0), 0);
    for_each_position(|position| {
        let (mut node, mut rated) = (SearchNode::new(position), Vec::new());
        node.rate_totals(2, |action, totals| {
            if let Totals::Expected(totals) = totals {
                rated.push((action, totals));
            }
        });
        random.shuffle(&mut rated);
        for (action, totals) in rated.into_iter().take(3) {
            let afresh = totals_of(&node.describe(action).unwrap());
            assert!((0..position.players()).all(|seat| (totals[seat] - afresh[seat]).abs() < 1e-2));
            checked += 1;
        }
    });
    assert!(checked > 200);
}

#[test]
fn the_shortlist_seldom_misses_much() {
    let setup = Setup::new(Players::Count(2), Rules::default()).unwrap();
    let mut node = SearchNode::new(Game::shuffled(setup, &mut Random::new(0, 0)).position());
    let mut lost = Vec::new();
    while let Some((chosen, quick)) = quick_favourite(&mut node) {
        let mut top = f64::MIN;
        node.rate(|_, worth| top = top.max(worth.value));
        lost.push(top - quick.value);
        node.play(chosen);
    }
    assert!(lost.iter().all(|&points| points >= 0.0));
    assert!(lost.iter().sum::<f64>() < 0.25 * lost.len() as f64);
}

#[test]
fn weights_for_other_inputs_are_refused() {
    let text = TRAINED.to_text();
    assert_eq!(Networks::parse(&text).unwrap().to_text(), text);
    assert!(Subject::ALL.iter().all(|subject| text.contains(&format!("{subject:?}.bias.gate "))));
    assert!(Networks::parse(&text.replacen("turns_left", "tiles_left", 1)).is_none());
}
