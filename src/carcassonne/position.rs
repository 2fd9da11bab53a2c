//! A game at one moment, with no past: the map, the deck, supplies, scores and whose turn it is.

use super::choices::Choices;
use super::map::grid::CellId;
use super::map::journal::MapJournal;
use super::rules::MAX_PLAYERS;
use super::scoring::goods::{POINTS_FOR_MOST, richest};
use super::{Error, Figure, FigureMove, Goods, Map, Mark, Move, PlayerId, Square, Tile};

pub(super) const MEEPLES_EACH: u8 = 7;

pub(super) type BySeat<T> = [T; MAX_PLAYERS];

/// A move that is known to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(crate) cell: CellId,
    pub(crate) tile: Tile,
    /// With the index of a part of the tile.
    pub(crate) figure: FigureMove<u8>,
}

/// What a position holds besides its map and deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Standing {
    pub mover: usize,
    /// The mover's builder has earned this turn.
    pub is_second_turn: bool,
    /// Plain meeples.
    pub supply: BySeat<u8>,
    /// Includes the end scoring once the game is over.
    pub scores: BySeat<u32>,
    pub goods: BySeat<Goods>,
}

impl Default for Standing {
    fn default() -> Self {
        Self {
            mover: 0,
            is_second_turn: false,
            supply: [MEEPLES_EACH; MAX_PLAYERS],
            scores: [0; MAX_PLAYERS],
            goods: [Goods::default(); MAX_PLAYERS],
        }
    }
}

/// What it takes to undo a position's turns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    map: MapJournal,
    /// The standing and the current tile's index, before each turn.
    turns: Vec<(Standing, usize)>,
}

impl Journal {
    pub fn with_capacity(turns: usize) -> Self {
        Self { map: MapJournal::with_capacity(turns), turns: Vec::with_capacity(turns) }
    }
}

#[derive(Clone, Debug)]
pub struct Position {
    map: Map,
    /// At rotation 0, with the tiles that were drawn already.
    deck: Vec<Tile>,
    /// The current tile's index in the deck.
    drawn: usize,
    players: usize,
    standing: Standing,
    /// Whether there is more to a turn than a tile and a meeple.
    has_extras: bool,
}

impl Position {
    /// Draws the first tile. The parts must agree with each other.
    pub(super) fn new(map: Map, deck: Vec<Tile>, players: usize, standing: Standing) -> Self {
        let options = map.rules().options();
        let has_extras = !options.expansions.is_empty() || options.tiles.is_some();
        let mut position = Self { map, deck, drawn: 0, players, standing, has_extras };
        position.draw();
        position
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn players(&self) -> usize {
        self.players
    }

    pub fn current_player(&self) -> usize {
        self.standing.mover
    }

    /// `None` once the game is over.
    pub fn to_move(&self) -> Option<usize> {
        (!self.is_over()).then_some(self.standing.mover)
    }

    pub fn is_second_turn(&self) -> bool {
        self.standing.is_second_turn && !self.is_over()
    }

    #[inline]
    pub fn current_tile(&self) -> Option<Tile> {
        self.deck.get(self.drawn).copied()
    }

    pub fn is_over(&self) -> bool {
        self.current_tile().is_none()
    }

    pub(super) fn deck(&self) -> &[Tile] {
        &self.deck
    }

    pub(super) fn drawn(&self) -> usize {
        self.drawn
    }

    /// The tiles still to be drawn, in their hidden order.
    pub fn unseen(&self) -> &[Tile] {
        self.deck.get(self.drawn + 1..).unwrap_or_default()
    }

    pub(crate) fn unseen_mut(&mut self) -> &mut [Tile] {
        self.deck.get_mut(self.drawn + 1..).unwrap_or_default()
    }

    /// Those of the tiles still to be drawn that could be laid on a square as the map is now.
    pub fn fits(&self, square: Square) -> impl Iterator<Item = Tile> {
        self.map.those_that_fit(self.unseen(), square)
    }

    /// The empty squares beside the map whose neighbours no tile matches, in hand or to be drawn.
    pub fn dead_squares(&self) -> impl Iterator<Item = Square> {
        let faces = || self.deck[self.drawn..].iter().flat_map(|kind| kind.faces());
        let is_dead = move |&cell: &CellId| !faces().any(|&face| self.map.matches(cell, face));
        self.map.border_cells().filter(is_dead).map(|cell| self.map.grid().square(cell))
    }

    /// Makes room for the rest of the game, which a copy does not have.
    pub(super) fn reserve(&mut self) {
        self.map.reserve(self.deck.len() - self.drawn);
    }

    pub fn meeples_left(&self) -> &[u8] {
        &self.standing.supply[..self.players]
    }

    #[inline]
    fn holds(&self, player: usize, figure: Figure) -> bool {
        match figure {
            Figure::Meeple => self.standing.supply[player] > 0,
            _ => {
                self.map.rules().has_figure(figure) && !self.map.is_out(player as PlayerId, figure)
            }
        }
    }

    /// The figures in a player's supply, other than plain meeples.
    pub fn figures_left(&self, player: usize) -> impl Iterator<Item = Figure> {
        Figure::ALL.into_iter().skip(1).filter(move |&figure| self.holds(player, figure))
    }

    pub fn goods(&self) -> &[Goods] {
        &self.standing.goods[..self.players]
    }

    /// The totals so far, with the end scoring once the game is over.
    pub fn scores(&self) -> &[u32] {
        &self.standing.scores[..self.players]
    }

    /// The totals if the game ended now.
    pub fn final_scores(&self) -> Vec<u32> {
        let totals = if self.is_over() { self.standing.scores } else { self.with_end_scoring() };
        totals[..self.players].to_vec()
    }

    pub(crate) fn with_end_scoring(&self) -> BySeat<u32> {
        let mut totals = self.with_goods();
        self.map.pay_final(|payment| totals[payment.player as usize] += payment.points as u32);
        totals
    }

    /// The scores so far, with the points for having the most goods.
    pub(crate) fn with_goods(&self) -> BySeat<u32> {
        let mut totals = self.standing.scores;
        for good in 0..Mark::GOODS.len() {
            richest(self.goods(), good)
                .for_each(|player| totals[player as usize] += POINTS_FOR_MOST);
        }
        totals
    }

    /// The players with the most points, once the game is over.
    pub fn winners(&self) -> Vec<usize> {
        let best = self.scores().iter().max().filter(|_| self.is_over());
        (0..self.players).filter(|&player| Some(&self.scores()[player]) == best).collect()
    }

    /// `None` if the mover has no figure at all to put or recall.
    #[inline(always)]
    pub(super) fn choices(&self, cell: CellId, tile: Tile) -> Option<Choices> {
        let may_have_some = self.has_extras || self.holds(self.standing.mover, Figure::Meeple);
        may_have_some.then(|| self.list_choices(cell, tile))?
    }

    fn list_choices(&self, cell: CellId, tile: Tile) -> Option<Choices> {
        let (seat, player) = (self.standing.mover, self.standing.mover as PlayerId);
        let (mut choices, outlook) = (Choices::default(), self.map.outlook(cell, tile));
        if !self.has_extras {
            choices.parts[Figure::Meeple as usize] =
                self.map.open_parts(&outlook, player, Figure::Meeple);
            return Some(choices);
        }
        let mut holds_any = false;
        for figure in Figure::ALL.into_iter().filter(|&figure| self.holds(seat, figure)) {
            choices.parts[figure as usize] = self.map.open_parts(&outlook, player, figure);
            holds_any = true;
        }
        choices.may_recall = self.map.check_recall(player, cell).is_ok();
        (holds_any || choices.may_recall).then_some(choices)
    }

    /// Each distinct move once: by placement, first with no figure and then as [`Choices`] go.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        self.for_each_action(|action| moves.push(self.spell(action)));
        moves
    }

    /// In the order of [`legal_moves`](Self::legal_moves).
    pub(crate) fn legal_actions(&self) -> Vec<Action> {
        let mut actions = Vec::with_capacity(64);
        self.for_each_action(|action| actions.push(action));
        actions
    }

    /// Calls `visit` with each distinct move, by rotation and then by square. A placement's first move
    /// has no figure.
    #[inline(always)]
    pub(crate) fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        let Some(tile) = self.current_tile() else { return };
        self.map.for_each_place(tile, |cell, tile| self.for_each_action_at(cell, tile, &mut visit));
    }

    /// As [`for_each_action`](Self::for_each_action), for one legal placement.
    #[inline(always)]
    pub(crate) fn for_each_action_at(
        &self,
        cell: CellId,
        tile: Tile,
        visit: &mut impl FnMut(Action),
    ) {
        visit(Action { cell, tile, figure: FigureMove::Pass });
        if let Some(choices) = self.choices(cell, tile) {
            choices.for_each(|figure| visit(Action { cell, tile, figure }));
        }
    }

    /// The move as [`legal_moves`](Self::legal_moves) spells it.
    pub fn spell(&self, Action { cell, tile, figure }: Action) -> Move {
        let figure = figure.map(|part| tile.spot_of(part.into()));
        Move { rotation: tile.rotation(), square: self.map.grid().square(cell), figure }
    }

    pub fn is_legal(&self, candidate: Move) -> bool {
        self.check(candidate).is_ok()
    }

    /// # Errors
    /// If the move is illegal.
    pub fn check(&self, Move { rotation, square, figure }: Move) -> Result<Action, Error> {
        let tile = self.current_tile().ok_or(Error::GameOver)?.rotated(rotation);
        let (cell, seat) = (self.map.cell_for(tile, square)?, self.standing.mover);
        let figure = match figure {
            FigureMove::Pass => FigureMove::Pass,
            FigureMove::Recall => {
                self.map.check_recall(seat as PlayerId, cell).map(|_| FigureMove::Recall)?
            }
            FigureMove::Put(figure, spot) => {
                let outlook = self.map.outlook(cell, tile);
                let part = self.map.check_put(&outlook, seat as PlayerId, figure, spot)?;
                if !self.holds(seat, figure) {
                    return Err(Error::NoMeepleLeft(seat));
                }
                FigureMove::Put(figure, part as u8)
            }
        };
        Ok(Action { cell, tile, figure })
    }

    /// Plays a turn and draws the next tile. Returns the points of that turn.
    #[inline(always)]
    pub(crate) fn play_unchecked(&mut self, action: Action) -> BySeat<u32> {
        let points = self.take_turn(action);
        self.draw();
        points
    }

    /// The first half of a turn. The choices for its figure stay as they were, and
    /// [`finish_turn`](Self::finish_turn) must come next.
    #[inline(always)]
    pub(crate) fn lay_tile(&mut self, action: Action) {
        self.map.lay(action.cell, action.tile);
    }

    /// The rest of a turn whose tile is laid, with the draw.
    pub(crate) fn finish_turn(&mut self, action: Action) {
        self.after_tile(action);
        self.draw();
    }

    /// A turn without the draw, which must come next.
    #[inline(always)]
    pub(super) fn take_turn(&mut self, action: Action) -> BySeat<u32> {
        self.lay_tile(action);
        self.after_tile(action)
    }

    #[inline(always)]
    fn after_tile(&mut self, action: Action) -> BySeat<u32> {
        let Self { map, standing, .. } = self;
        let (seat, player) = (standing.mover, standing.mover as PlayerId);
        if self.has_extras {
            standing.is_second_turn = !standing.is_second_turn && map.extends_builder(player);
            map.collect_goods(&mut standing.goods[seat]);
        }
        match action.figure {
            FigureMove::Pass => {}
            FigureMove::Put(figure, part) => {
                map.put_unchecked(player, figure, part.into());
                standing.supply[seat] -= u8::from(figure == Figure::Meeple);
            }
            FigureMove::Recall => drop(map.recall_abbot(player)),
        }
        let mut points = [0; MAX_PLAYERS];
        map.pay_turn(|payment| {
            points[payment.player as usize] += payment.points as u32;
            standing.scores[payment.player as usize] += payment.points as u32;
        });
        map.recover_each(|piece| {
            standing.supply[piece.player as usize] += u8::from(piece.figure == Figure::Meeple);
        });
        if !standing.is_second_turn {
            standing.mover = if seat + 1 == self.players { 0 } else { seat + 1 };
        }
        self.drawn += 1;
        points
    }

    /// As [`play_unchecked`](Self::play_unchecked), so that it can be undone.
    pub(crate) fn play_noted(&mut self, action: Action, journal: &mut Journal) -> BySeat<u32> {
        let points = self.play_before_draw(action, journal);
        self.draw();
        points
    }

    /// As [`play_noted`](Self::play_noted), but [`for_each_draw`](Self::for_each_draw) or an undo
    /// must come next.
    pub(crate) fn play_before_draw(
        &mut self,
        action: Action,
        journal: &mut Journal,
    ) -> BySeat<u32> {
        journal.turns.push((self.standing, self.drawn));
        self.map.note_turn(&mut journal.map, action.cell, action.tile);
        self.take_turn(action)
    }

    /// Calls `visit` with each way in which the draw can go, discards included, and with its part
    /// of `chance`. It must leave the position as it finds it.
    pub(crate) fn for_each_draw(&mut self, chance: f64, visit: &mut dyn FnMut(&mut Self, f64)) {
        let (from, before) = (self.drawn, self.standing);
        let Some(stage) = self.deck[from..].iter().map(|kind| kind.stage()).min() else {
            self.draw();
            visit(self, chance);
            self.standing = before;
            return;
        };
        let due = self.deck[from..].iter().filter(|kind| kind.stage() == stage).count();
        for index in from..self.deck.len() {
            let kind = self.deck[index];
            if kind.stage() != stage || self.deck[from..index].contains(&kind) {
                continue;
            }
            let copies = self.deck[index..].iter().filter(|&&own| own == kind).count();
            let chance = chance * copies as f64 / due as f64;
            self.deck.swap(from, index);
            if self.map.fits_somewhere(kind) {
                visit(self, chance);
            } else {
                self.drawn += 1;
                self.for_each_draw(chance, visit);
                self.drawn = from;
            }
            self.deck.swap(from, index);
        }
    }

    /// Takes back the journal's last turn, if it has one.
    pub(crate) fn undo(&mut self, journal: &mut Journal) {
        if let Some(before) = journal.turns.pop() {
            (self.standing, self.drawn) = before;
            self.map.undo_turn(&mut journal.map);
        }
    }

    /// Draws again from an earlier index of the deck, beginning with a tile of this kind.
    pub(super) fn redraw(&mut self, from: usize, kind: Tile) -> Result<(), Error> {
        self.current_tile().ok_or(Error::GameOver)?;
        let rest = &mut self.deck[from..];
        let index = rest.iter().position(|&own| own == kind).ok_or(Error::NotInDeck(kind.id()))?;
        if kind.stage() > self.deck[self.drawn].stage() {
            return Err(Error::RiverComesFirst(kind.id()));
        }
        self.deck[from..=from + index].rotate_right(1);
        self.drawn = from;
        self.draw();
        Ok(())
    }

    #[inline(always)]
    fn draw(&mut self) {
        self.draw_and(|map, tile| map.fits_somewhere(tile).then_some(()));
    }

    /// Discards until `place` finds a place for a tile, and ends the game with the deck.
    #[inline(always)]
    pub(super) fn draw_and<T>(
        &mut self,
        mut place: impl FnMut(&Map, Tile) -> Option<T>,
    ) -> Option<T> {
        while let Some(tile) = self.current_tile() {
            if let Some(found) = place(&self.map, tile) {
                return Some(found);
            }
            self.drawn += 1;
        }
        self.standing.scores = self.with_end_scoring();
        None
    }
}
