//! A player's own row: figures in hand and trade goods.

use super::inputs::{Supply, Trade};
use super::network::{Row, Subject};
use super::rows::{View, wait};
use crate::carcassonne::Figure;
use crate::search::inputs::flag;

impl View<'_> {
    /// How many more tokens of one of the goods a player has than the best rival.
    pub fn goods_margin(&self, player: usize, good: usize) -> f32 {
        let held = self.position.goods();
        let most = self.rivals(player).map(|rival| held[rival][good]).max().unwrap_or(0);
        held[player][good] as f32 - most as f32
    }

    /// A player's row. The signals are added to it later.
    pub fn row_of_player(&self, player: usize) -> Row {
        let (stage, supply) = (self.stage(player).values(), self.supply(player).values());
        Row::new(Subject::Player, &[&stage, &supply, &self.trade(player).values()])
    }

    #[inline(always)]
    fn supply(&self, player: usize) -> Supply {
        let (position, holdings) = (self.position, &self.table.holdings);
        let (rules, meeples) = (position.map().rules(), holdings[player].meeples);
        let has = |figure| flag(holdings[player].figures.has(figure));
        let (mut most, mut all, mut has_big) = (0, 0, false);
        for rival in self.rivals(player).map(|rival| &holdings[rival]) {
            (most, all) = (rival.meeples.max(most), all + rival.meeples);
            has_big |= rival.figures.has(Figure::Big);
        }
        Supply {
            meeples: f32::from(meeples) / 7.0,
            meeples_of_four: f32::from(meeples.min(4)) / 4.0,
            has_no_meeple: flag(meeples == 0),
            has_one_meeple: flag(meeples == 1),
            rival_meeples: f32::from(all) / (7 * (position.players() - 1)) as f32,
            rivals_have_none: flag(most == 0),
            rivals_have_one: flag(most == 1),
            next_player_has_none: flag(holdings[position.current_player()].meeples == 0),
            has_big_meeple: has(Figure::Big),
            has_abbot: has(Figure::Abbot),
            has_builder: has(Figure::Builder),
            has_pig: has(Figure::Pig),
            rival_has_big_meeple: flag(has_big),
            wait: wait(position, player) as f32 / 3.0,
            is_second_turn: flag(position.is_second_turn()),
            cloisters_left: self.setting.left.cloisters.min(12.0) / 6.0,
            river_is_open: flag(self.setting.left.river > 0.0),
            plays_with_abbots: flag(rules.has_figure(Figure::Abbot)),
            plays_without_farmers: flag(!rules.options().farmers),
            small_cities_pay_two: flag(rules.options().small_city_points == 2),
            plays_old_farmers: flag(self.pays_a_city_once()),
        }
    }

    #[inline(always)]
    fn trade(&self, player: usize) -> Trade {
        let (held, mut trade) = (self.position.goods(), Trade::default());
        for (good, &in_deck) in self.setting.left.goods.iter().enumerate() {
            if in_deck == 0.0 && held.iter().all(|own| own[good] == 0) {
                continue;
            }
            // Some more of the goods lie in incomplete cities.
            let (margin, open) = (self.goods_margin(player, good), in_deck + 2.0);
            trade.leads += flag(held[player][good] > 0 && margin >= 0.0) / 2.0;
            trade.safe_leads += flag(margin >= open) / 2.0;
            trade.margin_ahead += (margin / open).clamp(0.0, 1.0);
            trade.margin_behind += (-margin / open).clamp(0.0, 1.0);
            trade.level += flag(margin == 0.0) / 2.0;
            trade.goods_left += in_deck.min(12.0) / 20.0;
        }
        trade
    }
}
