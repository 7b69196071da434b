//! This module places cards on a printed page. Lengths are millimetres from the page's lower left corner.

use serde::{Deserialize, Serialize};

use super::imposition::PageSide;
use crate::text::{Diagnostic, Outcome};

pub const CARD: (f32, f32) = (63.0, 88.0);
/// Most printers cannot reach nearer to the paper's edge.
const MARGIN: f32 = 4.0;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Paper {
    #[default]
    #[serde(alias = "A4")]
    A4,
    #[serde(alias = "Letter")]
    Letter,
}

impl Paper {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// The grid of cards is centred on the page, so that a mirrored back lies exactly behind its front.
#[derive(Clone, Debug)]
pub struct PageGrid {
    pub size: (f32, f32),
    pub bleed: f32,
    pub has_crop_marks: bool,
    /// The backs are moved this far to the right and up.
    pub back_shift: (f32, f32),
    /// `columns` holds the cards' left edges from left to right, and `rows` their lower edges from top to bottom.
    pub columns: Vec<f32>,
    pub rows: Vec<f32>,
}

impl PageGrid {
    pub fn new(paper: Paper, gap: f32, bleed: f32) -> Outcome<Self> {
        if ![gap, bleed].iter().all(|length| (0.0..=20.0).contains(length)) {
            return Err(Diagnostic::error("the gap and the bleed must each be from 0 to 20 mm"));
        }
        let size = if paper == Paper::A4 { (210.0, 297.0) } else { (215.9, 279.4) };
        let edges = |paper: f32, card: f32| {
            let pitch = card + 2.0 * bleed + gap;
            let count = ((paper - 2.0 * MARGIN + gap) / pitch).floor();
            let first = (paper - count * pitch + gap) / 2.0 + bleed;
            (0..count as usize).map(|at| first + at as f32 * pitch).collect::<Vec<f32>>()
        };
        Ok(Self {
            size,
            bleed,
            has_crop_marks: true,
            back_shift: (0.0, 0.0),
            columns: edges(size.0, CARD.0),
            rows: edges(size.1, CARD.1).into_iter().rev().collect(),
        })
    }

    pub fn capacity(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// Returns the lower left corner of the card at place `at` on a page.
    pub fn corner(&self, at: usize, side: PageSide) -> (f32, f32) {
        let row = at / self.columns.len();
        let column = at % self.columns.len();
        match side {
            PageSide::Front => (self.columns[column], self.rows[row]),
            PageSide::Back => (
                self.columns[self.columns.len() - 1 - column] + self.back_shift.0,
                self.rows[row] + self.back_shift.1,
            ),
        }
    }

    /// Returns short lines in the margins, one at each end of each cut.
    pub fn crop_marks(&self) -> Vec<[(f32, f32); 2]> {
        let left = self.columns[0] - self.bleed - 1.0;
        let bottom = self.rows[self.rows.len() - 1] - self.bleed - 1.0;
        let right = self.size.0 - left;
        let top = self.size.1 - bottom;
        let upright = self
            .columns
            .iter()
            .flat_map(|&x| [x, x + CARD.0])
            .flat_map(|x| [[(x, bottom), (x, bottom - 6.0)], [(x, top), (x, top + 6.0)]]);
        let level = self
            .rows
            .iter()
            .flat_map(|&y| [y, y + CARD.1])
            .flat_map(|y| [[(left, y), (left - 6.0, y)], [(right, y), (right + 6.0, y)]]);
        upright.chain(level).collect()
    }
}
