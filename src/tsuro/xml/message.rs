//! The calls and replies between a referee and its players. They are written strictly, as one
//! compact line, and read generously.

use super::tree::{self, Element};
use super::{Place, write};
use crate::FormatError;
use crate::tsuro::{Call, Color, Error, Reply};
use crate::words::{clipped, is_xml_char, quoted};

/// A full board takes under 10,000 bytes.
pub const MAX_MESSAGE_BYTES: usize = 1 << 16;
const MAX_NAME_CHARS: usize = 60;

const NAMES: [&str; 9] = [
    "get-name",
    "initialize",
    "place-pawn",
    "play-turn",
    "end-game",
    "player-name",
    "void",
    "pawn-loc",
    "tile",
];

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window == wanted)
}

/// Where the first element begins, past white space, a byte-order mark, declarations and comments.
fn start_of(bytes: &[u8]) -> Option<usize> {
    let mut rest = bytes;
    loop {
        rest = match rest.trim_ascii_start() {
            [0xef, 0xbb, 0xbf, rest @ ..] => rest,
            [b'<', b'?', rest @ ..] => &rest[find(rest, b"?>")? + 2..],
            [b'<', b'!', b'-', b'-', rest @ ..] => &rest[find(rest, b"-->")? + 3..],
            [] | [0xef] | [0xef, 0xbb] | b"<" | b"<!" | b"<!-" => return None,
            rest => return Some(bytes.len() - rest.len()),
        };
    }
}

/// Where in some bytes the first message lies, once its closing tag has come. No line end is needed.
///
/// # Errors
/// As soon as the bytes cannot begin a message of the protocol, or are too many.
pub fn first_message(bytes: &[u8]) -> Result<Option<(usize, usize)>, FormatError> {
    let seen = &bytes[..bytes.len().min(MAX_MESSAGE_BYTES)];
    let span = match start_of(seen) {
        Some(start) => length_of(&seen[start..])?.map(|length| (start, start + length)),
        None => None,
    };
    if span.is_none() && seen.len() == MAX_MESSAGE_BYTES {
        return Err(FormatError::new("the message is too long: the limit is 64 KiB"));
    }
    Ok(span)
}

fn length_of(message: &[u8]) -> Result<Option<usize>, FormatError> {
    let rest = message.strip_prefix(b"<").unwrap_or(b">");
    let length = rest.iter().position(|byte| byte.is_ascii_whitespace() || b"/>".contains(byte));
    let could_be = |name: &&str| {
        length.map_or_else(
            || name.as_bytes().starts_with(rest),
            |length| name.as_bytes() == &rest[..length],
        )
    };
    let Some(name) = NAMES.into_iter().find(could_be) else {
        let start = String::from_utf8_lossy(&message[..message.len().min(240)]).into_owned();
        return Err(FormatError::new(format!(
            "no message of the protocol begins {}",
            quoted(start.trim_end())
        )));
    };
    let closed_after = |offset: usize| Some(offset + find(&message[offset..], b">")? + 1);
    let is_empty = |&end: &usize| message[..end].ends_with(b"/>");
    Ok(closed_after(0)
        .filter(is_empty)
        .or_else(|| closed_after(find(message, format!("</{name}").as_bytes())?)))
}

fn colors(name: &str, colors: &[Color]) -> Result<String, Error> {
    Ok(write::tag(name, colors.iter().map(write::color).collect::<Result<String, _>>()?))
}

impl Call {
    /// # Errors
    /// If the board or a colour cannot be written.
    pub fn to_xml(&self) -> Result<String, Error> {
        let content = match self {
            Self::GetName => String::new(),
            Self::Initialize { color, colors: all } => write::color(color)? + &colors("list", all)?,
            Self::PlacePawn { board } => write::board(board)?,
            Self::PlayTurn { board, hand, pile_size } => {
                let hand: String = hand.iter().copied().map(write::tile).collect();
                write::board(board)? + &write::tag("set", hand) + &write::tag("n", pile_size)
            }
            Self::EndGame { board, winners } => write::board(board)? + &colors("set", winners)?,
        };
        Ok(write::tag(self.name(), content))
    }

    /// A player's own colour is added to the list of `initialize`, if it is left out.
    ///
    /// # Errors
    /// If the text is not one call.
    pub fn from_xml(text: &str) -> Result<Self, FormatError> {
        let call = tree::parse(text)?;
        Ok(match call.name.as_str() {
            "get-name" => call.exactly::<0>("get-name").map(|_| Self::GetName)?,
            "initialize" => {
                let [color, all] = call.exactly("initialize")?;
                let (color, mut colors) = (color.color()?, all.list_or_set(Element::color)?);
                colors.extend((!colors.contains(&color)).then(|| color.clone()));
                Self::Initialize { color, colors }
            }
            "place-pawn" => Self::PlacePawn { board: call.exactly::<1>("place-pawn")?[0].board()? },
            "play-turn" => {
                let [board, hand, pile] = call.exactly("play-turn")?;
                Self::PlayTurn {
                    board: board.board()?,
                    hand: hand.list_or_set(Element::tile)?,
                    pile_size: pile.number("n")?,
                }
            }
            "end-game" => {
                let [board, winners] = call.exactly("end-game")?;
                Self::EndGame {
                    board: board.board()?,
                    winners: winners.list_or_set(Element::color)?,
                }
            }
            other => {
                return Err(call.error(format!("expected a call of the referee, found <{other}>")));
            }
        })
    }
}

impl Reply {
    /// A name as it is kept: short, and on one line.
    pub fn name(text: &str) -> Self {
        let words: Vec<&str> = text.split_whitespace().collect();
        Self::Name(
            clipped(&words.join(" "), MAX_NAME_CHARS).replace(|c| !is_xml_char(c), "\u{fffd}"),
        )
    }

    pub fn to_xml(&self) -> String {
        match self {
            Self::Name(name) => write::tag("player-name", quick_xml::escape::partial_escape(name)),
            Self::Void => write::tag("void", ""),
            Self::Pawn(at) => write::place(Place::of(*at)),
            Self::Tile(tile) => write::tile(*tile),
        }
    }

    /// The reply to the call of this name.
    ///
    /// # Errors
    /// If the text is not one such reply.
    pub fn from_xml(call: &str, text: &str) -> Result<Self, FormatError> {
        let reply = tree::parse(text);
        Ok(match call {
            "get-name" => {
                // Players paste their names in as they are, with any & or <.
                let pasted = text
                    .strip_prefix("<player-name>")
                    .and_then(|rest| rest.strip_suffix("</player-name>"));
                let name = reply.and_then(|reply| reply.content("player-name").map(Self::name));
                name.or_else(|error| pasted.map(Self::name).ok_or(error))?
            }
            "place-pawn" => Self::Pawn(reply?.place()?.first_position()),
            "play-turn" => Self::Tile(reply?.tile()?),
            _ => reply?.exactly::<0>("void").map(|_| Self::Void)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_whole_at_its_closing_tag_and_not_before() {
        for text in [
            "<void></void>",
            "\u{feff}<?xml version='1.0'?>\r\n<!-- > --> <void />",
            "<tile>\n<n/></tile\n>",
        ] {
            assert!(
                (0..text.len()).all(|end| first_message(&text.as_bytes()[..end]) == Ok(None)),
                "{text}"
            );
            assert_eq!(
                first_message(format!("{text}\n<void>").as_bytes()).unwrap().unwrap().1,
                text.len()
            );
        }
    }

    #[test]
    fn what_cannot_become_a_message_is_refused_at_once() {
        for text in
            ["hello", "<voi>", "<tiles", &" ".repeat(MAX_MESSAGE_BYTES), &"<tile>".repeat(20_000)]
        {
            assert!(first_message(text.as_bytes()).is_err());
        }
    }

    #[test]
    fn a_name_is_read_with_or_without_escapes() {
        for name in ["A &amp; B &lt;3", "A & B <3", "\n A  &#38; B &lt;3 "] {
            let reply =
                Reply::from_xml("get-name", &format!("<player-name>{name}</player-name>")).unwrap();
            assert_eq!(reply.to_xml(), "<player-name>A &amp; B &lt;3</player-name>");
        }
    }
}
