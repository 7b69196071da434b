//! This module writes a PDF of cards one object at a time, so that only the objects' offsets stay in memory.

use std::io::{self, Write};

use itertools::Itertools;
use pdf_writer::{Chunk, Content, Filter, Finish, Name, Rect, Ref};

use super::imposition::PageSide;
use super::paper::{CARD, PageGrid};
use crate::render::Canvas;
use crate::render::geometry::Rgb;
use crate::render::scan::{self, Scan};

const POINTS_PER_MM: f32 = 72.0 / 25.4;

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);

pub struct Jpeg {
    bytes: Vec<u8>,
    size: (u32, u32),
    border: Rgb,
    /// A scan has white corners, which the page covers.
    is_a_scan: bool,
}

/// This refers to a picture in the file, which any number of pages can show.
#[derive(Clone, Copy)]
pub struct Embedded {
    id: Ref,
    border: Rgb,
    is_a_scan: bool,
}

pub struct Pdf<W> {
    out: W,
    written: u64,
    /// Object number n starts at the offset in place n - 1.
    offsets: Vec<u64>,
    pages: Vec<Ref>,
    grid: PageGrid,
}

impl Jpeg {
    pub fn of(canvas: &Canvas, border: Rgb) -> io::Result<Self> {
        Ok(Self {
            bytes: super::jpeg::encode(canvas, 93)?,
            size: canvas.size(),
            border,
            is_a_scan: false,
        })
    }

    pub fn of_a_scan(Scan { bytes, size, border }: Scan) -> Self {
        Self { bytes, size, border, is_a_scan: true }
    }
}

/// Fills what lies outside the rounded corners of the card at this place.
fn cover_corners(content: &mut Content, x: f32, y: f32) {
    /// A curve is nearly a quarter of a circle if its control points lie this share of the radius from the corner.
    const PULL: f32 = 0.448;
    let radius = CARD.0 * scan::RADIUS;
    for (left, across) in [(x, radius), (x + CARD.0, -radius)] {
        for (bottom, up) in [(y, radius), (y + CARD.1, -radius)] {
            content
                .move_to(left, bottom)
                .line_to(left + across, bottom)
                .cubic_to(left + across * PULL, bottom, left, bottom + up * PULL, left, bottom + up)
                .close_path();
        }
    }
    content.fill_nonzero();
}

impl<W: Write> Pdf<W> {
    pub fn new(mut out: W, grid: PageGrid) -> io::Result<Self> {
        let opening = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n";
        out.write_all(opening)?;
        Ok(Self {
            out,
            written: opening.len() as u64,
            offsets: vec![0; 2],
            pages: Vec::new(),
            grid,
        })
    }

    fn next_id(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    fn object(&mut self, id: Ref, build: impl FnOnce(&mut Chunk)) -> io::Result<()> {
        let mut chunk = Chunk::new();
        build(&mut chunk);
        self.offsets[id.get() as usize - 1] = self.written;
        self.written += chunk.as_bytes().len() as u64;
        self.out.write_all(chunk.as_bytes())
    }

    pub fn embed(&mut self, picture: &Jpeg) -> io::Result<Embedded> {
        let id = self.next_id();
        self.object(id, |chunk| {
            let mut image = chunk.image_xobject(id, &picture.bytes);
            image.filter(Filter::DctDecode);
            image.width(picture.size.0 as i32).height(picture.size.1 as i32).bits_per_component(8);
            image.color_space().device_rgb();
        })?;
        Ok(Embedded { id, border: picture.border, is_a_scan: picture.is_a_scan })
    }

    pub fn page(&mut self, cards: &[Embedded], side: PageSide) -> io::Result<()> {
        let name = |card: &Embedded| format!("Card{}", card.id.get());
        let mut content = Content::new();
        let bleed = self.grid.bleed;
        content.transform([POINTS_PER_MM, 0.0, 0.0, POINTS_PER_MM, 0.0, 0.0]);
        for (at, card) in cards.iter().enumerate() {
            let (x, y) = self.grid.corner(at, side);
            let [red, green, blue] = card.border.0.map(|channel| f32::from(channel) / 255.0);
            content.set_fill_rgb(red, green, blue);
            if bleed > 0.0 {
                content
                    .rect(x - bleed, y - bleed, CARD.0 + 2.0 * bleed, CARD.1 + 2.0 * bleed)
                    .fill_nonzero();
            }
            content
                .save_state()
                .transform([CARD.0, 0.0, 0.0, CARD.1, x, y])
                .x_object(Name(name(card).as_bytes()))
                .restore_state();
            if card.is_a_scan {
                cover_corners(&mut content, x, y);
            }
        }
        if self.grid.has_crop_marks && side == PageSide::Front {
            content.set_line_width(0.15);
            for [from, to] in self.grid.crop_marks() {
                content.move_to(from.0, from.1).line_to(to.0, to.1);
            }
            content.stroke();
        }
        let contents = self.next_id();
        let id = self.next_id();
        let size = self.grid.size;
        self.object(contents, |chunk| chunk.stream(contents, &content.finish()).finish())?;
        self.pages.push(id);
        self.object(id, |chunk| {
            let mut page = chunk.page(id);
            page.parent(PAGE_TREE)
                .media_box(Rect::new(0.0, 0.0, size.0 * POINTS_PER_MM, size.1 * POINTS_PER_MM))
                .contents(contents);
            let named: Vec<(String, Ref)> =
                cards.iter().map(|card| (name(card), card.id)).sorted_unstable().dedup().collect();
            page.resources()
                .x_objects()
                .pairs(named.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        })
    }

    /// Writes the end of the file, and returns the number of pages.
    pub fn finish(mut self) -> io::Result<usize> {
        let pages = std::mem::take(&mut self.pages);
        self.object(PAGE_TREE, |chunk| {
            _ = chunk.pages(PAGE_TREE).kids(pages.iter().copied()).count(pages.len() as i32)
        })?;
        self.object(CATALOG, |chunk| {
            let mut catalog = chunk.indirect(CATALOG).start::<pdf_writer::writers::Catalog<'_>>();
            // This asks viewers not to shrink the page to fit, which would make the cards too small.
            catalog
                .pages(PAGE_TREE)
                .viewer_preferences()
                .pair(Name(b"PrintScaling"), Name(b"None"));
        })?;
        let size = self.offsets.len() + 1;
        write!(self.out, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        self.offsets.iter().try_for_each(|offset| write!(self.out, "{offset:010} 00000 n\r\n"))?;
        write!(
            self.out,
            "trailer\n<< /Size {size} /Root {} 0 R >>\nstartxref\n{}\n%%EOF\n",
            CATALOG.get(),
            self.written
        )?;
        Ok(pages.len())
    }
}
