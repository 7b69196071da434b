//! This module turns bytes into text and back without loss.

use std::io::{BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Diagnostic, Outcome};

/// This tells the detector that a text is from Western Europe, so that it reads a lone `Barad-dûr` as Windows-1252 and
/// not as Baltic.
const WESTERN_DOMAIN: &[u8] = b"de";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    pub byte_order_mark: bool,
}

impl Encoding {
    pub const UTF8: Self = Self { charset: UTF_8, byte_order_mark: false };
    pub const WINDOWS_1252: Self = Self { charset: WINDOWS_1252, byte_order_mark: false };

    /// Finds the encoding by its byte order mark, or else with the detector. `whole` is false if the bytes are only the
    /// start of a file.
    fn of(bytes: &[u8], whole: bool) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // Lines of ASCII tell the detector nothing. Skipping them cuts 86 ms to 5 for a game's catalog of 3 MB.
        for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
            detector.feed(line, false);
        }
        detector.feed(&[], whole);
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(charset, _)| charset);
        Self {
            charset: marked.unwrap_or(detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)),
            byte_order_mark: marked.is_some(),
        }
    }

    pub fn name(self) -> String {
        self.charset.name().replace("windows", "Windows")
    }

    pub fn is_utf16(self) -> bool {
        [UTF_16LE, UTF_16BE].contains(&self.charset)
    }

    /// Returns the bytes for `text`, or the first character that this encoding cannot hold.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, char> {
        let text = if self.byte_order_mark { &format!("\u{FEFF}{text}") } else { text };
        // The library reads UTF-16, and does not write it.
        if self.is_utf16() {
            return Ok(text
                .encode_utf16()
                .flat_map(if self.charset == UTF_16LE {
                    u16::to_le_bytes
                } else {
                    u16::to_be_bytes
                })
                .collect());
        }
        match self.charset.encode(text) {
            (bytes, _, false) => Ok(bytes.into_owned()),
            _ => Err(text.chars().find(|c| self.charset.encode(&c.to_string()).2).unwrap_or('?')),
        }
    }
}

pub fn windows_1252_byte(c: char) -> Option<u8> {
    if c.is_ascii() {
        return Some(c as u8);
    }
    let mut buffer = [0; 4];
    let (bytes, _, lost) = WINDOWS_1252.encode(c.encode_utf8(&mut buffer));
    (!lost).then(|| bytes[0])
}

/// Reads text in whichever encoding it has. Encoding the result gives the same bytes again.
pub fn decode(bytes: &[u8]) -> Outcome<(String, Encoding)> {
    let encoding = Encoding::of(bytes, true);
    match encoding.charset.decode(bytes) {
        (text, _, false) => Ok((text.into_owned(), encoding)),
        _ => Err(Diagnostic::error(format!(
            "it is {} text, but damaged or cut short",
            encoding.name()
        ))
        .with_hint("open it in an editor and save it as UTF-8")),
    }
}

/// Decodes the start of a file, so that its kind can be told. `head` may end inside a character.
pub fn decode_head(head: &[u8]) -> String {
    Encoding::of(head, false).charset.decode(head).0.into_owned()
}

/// Reads a file that is too large to hold, and gives it as UTF-8. `head` is the file's start.
pub fn decode_stream<R: Read>(whole: R, head: &[u8]) -> impl BufRead + use<R> {
    let charset = Some(Encoding::of(head, false).charset).filter(|&charset| charset != UTF_8);
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(charset)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(whole);
    BufReader::with_capacity(1 << 16, decoded)
}

/// Says whether the bytes are not text, because more than a few of them are control codes.
pub fn looks_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(2048)];
    let controls = head.iter().filter(|&&byte| byte < b'\t' || (14..26).contains(&byte)).count();
    controls * 25 > head.len() && encoding_rs::Encoding::for_bom(bytes).is_none()
}

/// Spells whatever Windows-1252 lacks in plain letters, or else as `?`.
pub fn in_windows_1252(text: &str) -> String {
    let fits = |c: char| windows_1252_byte(c).is_some();
    let mut narrow = String::with_capacity(text.len());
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
        let marked =
            [UTF_8, UTF_16LE, UTF_16BE].map(|charset| Encoding { charset, byte_order_mark: true });
        for encoding in marked.into_iter().chain([Encoding::UTF8, Encoding::WINDOWS_1252]) {
            for text in ["4 Juzám Djinn\r\n", "1 Barad-dûr", "El-Hajjâj", "Æther", "Urza’s", "Café"]
            {
                assert_eq!(
                    decode(&encoding.encode(text).unwrap()).unwrap(),
                    (text.to_owned(), encoding)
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
        assert!(decode(b"\xFF\xFEa\0b").unwrap_err().message.contains("UTF-16"));
    }
}
