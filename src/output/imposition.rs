//! This module deals the sides of cards out to pages.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageSide {
    Front,
    /// The paper is turned over on its long edge, so the columns of this side are mirrored.
    Back,
}

/// Returns the pages for some cards. Each card is given as its one or two sides.
///
/// With a `back`, each page is followed by its reverse. Without one, a second side is printed as a card of its own.
pub fn pages<'a, T: Copy + 'a>(
    cards: impl Iterator<Item = &'a [T]>,
    capacity: usize,
    back: Option<T>,
) -> Vec<(PageSide, Vec<T>)> {
    let sides_at_a_place = if back.is_some() { 2 } else { 1 };
    let places: Vec<&[T]> = cards.flat_map(|sides| sides.chunks(sides_at_a_place)).collect();
    let mut pages = Vec::new();
    for page in places.chunks(capacity) {
        pages.push((PageSide::Front, page.iter().map(|sides| sides[0]).collect()));
        if let Some(back) = back {
            pages.push((
                PageSide::Back,
                page.iter().map(|sides| sides.get(1).copied().unwrap_or(back)).collect(),
            ));
        }
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::PageSide::{Back, Front};

    #[test]
    fn a_second_side_lies_behind_its_front_only_where_there_are_backs() {
        let pages = |back| super::pages([&['a'][..], &['b', 'B']].into_iter(), 2, back);
        assert_eq!(pages(None), [(Front, vec!['a', 'b']), (Front, vec!['B'])]);
        assert_eq!(pages(Some('-')), [(Front, vec!['a', 'b']), (Back, vec!['-', 'B'])]);
    }
}
