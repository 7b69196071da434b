//! Bytes to text and back, without loss.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Diagnostic, Outcome};

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    /// No byte says which of UTF-8 and Windows-1252 the file's author uses.
    Ascii,
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// How a file stores its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    pub charset: Charset,
    pub byte_order_mark: bool,
}

impl Encoding {
    pub const UTF8: Self = Self {
        charset: Charset::Utf8,
        byte_order_mark: false,
    };
    pub const WINDOWS_1252: Self = Self {
        charset: Charset::Windows1252,
        byte_order_mark: false,
    };

    pub fn name(self) -> &'static str {
        match self.charset {
            Charset::Ascii | Charset::Utf8 => "UTF-8",
            Charset::Utf16Le | Charset::Utf16Be => "UTF-16",
            Charset::Windows1252 => "Windows-1252",
        }
    }

    pub fn is_utf16(self) -> bool {
        matches!(self.charset, Charset::Utf16Le | Charset::Utf16Be)
    }

    /// The bytes for `text`, or the first character that this encoding cannot hold.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, char> {
        let units = || {
            self.byte_order_mark
                .then_some(0xFEFF)
                .into_iter()
                .chain(text.encode_utf16())
        };
        let mark = if self.byte_order_mark { UTF8_MARK } else { &[] };
        match self.charset {
            Charset::Ascii | Charset::Utf8 => Ok([mark, text.as_bytes()].concat()),
            Charset::Utf16Le => Ok(units().flat_map(u16::to_le_bytes).collect()),
            Charset::Utf16Be => Ok(units().flat_map(u16::to_be_bytes).collect()),
            Charset::Windows1252 => match WINDOWS_1252.encode(text) {
                (bytes, _, false) => Ok([mark, &bytes].concat()),
                _ => Err(text
                    .chars()
                    .find(|&c| windows_1252_byte(c).is_none())
                    .unwrap_or('?')),
            },
        }
    }
}

/// The byte that Windows-1252 has for `c`.
pub fn windows_1252_byte(c: char) -> Option<u8> {
    if c.is_ascii() {
        return Some(c as u8);
    }
    let mut buffer = [0; 4];
    let (bytes, _, lost) = WINDOWS_1252.encode(c.encode_utf8(&mut buffer));
    (!lost).then(|| bytes[0])
}

/// Reads text in whichever encoding it has. Encoding the result gives the same bytes again.
///
/// Whatever is not valid UTF-8 is Windows-1252, in which every byte means something.
pub fn decode(bytes: &[u8]) -> Outcome<(String, Encoding)> {
    if let Some(encoding) = utf16_of(bytes) {
        let body = &bytes[if encoding.byte_order_mark { 2 } else { 0 }..];
        let decoder = if encoding.charset == Charset::Utf16Le {
            UTF_16LE
        } else {
            UTF_16BE
        };
        return match decoder.decode_without_bom_handling_and_without_replacement(body) {
            Some(text) => Ok((text.into_owned(), encoding)),
            None => Err(
                Diagnostic::error("it is UTF-16 text, but damaged or cut short")
                    .with_hint("open it in an editor and save it as UTF-8"),
            ),
        };
    }
    let body = bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes);
    let byte_order_mark = body.len() < bytes.len();
    let (text, charset) = match std::str::from_utf8(body) {
        Ok(text) if !byte_order_mark && text.is_ascii() => (text.to_owned(), Charset::Ascii),
        Ok(text) => (text.to_owned(), Charset::Utf8),
        Err(_) => (
            WINDOWS_1252
                .decode_without_bom_handling(body)
                .0
                .into_owned(),
            Charset::Windows1252,
        ),
    };
    Ok((
        text,
        Encoding {
            charset,
            byte_order_mark,
        },
    ))
}

/// The start of a file as text, for telling what it is. `head` may end inside a character.
pub fn decode_head(head: &[u8]) -> String {
    let decoder = match utf16_of(head).map(|encoding| encoding.charset) {
        Some(Charset::Utf16Le) => UTF_16LE,
        Some(_) => UTF_16BE,
        None => encoding_rs::UTF_8,
    };
    decoder.decode(head).0.into_owned()
}

/// UTF-16 shows by its mark, or else by Latin letters that alternate with zeros.
pub fn utf16_of(bytes: &[u8]) -> Option<Encoding> {
    let pairs = bytes[..bytes.len().min(128)].chunks_exact(2);
    let latin = |letter: usize| {
        let count = pairs
            .clone()
            .filter(|pair| pair[letter] >= b'\t' && pair[1 - letter] == 0)
            .count();
        pairs.len() >= 2 && count * 10 >= pairs.len() * 9
    };
    let (charset, byte_order_mark) = match bytes {
        [0xFF, 0xFE, ..] => (Charset::Utf16Le, true),
        [0xFE, 0xFF, ..] => (Charset::Utf16Be, true),
        _ if latin(0) => (Charset::Utf16Le, false),
        _ if latin(1) => (Charset::Utf16Be, false),
        _ => return None,
    };
    Some(Encoding {
        charset,
        byte_order_mark,
    })
}

/// Whether the bytes are no text: more than a few of them are control codes.
pub fn looks_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(2048)];
    let controls = head
        .iter()
        .filter(|&&byte| byte < b'\t' || (14..26).contains(&byte))
        .count();
    controls * 25 > head.len() && utf16_of(bytes).is_none()
}

/// The text with whatever Windows-1252 lacks spelt plainly, or as `?`.
pub fn in_windows_1252(text: &str) -> String {
    let fits = |c: char| -> bool { windows_1252_byte(c).is_some() };
    let mut narrow: String = String::with_capacity(text.len());
    for c in text.chars() {
        if fits(c) {
            narrow.push(c);
        } else {
            narrow += &super::fold::unaccented(&c.to_string()).replace(|c| !fits(c), "?");
        }
    }
    narrow
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_its_bytes_back() {
        for charset in [
            Charset::Utf8,
            Charset::Utf16Le,
            Charset::Utf16Be,
            Charset::Windows1252,
        ] {
            for byte_order_mark in [false, true] {
                let encoding = Encoding {
                    charset,
                    byte_order_mark,
                };
                let bytes = encoding.encode("4 Juzám Djinn\r\n").unwrap();
                assert_eq!(
                    decode(&bytes).unwrap(),
                    ("4 Juzám Djinn\r\n".to_owned(), encoding)
                );
            }
        }
    }

    #[test]
    fn bytes_that_windows_1252_leaves_undefined_survive() {
        let bytes: Vec<u8> = (b' '..=255).collect();
        let (text, encoding) = decode(&bytes).unwrap();
        assert_eq!(encoding.encode(&text).unwrap(), bytes);
    }

    #[test]
    fn a_character_that_does_not_fit_is_named() {
        assert_eq!(Encoding::WINDOWS_1252.encode("Æ → b"), Err('→'));
    }

    #[test]
    fn cut_utf16_is_refused() {
        assert!(
            decode(b"\xFF\xFEa\0b")
                .unwrap_err()
                .message
                .contains("UTF-16")
        );
    }
}
