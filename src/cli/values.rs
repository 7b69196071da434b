//! This module gives flags their words for the types of lower layers, which know nothing of the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::card::Border;
use crate::deck::format::mtgo_binary::FoilBit;
use crate::output::paper::Paper;
use crate::output::sheet::Sheet;
use crate::workspace::settings::Preview;

macro_rules! values {
    ($kind:ty { $($value:ident => $word:literal $(: $help:literal)?,)* }) => {
        impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$value),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self { $(Self::$value => PossibleValue::new($word)$(.help($help))?,)* })
            }
        }
    };
}

values!(Border { Black => "black", White => "white", });
values!(Paper { A4 => "a4", Letter => "letter", });
values!(Preview { Auto => "auto", Kitty => "kitty", Sixel => "sixel", Iterm2 => "iterm2", Text => "text", Off => "off", });
values!(Sheet {
    Page => "page": "Nine cards, to print on A4 or Letter",
    Photo => "photo": "Two cards on a 4x6 inch photo",
});
values!(FoilBit {
    Auto => "auto": "Whichever leaves an id that the card map knows; 0x08 when writing",
    Low => "0x08",
    High => "0x10",
});

pub fn copies(text: &str) -> Result<[usize; 4], String> {
    let counts: Option<Vec<usize>> = text
        .split(',')
        .map(|count| count.trim().parse().ok().filter(|count| *count <= 1000))
        .collect();
    counts
        .and_then(|counts| counts.try_into().ok())
        .ok_or_else(|| "write four numbers, such as 4,2,1,1".to_owned())
}

pub fn shift(text: &str) -> Result<(f32, f32), String> {
    let length = |text: &str| text.trim().parse().ok().filter(|length: &f32| length.abs() <= 20.0);
    text.split_once(',')
        .and_then(|(right, up)| length(right).zip(length(up)))
        .ok_or_else(|| "write two lengths from -20 to 20, such as 1.5,-0.5".to_owned())
}

pub fn price(text: &str) -> Result<f32, String> {
    let dollars = text.trim_start_matches('$').replace(',', ".").parse().ok();
    dollars
        .filter(|dollars: &f32| dollars.is_finite() && *dollars >= 0.0)
        .ok_or_else(|| "write a price in dollars, such as 2.50".to_owned())
}
