//! XML text to a tree of elements, within the limits on size and depth.

use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, Event};

use crate::FormatError;
use crate::error::{MAX_DEPTH, bounded};
use crate::words::clipped;

/// An element that knows where it began, for error messages.
pub(super) struct Element<'a> {
    pub name: String,
    pub children: Vec<Self>,
    /// Its own text, without the white space that was typed round it.
    pub text: String,
    /// White space that counts only if more text follows.
    gap: String,
    source: &'a str,
    offset: usize,
}

impl<'a> Element<'a> {
    fn new(name: &str, source: &'a str, offset: usize) -> Self {
        let name = clipped(name, 60);
        Self { name, children: Vec::new(), text: String::new(), gap: String::new(), source, offset }
    }

    pub fn error(&self, problem: impl Display) -> FormatError {
        FormatError::at(self.source, self.offset, problem)
    }

    fn add_exact(&mut self, text: &str) {
        if !self.text.is_empty() {
            self.text += &self.gap;
        }
        self.gap.clear();
        self.text += text;
    }

    fn add_typed(&mut self, text: &str) {
        let (before, rest) = text.split_at(text.len() - text.trim_start().len());
        let (core, after) = rest.split_at(rest.trim_end().len());
        self.gap += before;
        if !core.is_empty() {
            self.add_exact(core);
        }
        self.gap += after;
    }
}

/// Only character references and XML's five built-in entities are read.
fn resolve(reference: &BytesRef<'_>) -> Result<String, String> {
    if let Some(character) = reference.resolve_char_ref().map_err(|error| error.to_string())? {
        return Ok(character.into());
    }
    let name = reference.xml10_content();
    let known = resolve_xml_entity(&name).map(str::to_owned);
    known.ok_or_else(|| format!("the entity &{}; is not allowed", clipped(&name, 60)))
}

/// The one top element of `text`.
pub(super) fn parse(text: &str) -> Result<Element<'_>, FormatError> {
    let text = bounded(text)?;
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    // `current` begins as a nameless holder for the top element.
    let (mut current, mut parents) = (Element::new("", text, 0), Vec::new());
    loop {
        let offset = reader.buffer_position() as usize;
        let here = |problem: &dyn Display| {
            FormatError::at(text, offset, clipped(&problem.to_string(), 200))
        };
        match reader.read_event().map_err(|error| here(&error))? {
            Event::Start(_) if parents.len() == MAX_DEPTH => {
                return Err(here(&format!(
                    "elements are nested too deep (the depth limit is {MAX_DEPTH})"
                )));
            }
            Event::Start(_) if parents.is_empty() && !current.children.is_empty() => {
                return Err(here(&"a second value begins here; expected one value"));
            }
            Event::Start(start) => {
                let child = Element::new(start.name().as_ref(), text, offset);
                parents.push(std::mem::replace(&mut current, child));
            }
            Event::End(_) => {
                let parent = parents.pop().ok_or_else(|| here(&"this end tag has no start tag"))?;
                let child = std::mem::replace(&mut current, parent);
                current.children.push(child);
            }
            Event::Text(content) => current.add_typed(&content.xml10_content()),
            Event::CData(content) => current.add_exact(&content.xml10_content()),
            Event::GeneralRef(reference) => {
                current.add_exact(&resolve(&reference).map_err(|why| here(&why))?)
            }
            Event::DocType(_) => {
                return Err(here(&"a DOCTYPE is not allowed"));
            }
            Event::Eof if parents.is_empty() => {
                return current
                    .children
                    .pop()
                    .ok_or_else(|| here(&"expected an element, found nothing"));
            }
            Event::Eof => return Err(here(&format!("the text ends before </{}>", current.name))),
            Event::Empty(_) | Event::Comment(_) | Event::Decl(_) | Event::PI(_) => {}
        }
        if parents.is_empty() && !current.text.is_empty() {
            return Err(here(&format!(
                "expected an element, found the text {:?}",
                clipped(&current.text, 40)
            )));
        }
    }
}
