//! A table holds figures as rows of text, for both the screen and the command line.

pub struct Cell<T> {
    pub text: String,
    /// This is what the cell counts, if that can be listed.
    pub count: Option<T>,
}

pub type Table<T> = Vec<Vec<Cell<T>>>;

impl<T> Cell<T> {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), count: None }
    }
}

pub fn lines<T>(table: &Table<T>) -> impl Iterator<Item = String> {
    table.iter().map(|row| {
        row.iter().map(|cell| cell.text.as_str()).collect::<String>().trim_end().to_owned()
    })
}
