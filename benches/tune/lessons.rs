//! What Carcassonne's networks learn from: games that they play against themselves.
//!
//! At each turn two moves are tried on the same deck, as the search tries them: the one that is
//! played, and another good one. Most of the luck is the same for both, so the difference between
//! them is measured far better than either value. The value itself comes from the rest of the game,
//! by TD(lambda).

use std::sync::Arc;

use tilerules::Random;
use tilerules::carcassonne::{Action, Expansions, Game, Options, Players, Rules, Setup};
use tilerules::search::Node;
use tilerules::search::carcassonne::network::{Networks, Row};
use tilerules::search::carcassonne::{BySeat, Description, SearchNode, Totals, lead, stakes};

type Points = BySeat<f32>;

/// In the value of a move, each later turn counts this much of the one before.
const LAMBDA: f32 = 0.8;

/// Two moves are compared so many turns later.
const TURNS_AHEAD: usize = 2;

/// How many placements are rated. At one turn in `ALL_PLACEMENTS`, all are, to teach the shortlist.
const SHORTLIST: usize = 8;
const ALL_PLACEMENTS: usize = 6;

/// Up to so many points are added at random to each move, to choose the one that is played, and by
/// one of the others to choose its rival.
const NOISE: f64 = 0.5;
const RIVAL_NOISES: [f64; 4] = [1.0, 3.0, 3.0, 10.0];

/// Two moves of one turn, and what they turned out to be worth.
#[derive(Clone, Default)]
pub struct Lesson {
    pub played: Description,
    pub other: Description,
    /// The totals that the played move leads to.
    pub totals: Points,
    /// What the other move adds to those.
    pub difference: Points,
    /// Games with more points in them count for less, since their errors are larger.
    pub weight: f32,
    /// At some turns: each placement's row for the shortlist, with the lead after its best move.
    pub placements: Vec<(Row, f32)>,
}

fn one_in(random: &mut Random, count: usize) -> bool {
    random.below(count) == 0
}

/// One game in four has expansions, and one in three has three to five players.
fn deal(random: &mut Random) -> Game {
    let mut added = ["river", "abbot", "inns_cathedrals", "traders_builders"];
    random.shuffle(&mut added);
    let count = if one_in(random, 4) { [1, 1, 2, 3, 4, 4, 4][random.below(7)] } else { 0 };
    let options = Options {
        farmer_edition: if count == 0 && one_in(random, 20) {
            1 + random.below(2) as i64
        } else {
            3
        },
        small_city_points: if one_in(random, 8) { 2 } else { 4 },
        expansions: Expansions::from_names(&added[..count]).expect("they are known"),
        farmers: !one_in(random, 40),
        ..Options::default()
    };
    let players = if one_in(random, 3) { [3, 3, 4, 4, 5][random.below(5)] } else { 2 };
    let setup = Rules::new(options).and_then(|rules| Setup::new(Players::Count(players), rules));
    Game::shuffled(setup.expect("it can be played"), random)
}

/// A legal move, with the totals that it promises and the mover's lead by those.
#[derive(Clone, Copy)]
struct Rated {
    action: Action,
    totals: Points,
    lead: f64,
}

fn rated_moves(node: &mut SearchNode, placements: usize) -> Vec<Rated> {
    let (seat, players) = (node.position().current_player(), node.position().players());
    let mut moves = Vec::with_capacity(128);
    node.rate_totals(placements, |action, totals| {
        let totals = match totals {
            Totals::Expected(points) => points,
            Totals::Final(end) => {
                std::array::from_fn(|seat| end.scores().get(seat).map_or(0.0, |&own| own as f32))
            }
        };
        moves.push(Rated { action, totals, lead: lead(&totals.map(f64::from)[..players], seat) });
    });
    moves
}

/// The index of the best move, once up to so many points are added to each at random.
fn best(moves: &[Rated], noise: f64, random: &mut Random) -> Option<usize> {
    let blurred = moves.iter().map(|one| one.lead + noise * random.below(1000) as f64 / 1000.0);
    Some(blurred.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

fn plus(a: Points, factor: f32, b: Points) -> Points {
    std::array::from_fn(|seat| a[seat] + factor * b[seat])
}

/// A move's totals, corrected by the surprises of later turns. Each counts `decay` times as much
/// as the one before.
fn corrected(totals: Points, surprises: &[Points], decay: f32) -> Points {
    let later = surprises.iter().rev().fold(Points::default(), |sum, &own| plus(own, decay, sum));
    plus(totals, 1.0, later)
}

/// The totals some turns after a move, if all play their best.
fn look_ahead(node: &mut SearchNode, mut last: Rated, random: &mut Random) -> Points {
    let mut played = 0;
    while played < TURNS_AHEAD {
        node.play(last.action);
        played += 1;
        let moves = rated_moves(node, SHORTLIST);
        let Some(next) = best(&moves, 0.0, random) else { break };
        last = moves[next];
    }
    (0..played).for_each(|_| node.undo());
    last.totals
}

/// `moves` has all the legal moves.
fn placements(node: &mut SearchNode, moves: &[Rated]) -> Vec<(Row, f32)> {
    let rows = node.sketch();
    let place = |one: &Rated| {
        let chosen = node.position().spell(one.action);
        (chosen.square, chosen.rotation)
    };
    let top = |own: &[Rated]| own.iter().map(|one| one.lead).fold(f64::MIN, f64::max) as f32;
    rows.into_iter().zip(moves.chunk_by(|a, b| place(a) == place(b)).map(top)).collect()
}

/// A turn's lesson, but for what the later turns tell of the played move. `None` if there is no other
/// move, or the game ends.
fn begin_lesson(
    node: &mut SearchNode,
    played: Rated,
    mut moves: Vec<Rated>,
    random: &mut Random,
) -> Option<Lesson> {
    let mut lesson = Lesson { played: node.describe(played.action)?, ..Lesson::default() };
    if one_in(random, ALL_PLACEMENTS) {
        moves = rated_moves(node, usize::MAX);
        lesson.placements = placements(node, &moves);
    }
    moves.retain(|one| one.action != played.action);
    let other = moves[best(&moves, RIVAL_NOISES[random.below(RIVAL_NOISES.len())], random)?];
    Some(Lesson {
        other: node.describe(other.action)?,
        totals: played.totals,
        difference: look_ahead(node, other, random),
        weight: stakes(node.position()).powi(-2) as f32,
        ..lesson
    })
}

/// The lessons of one game.
pub fn self_play(networks: &Arc<Networks>, random: &mut Random) -> Vec<Lesson> {
    let mut node = SearchNode::with_networks(deal(random).position(), networks.clone());
    let (mut lessons, mut surprises, mut last) = (Vec::new(), Vec::new(), None);
    while node.mover().is_some() {
        let moves = rated_moves(&mut node, SHORTLIST);
        let mut choose = |noise| moves[best(&moves, noise, random).expect("the mover has a move")];
        let (top, played) = (choose(0.0), choose(NOISE));
        // What the noise gives away is no surprise, so the best move measures that.
        surprises.extend(last.map(|last| plus(top.totals, -1.0, last)));
        let lesson = begin_lesson(&mut node, played, moves, random);
        lessons.extend(lesson.map(|lesson| (surprises.len(), lesson)));
        node.play(played.action);
        last = Some(played.totals);
    }
    let finish = |(turn, mut lesson): (usize, Lesson)| {
        let later = &surprises[turn..];
        let soon = corrected(lesson.totals, &later[..later.len().min(TURNS_AHEAD)], 1.0);
        lesson.difference = plus(lesson.difference, -1.0, soon);
        lesson.totals = corrected(lesson.totals, later, LAMBDA);
        lesson
    };
    lessons.into_iter().map(finish).collect()
}
