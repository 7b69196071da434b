//! This benchmark renders a set with different art on each card. It is compared with a floor, which is a job that only
//! moves the same pixels.

use std::fs;
use std::path::{Path, PathBuf};

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use rayon::prelude::*;

use crate::measure::{cost, cost_of};
use crate::{Fallible, inputs};

/// This argument makes the benchmark's own program run as the floor.
pub const FLOOR: &str = "--floor";
const CARDS: usize = 150;

pub fn run(folder: &Path) -> Fallible {
    let art = |card: usize| folder.join(format!("Artwork/{}.jpg", inputs::name(card)));
    fs::create_dir(folder.join("Artwork"))?;
    (0..CARDS).into_par_iter().try_for_each(|card| inputs::picture(card, &art(card)))?;
    fs::write(folder.join("set.txt"), inputs::spoiler(CARDS))?;
    cost(folder, "render set.txt", 1)?;
    let floor = cost_of(&std::env::current_exe()?, folder, FLOOR, 5)?;
    let usual = cost(folder, "render set.txt --all", 5)?;
    let again = cost(folder, "render set.txt", 5)?;
    let current = cost(folder, "render set.txt --all --theme current --out current", 5)?;
    fs::write(folder.join("one.txt"), inputs::spoiler(1))?;
    let one = cost(folder, "render one.txt --all --out one", 9)?;
    let small = cost(folder, "render set.txt --small --out small", 1)?;
    let each = |images: &str| {
        Fallible::Ok(
            files(&folder.join(images))?
                .iter()
                .flat_map(fs::metadata)
                .map(|about| about.len() as f64)
                .sum::<f64>()
                / 1e6
                / CARDS as f64,
        )
    };
    println!(
        "render {CARDS} cards: {usual}; {:.0} cards a second, {:.2} MB a card",
        CARDS as f64 / usual.seconds,
        each("DPI300")?
    );
    println!(
        "  the floor: {floor}; rendering takes {:.2} times its CPU",
        usual.cpu_seconds / floor.cpu_seconds
    );
    println!(
        "  with --small: {small}; {:.1} times the CPU, {:.2} MB a card",
        small.cpu_seconds / usual.cpu_seconds,
        each("small/DPI300")?
    );
    println!(
        "  in current: {current}; {:.2} times the CPU, {:.2} MB a card",
        current.cpu_seconds / usual.cpu_seconds,
        each("current/DPI300")?
    );
    println!(
        "  again, unchanged: {again}; {:.0}% of the time",
        100.0 * again.seconds / usual.seconds
    );
    println!("  one card: {one}");
    println!("  each picture: {:.2} MB", each("Artwork")?);
    (CARDS..CARDS * 10).try_for_each(|card| fs::hard_link(art(card % CARDS), art(card)))?;
    fs::write(folder.join("set.txt"), inputs::spoiler(CARDS * 10))?;
    let tenfold = cost(folder, "render set.txt --out tenfold", 1)?;
    println!(
        "render {} cards: {tenfold}; {:.1} times the time",
        CARDS * 10,
        tenfold.seconds / usual.seconds
    );
    Ok(())
}

fn files(folder: &Path) -> Fallible<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// Decodes and resizes each picture, and writes it as a PNG within one finished card. It uses the program's
/// libraries, and the `png` crate's quickest packing. Nothing is laid out or drawn.
pub fn floor() -> Fallible {
    // The allocator is primed as in the program's `main`.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
    let card = image::open(&files(Path::new("DPI300"))?[0])?.into_rgba8();
    fs::create_dir_all("floor")?;
    files(Path::new("Artwork"))?.par_iter().enumerate().try_for_each(|(at, path)| {
        let source = image::load_from_memory(&fs::read(path)?)?.into_rgb8();
        let mut art = TypedImage::<U8x3>::new(570, 460);
        let options = ResizeOptions::new()
            .resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom))
            .fit_into_destination(None);
        Resizer::new().resize_typed(
            &TypedImageRef::<U8x3>::from_buffer(source.width(), source.height(), &source)?,
            &mut art,
            &options,
        )?;
        let mut pixels = card.as_raw().clone();
        for (row, art) in
            pixels.as_chunks_mut::<4>().0.chunks_mut(744).skip(100).zip(art.pixels().chunks(570))
        {
            row[87..]
                .iter_mut()
                .zip(art)
                .for_each(|(pixel, art)| pixel[..3].copy_from_slice(&art.0));
        }
        let mut bytes = Vec::with_capacity(pixels.len() / 2);
        let mut encoder = png::Encoder::new(&mut bytes, card.width(), card.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Paeth);
        encoder.write_header()?.write_image_data(&pixels)?;
        Ok(fs::write(format!("floor/{at}.png"), bytes)?)
    })
}
