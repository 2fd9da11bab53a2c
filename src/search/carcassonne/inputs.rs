//! The networks' inputs. Each is scaled to lie near the range from 0 to 1, and a yes is 1.
//!
//! After any change here, train the networks again.

use crate::search::inputs::inputs;

inputs! {
    /// How far the game has gone for one player. Every network reads it.
    Stage {
        /// Always 1.
        bias,
        /// The player's turns to come: of all, of the last ten, and of the last three.
        turns_left,
        turns_of_ten,
        turns_of_three,
        has_no_turn,
        moves_next,
        /// The players beyond two.
        more_players,
        plays_with_big_meeples,
        plays_with_builders,
        cathedrals_left,
    }
}

inputs! {
    /// A player's figures in a region. For a free region, they are those of no player.
    Stake {
        points_now,
        points_hoped,
        is_shared,
        is_outnumbered,
        leads_by_two,
        trails_by_two,
        /// The player's strength there, beyond one meeple's.
        spare_strength,
        has_big_meeple,
        /// A builder, pig or abbot.
        has_specialist,
        rivals,
    }
}

inputs! {
    /// What other regions mean for a stake. For a free region, it is a meeple of the next player's.
    /// Points are weighed by their chances.
    Neighbours {
        /// Of the joins by one tile that would raise the player's lead: the greatest gain, their
        /// chances, and what the very next tile gains.
        good_join,
        good_join_chance,
        good_join_next,
        /// The same for joins that would lower it.
        bad_join,
        bad_join_chance,
        bad_join_next,
        /// The most that a join adds to the player's own points, and takes from them.
        join_gain,
        join_loss,
        /// Of joins that leave the lead as it is: their chances, and the most points in one.
        even_join_chance,
        even_join_points,
        /// Of joins to free regions: their chances, the most points in one, and those in all.
        /// For a field, these are the cities that it could gain.
        free_join_chance,
        free_join_points,
        free_join_total,
        /// The greatest gain, loss and free points by a join that takes two tiles.
        good_far_join,
        bad_far_join,
        free_far_join,
        /// The points in other regions that need one of the same squares: the player's, and rivals'.
        own_points_at_gaps,
        rival_points_at_gaps,
    }
}

inputs! {
    /// How a road, city, cloister or garden may be completed. See also `Prospect`.
    Completion {
        points_if_complete,
        squares_needed,
        needs_one_square,
        is_blocked,
        all_close,
        all_fit,
        worst_close,
        worst_fit,
        room,
        fit_next,
        close_next,
        complete_next,
        /// That the next tile can block a square for good, and how much it can narrow the squares.
        kill,
        squeeze,
        /// That a new follower gets in with two tiles.
        invasion,
        close_invasion,
        has_inn_or_cathedral,
        goods,
        /// Those of its goods in which a token could change who has most.
        contested_goods,
        /// Whether the city will pay a farmer of the player's, and one of a rival's.
        feeds_own_farmer,
        feeds_rival_farmer,
    }
}

inputs! {
    /// How a field may grow.
    Farm {
        /// Sums over the incomplete cities beside it, of the chances to close and to fit them.
        cities_closing,
        cities_fitting,
        /// Of the cities that need one square, and those that the next tile completes.
        cities_near,
        cities_next,
        /// Of the cities that the player holds, and that only rivals hold.
        own_cities_closing,
        rival_cities_closing,
        /// Of the cities that the next tile can block.
        cities_in_danger,
        /// The empty squares beside it: of all, and of the first four.
        squares,
        squares_of_four,
        is_enclosed,
        room,
        fit_next,
        size,
        invasion,
        close_invasion,
        /// The rules of the first edition, and of the first two.
        pays_four,
        pays_a_city_once,
    }
}

inputs! {
    /// What a player has in hand, and the rules that change its worth.
    Supply {
        meeples,
        meeples_of_four,
        has_no_meeple,
        has_one_meeple,
        /// The rivals' meeples: their mean, and whether all of them have none or at most one.
        rival_meeples,
        rivals_have_none,
        rivals_have_one,
        next_player_has_none,
        has_big_meeple,
        has_abbot,
        has_builder,
        has_pig,
        rival_has_big_meeple,
        /// The turns before the player's next one.
        wait,
        is_second_turn,
        cloisters_left,
        river_is_open,
        plays_with_abbots,
        plays_without_farmers,
        small_cities_pay_two,
        plays_old_farmers,
    }
}

inputs! {
    /// A player's trade goods, summed over the three kinds.
    Trade {
        /// In how many the player has most, and in how many that can no longer change.
        leads,
        safe_leads,
        /// The player's margins over the best rivals, as parts of what could still change hands.
        margin_ahead,
        margin_behind,
        level,
        goods_left,
    }
}

inputs! {
    /// What a tile would do on a square, for the shortlist. Sums count the mover's regions up, and
    /// the rivals' down.
    Placement {
        meeples,
        has_no_meeple,
        neighbours,
        /// What its joins of roads and cities, and of fields, add to the mover's lead.
        lead_by_joins,
        lead_by_fields,
        best_free_field,
        new_cities_for_farmers,
        completes_for_farmers,
        cloisters_helped,
        cloisters_completed,
        /// The tiles round its own cloister or garden.
        new_cloister,
        goods,
        extends_builder,
        /// The points in a region that one more tile could join to a free part of this one.
        free_meets_own,
        free_meets_rival,
        free_meets_rival_field,
        /// What such a join would bring, where both hold figures.
        held_meets_held,
    }
}

inputs! {
    /// What that tile would do to the roads and cities of the mover, of the rivals, or of nobody.
    Effect {
        roads,
        cities,
        /// The points in those that it gives no new end, and more than one.
        closed_points,
        widened_points,
        completed,
        completed_points,
        /// The points in those that it gives an inn or a cathedral.
        points_at_risk,
        /// The points that hang on squares beside it, by how much less likely a tile is to fit there
        /// at all, and next.
        narrowed_points,
        slowed_points,
    }
}

/// What the networks for regions pass on to the network for a player, which reads their sums.
/// Training decides what each means.
pub(super) const SIGNALS: [&str; 7] =
    ["signal_1", "signal_2", "signal_3", "signal_4", "signal_5", "signal_6", "signal_7"];
