//! What each empty square beside a map holds for the roads, cities and fields that come up to it.

use super::odds::{Chances, End, Odds, Pattern};
use crate::carcassonne::map::grid::CellId;
use crate::carcassonne::map::regions::PartId;
use crate::carcassonne::{Map, RegionKind, Side, Terrain};

/// An empty square beside the map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub pattern: Pattern,
    /// The part behind each of the pattern's ends.
    pub parts: [PartId; 12],
    pub danger: Danger,
}

/// What the next tile can do to a square, from beside it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Danger {
    /// The chance that it can leave no tile that fits there.
    pub kill: f32,
    /// How much it can lower the chance of drawing a tile that fits.
    pub squeeze: f32,
}

impl Gap {
    pub fn read(map: &Map, odds: &mut Odds, cell: CellId) -> Self {
        let (pattern, mut parts) = (Pattern::of(map.grid(), cell), [PartId::new(0, 0); 12]);
        for (part, end) in parts.iter_mut().zip(&odds.work_out(pattern).ends) {
            if let Some(laid) = map.grid().beyond(cell, end.side) {
                let index = laid.tile.rim(end.side.opposite())[2 - end.third];
                *part = PartId::new(laid.id, index.into());
            }
        }
        Self { pattern, parts, danger: Danger::default() }
    }
}

/// What the empty squares that a region needs hold for it: one of them, or all together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub squares: f32,
    /// Sums of the chances that a given player draws a tile that fits, that the next tile fits, and
    /// that the next tile closes the region there.
    pub room: f32,
    pub fit_next: f32,
    pub close_next: f32,
    /// Sums of the squares' [`Danger`].
    pub kill: f32,
    pub squeeze: f32,
    /// Sums of the chances that the next tile starts a region beside such a square, and that a
    /// later one joins it on. The second is for starts that touch this region already, and so must
    /// be cut off from it.
    pub invasion: f32,
    pub close_invasion: f32,
    /// Products of the chances that a given player draws a tile that fits, and one that closes.
    pub fit: f32,
    pub close: f32,
    /// The least of each of those.
    pub worst_fit: f32,
    pub worst_close: f32,
}

impl Prospect {
    pub const CLOSED: Self = Self {
        squares: 0.0,
        room: 0.0,
        fit_next: 0.0,
        close_next: 0.0,
        kill: 0.0,
        squeeze: 0.0,
        invasion: 0.0,
        close_invasion: 0.0,
        fit: 1.0,
        close: 1.0,
        worst_fit: 1.0,
        worst_close: 1.0,
    };

    /// A square that any tile which fits will close, as round a cloister.
    #[inline]
    pub fn of_square(chances: &Chances, Danger { kill, squeeze }: Danger) -> Self {
        let (ever, next) = (chances.fitting.ever, chances.fitting.next);
        Self {
            squares: 1.0,
            room: ever,
            fit_next: next,
            close_next: next,
            kill,
            squeeze,
            fit: ever,
            close: ever,
            worst_fit: ever,
            worst_close: ever,
            ..Self::CLOSED
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        let least = |a: f32, b: f32| if a < b { a } else { b };
        *self = Self {
            squares: self.squares + other.squares,
            room: self.room + other.room,
            fit_next: self.fit_next + other.fit_next,
            close_next: self.close_next + other.close_next,
            kill: self.kill + other.kill,
            squeeze: self.squeeze + other.squeeze,
            invasion: self.invasion + other.invasion,
            close_invasion: self.close_invasion + other.close_invasion,
            fit: self.fit * other.fit,
            close: self.close * other.close,
            worst_fit: least(self.worst_fit, other.worst_fit),
            worst_close: least(self.worst_close, other.worst_close),
        };
    }
}

/// A part of a tile that faces an empty square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub part: PartId,
    pub cell: CellId,
    pub prospect: Prospect,
}

/// How two regions bear on each other.
#[derive(Clone, Copy, Debug)]
pub(super) enum Relation {
    /// One tile can join them. The chances are that a given player draws it, and that it is next.
    Join { ever: f32, next: f32 },
    /// Two tiles can join them, with this chance.
    Near(f32),
    /// Both need a tile on the same square to be completed.
    SameGap,
}

/// A relation between two regions, at an empty square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub parts: [PartId; 2],
    pub cell: CellId,
    pub relation: Relation,
}

/// Some of the empty squares beside a map.
#[derive(Clone, Debug, Default)]
pub(super) struct Border {
    pub edges: Vec<Edge>,
    pub contacts: Vec<Contact>,
}

/// The empty squares beside the map that lie next to one of them.
#[inline]
pub(super) fn gaps_beside<'a>(
    map: &'a Map,
    gaps: &'a [Option<Gap>],
    cell: CellId,
) -> impl Iterator<Item = (Side, CellId, &'a Gap)> {
    let (grid, square) = (map.grid(), map.grid().square(cell));
    Side::ALL.into_iter().filter(move |&side| grid.beyond(cell, side).is_none()).filter_map(
        move |side| {
            let next = grid.find(square.beyond(side))?;
            Some((side, next, gaps[next as usize].as_ref()?))
        },
    )
}

/// The chance that the next tile fits on a square, and starts a region of a kind towards one side.
#[inline]
fn opening(chances: &Chances, side: Side, kind: RegionKind) -> f32 {
    let showing = |terrain: Terrain| chances.showing[side.index()][terrain as usize].next;
    match kind {
        RegionKind::City => showing(Terrain::City),
        RegionKind::Road => showing(Terrain::Road),
        _ => (showing(Terrain::Grass) + showing(Terrain::Road)) / 2.0,
    }
}

impl Border {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.contacts.clear();
    }

    /// Adds a square, and notes its danger. `gaps` has all of the map's empty squares, by cell.
    pub fn add(&mut self, map: &Map, odds: &Odds, gaps: &mut [Option<Gap>], cell: CellId) {
        let Some(gap) = gaps[cell as usize] else { return };
        let (chances, region) = (odds.of(gap.pattern), |part| map.partition().region_of(part));
        let (mut danger, mut invasions) = (Danger::default(), [[0.0; 2]; 12]);
        for (side, next, other) in gaps_beside(map, gaps, cell) {
            let (theirs, back) = (odds.of(other.pattern), side.opposite());
            for (laid, left) in
                theirs.showing[back.index()].iter().zip(&chances.showing[side.index()])
            {
                let lost = chances.fitting.ever - left.ever;
                danger.squeeze += laid.next * lost;
                danger.kill += if left.ever == 0.0 { laid.next * lost } else { 0.0 };
            }
            for ((end, &part), invasion) in chances.ends.iter().zip(&gap.parts).zip(&mut invasions)
            {
                let (reach, mut is_close) = (end.reaching[side.index()].ever, false);
                let alike =
                    theirs.ends.iter().zip(other.parts).filter(|one| one.0.kind == end.kind);
                for (their_end, their_part) in alike {
                    let chance = reach * their_end.reaching[back.index()].ever;
                    if region(their_part) == region(part) {
                        is_close = true;
                    } else if cell < next && chance > 0.0 {
                        let relation = Relation::Near(chance);
                        self.contacts.push(Contact { parts: [part, their_part], cell, relation });
                    }
                }
                invasion[usize::from(is_close)] += reach * opening(theirs, back, end.kind);
            }
        }
        gaps[cell as usize] = Some(Gap { danger, ..gap });
        let square = Prospect::of_square(chances, danger);
        for (index, End { closing, .. }) in chances.ends.iter().enumerate() {
            let (part, [invasion, close_invasion]) = (gap.parts[index], invasions[index]);
            if gap.parts[..index].iter().all(|&earlier| region(earlier) != region(part)) {
                let (close, close_next) = (closing.ever, closing.next);
                let prospect = Prospect {
                    close,
                    worst_close: close,
                    close_next,
                    invasion,
                    close_invasion,
                    ..square
                };
                self.edges.push(Edge { part, cell, prospect });
            }
        }
        self.add_contacts(map, chances, &gap, cell);
    }

    fn add_contacts(&mut self, map: &Map, chances: &Chances, gap: &Gap, cell: CellId) {
        let mut add = |ends: [usize; 2], relation| {
            let parts = ends.map(|end| gap.parts[end]);
            if map.partition().region_of(parts[0]) != map.partition().region_of(parts[1]) {
                self.contacts.push(Contact { parts, cell, relation });
            }
        };
        for &(ends, draw) in chances.joins.iter().filter(|join| join.1.ever > 0.0) {
            add(ends, Relation::Join { ever: draw.ever, next: draw.next });
        }
        let can_close = |&end: &usize| chances.ends[end].kind != RegionKind::Field;
        for end in (0..chances.ends.len()).filter(can_close) {
            (0..end).filter(can_close).for_each(|other| add([end, other], Relation::SameGap));
        }
    }
}
