//! The networks' inputs. Each is scaled to lie near the range from 0 to 1, and a yes is 1.
//! "The player" is the one who has just moved.
//!
//! After any change here, train the networks again.

use crate::search::inputs::inputs;

inputs! {
    /// How far the game has gone.
    Stage {
        /// The empty squares: of all, and of the last ten.
        squares_left,
        squares_of_ten,
        /// Twice an even share of the win.
        even_share,
        has_drawn,
    }
}

inputs! {
    /// Where a pawn can go from the square that it faces.
    Freedom {
        /// The ports that lead to another empty square: of all, and of the first three.
        ways_out,
        ways_of_three,
        landings,
        /// The empty squares that it could still get to: of all, and of the first six.
        room,
        room_of_six,
    }
}

inputs! {
    /// What the tiles that the player knows of can do.
    Hand {
        safe_tiles,
        has_no_safe_tile,
        best_room,
        best_room_of_six,
        most_neighbours,
        faces,
        landings,
        /// That some tile in the hand is safe, known or not.
        chance_of_safe_tile,
    }
}

inputs! {
    /// The rivals near the player.
    Crowd {
        shares_square,
        /// The rivals who can land on the player's square, and the part of them in the same room.
        threats,
        crowding,
        empty_neighbours,
    }
}

inputs! {
    /// The player's move after the next.
    Ahead {
        safe_lines,
        ways_on,
        ways_on_of_three,
        squares_left_are_odd,
    }
}

inputs! {
    /// The player's own state, as far as it matters against each rival.
    Stakes {
        squares_left,
        squares_of_ten,
        even_share,
        safe_tiles,
        has_no_safe_tile,
        best_room,
        best_room_of_six,
        ways_on,
        squares_left_are_odd,
    }
}

inputs! {
    /// How the player stands to one rival.
    Rivalry {
        /// That the rival has a tile which puts only the player out, and that the rival has a safe one.
        chance_of_strike,
        chance_of_safe_tile,
        common_landings,
        shares_square,
        distance,
        distance_is_odd,
        rival_can_arrive,
        player_can_arrive,
        contested_landings,
        has_no_landing_alone,
        are_separated,
        territory,
        rival_tiles,
    }
}
