//! Who has figures where, after a move.

use super::survey::{Cities, SiteId, Survey};
use crate::carcassonne::{Figure, Figures, MAX_PLAYERS, Position, RegionKind};

pub type BySeat<T> = [T; MAX_PLAYERS];

/// What each player's followers count in one region.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strengths(u64);

impl Strengths {
    /// Each player has a byte.
    #[inline]
    pub fn of_one(player: usize, figure: Figure) -> Self {
        Self(u64::from(figure.strength()) << (8 * player))
    }

    #[inline]
    pub fn of(self, player: usize) -> u8 {
        (self.0 >> (8 * player)) as u8
    }

    /// By how much a player is stronger than the strongest other.
    #[inline]
    pub fn margin(self, player: usize) -> i32 {
        let (mut others, mut strongest) = (self.0 & !(0xff << (8 * player)), 0);
        while others != 0 {
            (strongest, others) = (strongest.max(others as u8), others >> 8);
        }
        i32::from(self.of(player)) - i32::from(strongest)
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// The figures in one region. Each set of players has a bit for each seat.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Claim {
    pub strengths: Strengths,
    /// The players with a follower there.
    pub holders: u8,
    /// The players with a builder, pig or abbot there.
    pub specialists: u8,
    /// The players with their big meeple there.
    pub big: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holdings {
    pub meeples: u8,
    pub figures: Figures,
    /// The cities beside the fields that pay this player.
    pub farmed: Cities,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// By site.
    pub claims: Vec<Claim>,
    pub holdings: BySeat<Holdings>,
}

impl Table {
    pub fn read(&mut self, position: &Position, survey: &Survey) {
        let map = position.map();
        self.claims.clear();
        self.claims.resize(survey.sites.len(), Claim::default());
        for piece in map.pieces().iter() {
            let site = survey.site_of(map.partition().region_of(piece.part));
            self.stand(piece.player as usize, piece.figure, site);
        }
        for (player, &meeples) in position.meeples_left().iter().enumerate() {
            let figures = position.figures_left(player).collect();
            self.holdings[player] = Holdings { meeples, figures, farmed: 0 };
        }
        for (site, claim) in survey.sites.iter().zip(&self.claims) {
            if site.kind == RegionKind::Field {
                for player in crate::bits::ones(claim.holders) {
                    let is_paid = claim.strengths.margin(player) >= 0;
                    self.holdings[player].farmed |= if is_paid { site.cities } else { 0 };
                }
            }
        }
    }

    fn stand(&mut self, player: usize, figure: Figure, site: SiteId) {
        let claim = &mut self.claims[site];
        claim.strengths = claim.strengths.with(Strengths::of_one(player, figure));
        claim.holders |= u8::from(figure.is_follower()) << player;
        claim.specialists |= u8::from(!matches!(figure, Figure::Meeple | Figure::Big)) << player;
        claim.big |= u8::from(figure == Figure::Big) << player;
    }

    /// Moves a figure from a supply to an incomplete region, which is far quicker than playing the
    /// turn again with it. Returns what it has replaced.
    pub fn put(
        &mut self,
        survey: &Survey,
        (player, figure, site): (usize, Figure, SiteId),
    ) -> (Claim, Holdings) {
        let before = (self.claims[site], self.holdings[player]);
        self.stand(player, figure, site);
        let own = &mut self.holdings[player];
        own.meeples -= u8::from(figure == Figure::Meeple);
        own.figures = own.figures.without(figure);
        if survey.sites[site].kind == RegionKind::Field && figure.is_follower() {
            own.farmed |= survey.sites[site].cities;
        }
        before
    }
}
