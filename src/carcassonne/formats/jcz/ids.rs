//! JCloisterZone's names for our tiles.

use crate::carcassonne::{Tile, TileSet};
use crate::words::quoted;

/// Each of its ids, in the order in which it draws from them, with our tile as that lies unturned.
#[rustfmt::skip]
const IDS: [(&str, &str); 88] = [
    ("BA/C", "E0"), ("BA/CC.2", "I3"), ("BA/CCG", "I+g3"), ("BA/CFC.2", "H0"), ("BA/CFCG", "H+g0"),
    ("BA/CFc+", "F0"), ("BA/CFc.1", "G0"), ("BA/CG", "E+g0"), ("BA/CRRR", "L0"), ("BA/CRr", "J0"),
    ("BA/Cc+", "M0"), ("BA/Cc+G", "M+g0"), ("BA/Cc.1", "N0"), ("BA/CcG", "N+g0"), ("BA/CcRr", "P0"),
    ("BA/CcRr+", "O0"), ("BA/Ccc", "R0"), ("BA/Ccc+", "Q0"), ("BA/CccG", "R+g0"), ("BA/CccR", "T0"),
    ("BA/CccR+", "S0"), ("BA/Cccc+", "C0"), ("BA/L", "B0"), ("BA/LR", "A0"), ("BA/RCr", "D0"),
    ("BA/RFr", "U1"), ("BA/RFrG", "U+g1"), ("BA/RRR", "W0"), ("BA/RRRR", "X0"), ("BA/Rr", "V0"),
    ("BA/RrC", "K0"), ("BA/RrG", "V+g0"), ("IC/C!", "IG1"), ("IC/CCC", "IO0"), ("IC/CCCC", "IH0"),
    ("IC/CCCCG", "IH+g0"), ("IC/CCc+", "IP0"), ("IC/CFR", "IJ0"), ("IC/CRCR", "II0"),
    ("IC/CRcR+", "IQ0"), ("IC/CcR", "IF0"), ("IC/CcRr+.i", "IL0"), ("IC/Cccc.c", "IK0"),
    ("IC/LRFR", "ID0"), ("IC/RCc.i", "IN0"), ("IC/RFr.i", "IB0"), ("IC/RFr.iG", "IB+g0"),
    ("IC/RRR.i", "IC0"), ("IC/Rr.i", "IA0"), ("IC/RrC.i", "IM0"), ("IC/RrRr", "IE0"),
    ("RI.1/CICI", "RC0"), ("RI.1/CIRI", "RB0"), ("RI.1/CcII", "RE3"), ("RI.1/I.e", "RL0:3"),
    ("RI.1/IFI", "RD1"), ("RI.1/II", "RG3"), ("RI.1/IIG", "RG+g3"), ("RI.1/LIRI", "RH0"),
    ("RI.1/RIrI", "RK0"), ("RI.1/RrII", "RI1"), ("RI/s", "RA0:0"), ("TB/CCc.c", "TN2"),
    ("TB/CCc.w", "TP0"), ("TB/CFc.w", "TQ0"), ("TB/CR", "TA0"), ("TB/CRc.g", "TE0"),
    ("TB/CRc.w", "TS0"), ("TB/CRcR.w", "TR0"), ("TB/Cc.g", "TG0"), ("TB/Cc.w", "TT0"),
    ("TB/CcCC.c", "TM0"), ("TB/CcCc.w", "TX0"), ("TB/CcR!.w", "TW0"), ("TB/CcR.c", "TK3"),
    ("TB/CcR.cG", "TK+g3"), ("TB/CcRC.c", "TL3"), ("TB/CcRC.g", "TD3"), ("TB/CcRR!.c", "TO0"),
    ("TB/CcRR.w", "TU0"), ("TB/CcRR.wG", "TU+g0"), ("TB/Ccc.g", "TH0"), ("TB/CccR.w", "TV0"),
    ("TB/LRRR", "TJ0"), ("TB/RCc!.g", "TI0"), ("TB/RCc.g", "TF0"), ("TB/RRC", "TC0"),
    ("TB/RRrr", "TB0"),
];

/// Every id with its tile, sorted by id.
pub(super) fn all() -> impl Iterator<Item = (&'static str, Tile)> {
    IDS.into_iter().map(|(id, ours)| (id, Tile::from_name(ours).expect("it is built in")))
}

/// The tile with an id of any version, as it lies unturned.
pub(super) fn tile(id: &str) -> Result<Tile, String> {
    let current = match id.split_once('.').filter(|_| !id.contains('/')) {
        Some(("R1", name)) => format!("RI.1/{name}"),
        Some((set, name)) => format!("{set}/{name}"),
        None => id.to_owned(),
    };
    let current = if current == "RI.1/I.s" { "RI/s" } else { &current };
    let ours = IDS.iter().find(|entry| entry.0 == current).map(|entry| Tile::from_name(entry.1));
    ours.and_then(Result::ok).ok_or_else(|| format!("tilerules has no tile {}", quoted(id)))
}

/// The tile as this box has it, which may be without a symbol.
pub(super) fn in_box(tile: Tile, tiles: &TileSet) -> Tile {
    let own = tiles.counts().find(|(kind, _)| kind.id() == tile.id());
    own.map_or(tile, |(kind, _)| kind.rotated(tile.rotation()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ids_are_sorted() {
        assert!(all().is_sorted_by_key(|(id, _)| id));
    }

    #[test]
    fn older_ids_name_the_same_tiles() {
        for (old, ours) in [("BA.CC.2", "I3"), ("R1.I.s", "RA0"), ("R1.I.e", "RL0:3")] {
            assert_eq!(tile(old).ok(), Tile::from_name(ours).ok());
        }
    }
}
