//! The small things that tiles show, each round the origin.

use crate::carcassonne::Mark;
use crate::render::svg::{self, Point};

pub const WALL: &str = "#6b4a2e";
pub const STONE: &str = "#f3ead6";
pub const ROOF: &str = "#b5452f";
pub const HEDGE: &str = "#6f8f48";
pub const WATER: &str = "#6fb3d9";
pub const BANK: &str = "#3c7ea8";

const ORIGIN: Point = Point(0, 0);

pub fn mark(mark: Mark) -> String {
    let token = |symbol: String| svg::disc(ORIGIN, 11, "#fffdf5", WALL) + &symbol;
    match mark {
        Mark::Pennant => {
            svg::outlined("M-9-10H9V1Q9 8 0 12Q-9 8-9 1Z", "#1d4f9e", "#fff", 2.0)
                + &svg::filled("M-8-9H0V0H8Q8 7 0 11V0H-8Z", "#fff")
        }
        Mark::Wine => token(
            svg::filled("M-4-8H4Q9 0 4 8H-4Q-9 0-4-8Z", "#7d2447")
                + &svg::stroked("M-6-3H6M-6 3H6", "#f0d9a8", 1.3),
        ),
        Mark::Grain => token(svg::stroked(
            "M0 9V-9M0-3L-4-7M0-3L4-7M0 1L-5-3M0 1L5-3M0 5L-5 1M0 5L5 1",
            "#a87400",
            2.0,
        )),
        Mark::Cloth => token(
            svg::filled("M-7-5Q-3-8 0-5T7-5V5Q3 8 0 5T-7 5Z", "#1f7f8c")
                + &svg::stroked("M-7 0Q-3-3 0 0T7 0", "#fff", 1.3),
        ),
        Mark::Cathedral => {
            svg::outlined("M-17-8H-7V0H7V-8H17V20H-17Z", STONE, WALL, 1.5)
                + &svg::filled("M-19-8L-12-25L-5-8ZM5-8L12-25L19-8ZM-7 1L0-9L7 1Z", "#3f5568")
                + &svg::filled("M-4 20V13Q0 7 4 13V20ZM-14-3h4v8h-4zM10-3h4v8h-4z", WALL)
                + &svg::stroked("M0-9V-18M-3-15H3", WALL, 1.6)
        }
        Mark::Inn => {
            format!(
                r#"<ellipse cy="5" rx="13" ry="7" fill="{WATER}" stroke="{BANK}" stroke-width="1.5"/>"#
            ) + &svg::outlined("M-7-3H7V5H-7Z", STONE, WALL, 1.2)
                + &svg::filled("M-10-2L-5-11H5L10-2ZM-2 5V0H2V5Z", "#d0241b")
        }
    }
}

/// Of radius 24.
pub fn cloister() -> String {
    svg::disc(ORIGIN, 24, "#c9dd9b", HEDGE)
        + &svg::outlined("M-17 2H17V18H-17ZM-6-12H6V18H-6Z", STONE, WALL, 1.5)
        + &svg::filled("M-20 3L-14-6H-6V3ZM20 3L14-6H6V3ZM-9-11L0-22L9-11Z", ROOF)
        + &svg::filled("M-3 18V10Q0 5 3 10V18ZM-2-7h4v6h-4z", WALL)
        + &svg::stroked("M0-21V-30M-4-27H4", WALL, 2.0)
}

/// Of radius 24: flower beds inside a hedge.
pub fn garden() -> String {
    let beds =
        [(-10, -10, "#e8618c"), (10, -10, "#f6d34a"), (10, 10, "#e8618c"), (-10, 10, "#f6d34a")];
    svg::outlined("M-12-21H12L21-12V12L12 21H-12L-21 12V-12Z", "#cfe6a0", "#2f6b34", 5.0)
        + &svg::stroked("M0-19V19M-19 0H19", "#fdfaf0", 4.0)
        + &beds.map(|(x, y, bloom)| svg::disc(Point(x, y), 5, bloom, "#fff")).concat()
}
