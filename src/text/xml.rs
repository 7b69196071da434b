//! This module reads XML as a stream of elements. Entities other than XML's own are never expanded.

use std::io::BufRead;
use std::ops::Range;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::limits::{SizeLimit, check_field};
use super::stream::Metered;
use super::{Diagnostic, Outcome, pattern};

const DEEPEST: usize = 64;

/// An element is handed over once it has ended, and holds the text directly inside it.
pub struct Element {
    /// The name is kept in lower case.
    pub name: String,
    attributes: Vec<(String, String)>,
    pub text: String,
    pub span: Range<usize>,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(have, _)| have.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    }

    fn open(tag: &BytesStart<'_>, start: usize) -> Outcome<Self> {
        // Such a tag would pass for one of another name, and its card would be skipped.
        if tag.local_name().as_ref().contains(char::is_whitespace) {
            return Err(
                broken(&"a tag holds a no-break space").with_hint("replace it with a plain one")
            );
        }
        let attribute = |found: Result<quick_xml::events::attributes::Attribute<'_>, _>| {
            let found = found.map_err(|error| broken(&error))?;
            check_field(&found.value)?;
            // People type a bare `&` in names such as `R&D`.
            let value = unescape(&found.value).unwrap_or_else(|_| found.value.clone());
            Ok((found.key.as_ref().to_owned(), value.into_owned()))
        };
        let attributes =
            tag.attributes().with_checks(false).map(attribute).collect::<Outcome<_>>()?;
        Ok(Self {
            name: tag.local_name().as_ref().to_lowercase(),
            attributes,
            text: String::new(),
            span: start..start,
        })
    }

    fn push(&mut self, text: &str) -> Outcome<()> {
        if !(self.text.is_empty() && text.trim().is_empty()) {
            self.text.push_str(text);
        }
        check_field(&self.text)
    }
}

fn broken(error: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the XML is broken: {error}"))
}

/// Calls `visit` as each element ends, with the elements that are still open around it.
pub fn walk(
    source: impl BufRead,
    limit: SizeLimit,
    mut visit: impl FnMut(Element, &[Element]) -> Outcome<()>,
) -> Outcome<()> {
    let mut reader = quick_xml::Reader::from_reader(Metered::new(source, limit));
    reader.config_mut().allow_dangling_amp = true;
    let mut buffer = Vec::new();
    let mut open = Vec::new();
    loop {
        buffer.clear();
        reader.get_ref().item_bytes().reset();
        let start = reader.buffer_position() as usize;
        let step = match reader.read_event_into(&mut buffer) {
            Ok(Event::Eof) if open.is_empty() => return Ok(()),
            Ok(event) => {
                take(&event, start..reader.buffer_position() as usize, &mut open, &mut visit)
            }
            Err(quick_xml::Error::Io(error)) => Err(reader.get_ref().failure(&error)),
            Err(error) => Err(broken(&error)),
        };
        if let Err(error) = step {
            let line = error.line.unwrap_or(reader.get_ref().line());
            return Err(error.at_line(line));
        }
    }
}

fn take(
    event: &Event<'_>,
    span: Range<usize>,
    open: &mut Vec<Element>,
    visit: &mut impl FnMut(Element, &[Element]) -> Outcome<()>,
) -> Outcome<()> {
    let mut push = |text: &str| open.last_mut().map_or(Ok(()), |element| element.push(text));
    let ended = match event {
        Event::Text(text) => return push(&text.xml10_content()),
        Event::CData(text) => return push(&text.xml10_content()),
        Event::GeneralRef(name) => {
            let written = format!("&{};", name.xml10_content());
            return push(&unescape(&written).unwrap_or_else(|_| written.as_str().into()));
        }
        Event::DocType(text) if text.xml10_content().contains("ENTITY") => {
            return Err(Diagnostic::error("it declares XML entities, which are not expanded")
                .with_hint("remove its DOCTYPE"));
        }
        Event::Eof => {
            return Err(broken(&"it ends inside an element").with_hint("the file may be cut short"));
        }
        Event::Start(_) if open.len() == DEEPEST => {
            return Err(broken(&"its elements nest too deeply"));
        }
        Event::Start(tag) => {
            return Element::open(tag, span.start).map(|element| open.push(element));
        }
        Event::Empty(tag) => Some(Element::open(tag, span.start)?),
        Event::End(_) => open.pop(),
        _ => None,
    };
    ended.map_or(Ok(()), |mut element| {
        element.span.end = span.end;
        visit(element, open)
    })
}

/// Returns where the value of an attribute lies in a written element, between its quotes.
pub fn attribute_span(element: &str, name: &str) -> Option<Range<usize>> {
    let mut attributes =
        pattern!(r#"([A-Za-z:_]+) *= *(?:"([^"]*)"|'([^']*)')"#).captures_iter(element);
    let found = attributes.find(|found| found[1].eq_ignore_ascii_case(name))?;
    found.get(2).or(found.get(3)).map(|value| value.range())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::limits::DECK;

    #[test]
    fn declared_entities_are_refused() {
        let xml = "<!DOCTYPE a [<!ENTITY b \"c\">]><a>&b;</a>";
        assert!(
            walk(xml.as_bytes(), DECK, |_, _| Ok(())).unwrap_err().message.contains("entities")
        );
    }

    #[test]
    fn a_broken_file_names_its_line() {
        assert_eq!(
            walk("<a>\n<b>\n</a>".as_bytes(), DECK, |_, _| Ok(())).unwrap_err().line,
            Some(3)
        );
    }
}
