//! A tab gives a command all that it works with, and lets it ask the user something and go on with the answer.

use std::cell::RefCell;
use std::rc::Rc;

use super::dialog::form::{Filled, Form};
use super::dialog::question::{Answer, Question};
use super::dialog::{Dialog, Mapped};
use super::effect::{Effect, Ui};
use crate::documents::Documents;
use crate::text::Outcome;

/// This is the work that follows an answer. If it fails, its error says why, and the dialog stays open.
pub type Next<P> = Rc<dyn Fn(&mut Tab<'_, P>) -> Outcome<()>>;

/// This is an open dialog. Each of its answers is the work that follows.
pub type Asked<P> = Box<dyn Dialog<Answer = Next<P>>>;

/// A tab holds a pane `P` and the documents, which are lent to a command for as long as it runs.
pub struct Tab<'a, P> {
    pub pane: &'a mut P,
    pub open: &'a mut Documents,
    pub ui: &'a Ui<'a>,
    asked: RefCell<Option<Asked<P>>>,
}

/// Such a pane may have more to do after each command, key or message from the worker.
pub trait FollowsUp: Sized + 'static {
    fn follow_up(_tab: &mut Tab<'_, Self>) -> Outcome<()> {
        Ok(())
    }
}

/// Builds one of a question's answers, which the user gives by pressing `letter`.
pub fn answer<P>(
    letter: char,
    words: &'static str,
    next: impl Fn(&mut Tab<'_, P>) -> Outcome<()> + 'static,
) -> Answer<Next<P>> {
    Answer { letter, words, value: Rc::new(next), is_given_by_quitting: false }
}

impl<'a, P: 'static> Tab<'a, P> {
    pub fn new(pane: &'a mut P, open: &'a mut Documents, ui: &'a Ui<'a>) -> Self {
        Self { pane, open, ui, asked: RefCell::default() }
    }

    pub fn into_dialog(self) -> Option<Asked<P>> {
        self.asked.into_inner()
    }

    /// Opens a dialog, and gives its answer to `next`.
    pub fn ask<A: Clone + 'static>(
        &self,
        dialog: impl Dialog<Answer = A> + 'static,
        next: impl Fn(&mut Tab<'_, P>, A) -> Outcome<()> + 'static,
    ) -> Outcome<()> {
        self.ask_boxed(Box::new(dialog), next);
        Ok(())
    }

    fn ask_boxed<A: Clone + 'static>(
        &self,
        dialog: Box<dyn Dialog<Answer = A>>,
        next: impl Fn(&mut Tab<'_, P>, A) -> Outcome<()> + 'static,
    ) {
        let next = Rc::new(next);
        let bind = move |answer: A| -> Next<P> {
            let next = Rc::clone(&next);
            Rc::new(move |tab| next(tab, answer.clone()))
        };
        self.asked.replace(Some(Box::new(Mapped { dialog, map: Box::new(bind) })));
    }

    /// Opens a dialog that has no answer.
    pub fn show(&self, dialog: impl Dialog<Answer = ()> + 'static) -> Outcome<()> {
        self.ask(dialog, |_, ()| Ok(()))
    }

    pub fn question(&self, text: impl Into<String>, answers: Vec<Answer<Next<P>>>) -> Outcome<()> {
        self.ask(Question { text: text.into(), answers }, |tab, next| next(tab))
    }

    /// Opens a form. Its settings take effect as they change, and `next` is given its other values at the end.
    pub fn fill_in<T: Clone + 'static>(
        &self,
        form: Form<T>,
        next: impl Fn(&mut Tab<'_, P>, T) -> Outcome<()> + 'static,
    ) -> Outcome<()> {
        self.ask(form, move |tab, filled| match filled {
            Filled::Changed(settings) => tab.ui.want(Effect::Change(settings)),
            Filled::Done(values) => next(tab, values),
        })
    }

    /// Does some work on one of the panes that this one holds.
    pub fn within<Q: FollowsUp>(
        &mut self,
        part: fn(&mut P) -> &mut Q,
        work: impl FnOnce(&mut Tab<'_, Q>) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut inner = Tab::new(part(self.pane), self.open, self.ui);
        let outcome = work(&mut inner).and_then(|()| Q::follow_up(&mut inner));
        if let Some(dialog) = inner.into_dialog() {
            self.ask_boxed(dialog, move |tab, next| tab.resume(part, &next));
        }
        outcome
    }

    fn resume<Q: FollowsUp>(&mut self, part: fn(&mut P) -> &mut Q, next: &Next<Q>) -> Outcome<()> {
        self.within(part, &**next)
    }
}
