//! MSE's files are made of `key: value` lines, which are nested with tabs.

use crate::text::lines::lines;

/// A node is a key with all the lines below it. Only the code that reads the key knows if those are keys or text.
#[derive(Clone, Debug, Default)]
pub struct Node<'a> {
    /// A key has underscores in place of spaces.
    pub key: String,
    pub line: usize,
    value: &'a str,
    /// Each line has its number, and lacks the tab that nests it.
    body: Vec<(usize, &'a str)>,
}

fn nodes<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Vec<Node<'a>> {
    let mut nodes: Vec<Node<'a>> = Vec::new();
    for (line, text) in lines {
        match (text.strip_prefix('\t'), nodes.last_mut()) {
            (Some(deeper), Some(node)) => node.body.push((line, deeper)),
            _ if text.trim().is_empty() || text.starts_with(['#', '\t']) => {}
            _ => {
                let (key, value) = text.split_once(':').unwrap_or((text, ""));
                nodes.push(Node {
                    key: key.trim().trim_start_matches('\u{FEFF}').replace(' ', "_"),
                    line,
                    value: value.trim_start(),
                    body: Vec::new(),
                });
            }
        }
    }
    nodes
}

pub fn parse(text: &str) -> Keys<'_> {
    Keys(nodes(lines(text).map(|line| (line.number, line.text))))
}

impl<'a> Node<'a> {
    pub fn text(&self) -> String {
        let below: Vec<&str> = self.body.iter().map(|(_, text)| *text).collect();
        if self.value.is_empty() { below.join("\n") } else { self.value.to_owned() }
    }

    pub fn keys(&self) -> Keys<'a> {
        Keys(nodes(self.body.iter().copied()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Keys<'a>(pub Vec<Node<'a>>);

impl<'a> Keys<'a> {
    pub fn all<'s>(&'s self, key: &'s str) -> impl Iterator<Item = &'s Node<'a>> {
        self.0.iter().filter(move |node| node.key == key)
    }

    /// Returns the key's text, which is empty if there is no such key.
    pub fn text(&self, key: &str) -> String {
        self.all(key).next().map(Node::text).unwrap_or_default()
    }

    pub fn within(&self, key: &str) -> Self {
        self.all(key).next().map(Node::keys).unwrap_or_default()
    }
}
