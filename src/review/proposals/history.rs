//! A history keeps steps that can be undone and redone.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Travel {
    Undo,
    Redo,
}

impl Travel {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// Each step holds what to put back.
pub struct History<Step> {
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl<Step> Default for History<Step> {
    fn default() -> Self {
        Self { undo: Vec::new(), redo: Vec::new() }
    }
}

impl<Step> History<Step> {
    pub fn record(&mut self, step: Step) {
        self.undo.push(step);
        self.redo.clear();
    }

    /// Forgets all except the latest steps.
    pub fn keep(&mut self, most: usize) {
        self.undo.drain(..self.undo.len().saturating_sub(most));
    }

    pub fn has(&self, travel: Travel) -> bool {
        match travel {
            Travel::Undo => !self.undo.is_empty(),
            Travel::Redo => !self.redo.is_empty(),
        }
    }

    /// Takes the step to put back. The caller then gives what that step replaces to [`Self::taken`].
    pub fn take(&mut self, travel: Travel) -> Option<Step> {
        match travel {
            Travel::Undo => self.undo.pop(),
            Travel::Redo => self.redo.pop(),
        }
    }

    pub fn taken(&mut self, travel: Travel, reverse: Step) {
        match travel {
            Travel::Undo => self.redo.push(reverse),
            Travel::Redo => self.undo.push(reverse),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_step_ends_what_could_be_redone() {
        let mut history = History::default();
        history.record(1);
        assert_eq!(history.take(Travel::Undo), Some(1));
        history.taken(Travel::Undo, 2);
        history.record(3);
        assert_eq!((history.take(Travel::Redo), history.take(Travel::Undo)), (None, Some(3)));
    }
}
