//! What the user changed on a form that edits stored values.
//!
//! Each control of such a form also sends what it showed. Only a control that differs from that is saved,
//! so a page left open in an older tab undoes nothing that was done since.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
};

use adjutant_rules::model::text;

use super::{Form, form::Values};
use crate::secret;

/// Begins the name of the hidden field that holds what a control showed.
pub(super) const WAS: &str = "was.";
const MOST_ECHOED_BYTES: usize = 64;

/// A value in the form in which it is compared. Long ones are hashed, or each text would be sent twice.
pub(super) fn mark(value: &str) -> String {
    let value = text::tidy(value);
    if value.len() > MOST_ECHOED_BYTES || value.contains('\n') { secret::hash(value) } else { value }
}

/// What is stored at this moment, as a form's controls would send it.
#[derive(Default)]
pub struct Stored(BTreeMap<String, Held>);

enum Held {
    One(String),
    Ticks(Vec<String>),
}

impl Stored {
    pub fn value(mut self, name: impl Display, value: impl Display) -> Self {
        self.0.insert(name.to_string(), Held::One(value.to_string()));
        self
    }

    pub fn maybe(self, name: impl Display, value: Option<impl Display>) -> Self {
        self.value(name, value.map(|value| value.to_string()).unwrap_or_default())
    }

    pub fn on(self, name: &str, ticked: bool) -> Self {
        self.maybe(name, ticked.then_some("yes"))
    }

    /// A group of boxes, each of which is changed by itself.
    pub fn ticks<T: Display>(mut self, name: &str, ticked: impl IntoIterator<Item = T>) -> Self {
        let ticked = ticked.into_iter().map(|value| value.to_string()).collect();
        self.0.insert(name.to_owned(), Held::Ticks(ticked));
        self
    }

    fn marks(&self) -> Marks {
        let marked = self.0.iter().filter_map(|(name, held)| match held {
            Held::One(value) => Some((name.clone(), mark(value))),
            Held::Ticks(_) => None,
        });
        marked.collect()
    }
}

type Marks = BTreeMap<String, String>;

/// One item of a list, once a form's rows are laid over it.
pub enum Row<'a, T> {
    Untouched(&'a T),
    /// The fields of that row, without its number in their names.
    Edited {
        number: usize,
        form: Form,
    },
}

impl Form {
    /// Empty unless the control was on a form that edits stored values.
    pub(super) fn was(&self, name: &str) -> &[String] {
        self.all(&format!("{WAS}{name}"))
    }

    /// A field that comes with no word of what it showed counts as edited.
    pub fn is_edited(&self, name: &str) -> bool {
        let (sent, was) = (self.all(name), self.was(name));
        if was.is_empty() {
            return !sent.is_empty();
        }
        let sent: Vec<String> = sent.iter().map(|value| mark(value)).collect();
        filled(&sent) != filled(was)
    }

    /// The fields as they would have come if he had made his edits on a page loaded just now.
    pub fn over(&self, stored: &Stored) -> Self {
        let mut values = self.values().clone();
        for (name, held) in stored.0.iter().filter(|(name, _)| !self.was(name).is_empty()) {
            let merged = match held {
                Held::One(_) if self.is_edited(name) => continue,
                Held::One(value) => vec![value.clone()],
                Held::Ticks(ticked) => self.ticks_over(name, ticked),
            };
            values.insert(name.clone(), merged);
        }
        Self::of(values)
    }

    fn ticks_over(&self, name: &str, ticked: &[String]) -> Vec<String> {
        let (sent, was) = (self.all(name), filled(self.was(name)));
        let was_ticked = |value: &String| was.contains(mark(value).as_str());
        let kept = ticked.iter().filter(|value| sent.contains(value) || !was_ticked(value));
        let added = sent.iter().filter(|value| !was_ticked(value) && !ticked.contains(value));
        kept.chain(added).cloned().collect()
    }

    /// The fields named `hex-1`, `hex-2` and so on, as one form for each number.
    pub fn rows(&self) -> BTreeMap<usize, Self> {
        let mut rows = BTreeMap::<usize, Values>::new();
        for (name, values) in self.values() {
            if let Some((column, number)) = name.rsplit_once('-')
                && let Ok(number) = number.parse()
            {
                rows.entry(number).or_default().insert(column.to_owned(), values.clone());
            }
        }
        rows.into_iter().map(|(number, values)| (number, Self::of(values))).collect()
    }

    /// The stored list with his edits, and after it the rows that he added. The list may have shifted since
    /// he saw it, so a row finds its item by what it showed in one of the `keys`, and not by its number.
    /// A form that showed no rows replaces the whole list.
    pub fn rows_over<'a, T>(
        &self,
        list: &'a [T],
        keys: &[&str],
        stored: impl Fn(&T) -> Stored,
    ) -> Vec<Row<'a, T>> {
        let mut rows = self.rows();
        let showed_any = rows.values().any(|row| keys.iter().any(|key| !row.was(key).is_empty()));
        let list = if showed_any { list } else { &[] };
        let marks: Vec<Marks> = list.iter().map(|item| stored(item).marks()).collect();
        let mut own_rows: Vec<Option<(usize, Self)>> = vec![None; list.len()];
        // Items that are still as he saw them choose first, since two may share a key.
        for must_be_alike in [true, false] {
            for (own_row, marks) in own_rows.iter_mut().zip(&marks).filter(|(row, _)| row.is_none()) {
                let showed_it = |row: &Self| {
                    let has_key = keys.iter().any(|key| {
                        marks.get(*key).is_some_and(|mark| !mark.is_empty() && row.was(key).contains(mark))
                    });
                    let is_alike =
                        || marks.iter().all(|(name, mark)| row.was(name).iter().all(|was| was == mark));
                    has_key && (!must_be_alike || is_alike())
                };
                let number = rows.iter().find(|(_, row)| showed_it(row)).map(|(&number, _)| number);
                *own_row = number.and_then(|number| rows.remove_entry(&number));
            }
        }
        let old = list.iter().zip(own_rows).map(|(item, row)| match row.filter(|(_, row)| row.has_edits()) {
            Some((number, row)) => Row::Edited { number, form: row.over(&stored(item)) },
            None => Row::Untouched(item),
        });
        let added = rows.into_iter().filter(|(_, row)| row.has_edits());
        old.chain(added.map(|(number, form)| Row::Edited { number, form })).collect()
    }

    fn has_edits(&self) -> bool {
        self.values().keys().any(|name| self.is_edited(name.strip_prefix(WAS).unwrap_or(name)))
    }
}

fn filled(values: &[String]) -> BTreeSet<&str> {
    values.iter().map(String::as_str).filter(|value| !value.is_empty()).collect()
}
