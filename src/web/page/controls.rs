//! Form controls with real labels, which show again what was typed if the form is refused.

use std::fmt::Display;

use adjutant_rules::state::dispatch::Kind;
use askama::{Template, filters::HtmlSafe};

use super::{
    Form,
    edits::{WAS, mark},
};
use crate::{
    report::{capitalised, spaced},
    scenario::Battlefield,
};

#[derive(Clone)]
pub struct Choice {
    pub value: String,
    pub label: String,
    /// The heading under which it is listed, if any.
    pub group: String,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string(), group: String::new() }
    }

    pub fn under(self, group: &str) -> Self {
        Self { group: group.to_owned(), ..self }
    }

    pub fn kinds() -> Vec<Self> {
        vec![Self::new(Kind::Order, "an order"), Self::new(Kind::Message, "a message")]
    }

    pub fn battlefields() -> Vec<Self> {
        vec![
            Self::new(Battlefield::Moderator, "The moderator"),
            Self::new(Battlefield::BuiltIn, "The server, on its built-in battlefield"),
        ]
    }

    /// The label of the choice that leaves a battle as it was written.
    pub fn usual_battlefield(usual: Battlefield) -> &'static str {
        match usual {
            Battlefield::Moderator => "The moderator, as is usual in this battle",
            Battlefield::BuiltIn => "The server, as is usual in this battle",
        }
    }

    /// Choices that are labelled with their own words.
    pub fn of<T: Display>(values: impl IntoIterator<Item = T>) -> Vec<Self> {
        values.into_iter().map(|value| Self::new(&value, capitalised(&spaced(&value)))).collect()
    }
}

/// One form's controls. It prints as the form's hidden fields.
#[derive(Clone, Template)]
#[template(path = "controls/hidden.html")]
pub struct Fields {
    pub id: String,
    hidden: Vec<(&'static str, String)>,
    typed: Option<Form>,
    edits: Edits,
}

/// What of the game a form edits.
#[derive(Clone, Copy, PartialEq)]
enum Edits {
    Nothing,
    Values,
    Rows,
}

impl HtmlSafe for Fields {}

impl Fields {
    pub(super) fn new(id: String, hidden: Vec<(&'static str, String)>, typed: Option<Form>) -> Self {
        Self { id, hidden, typed, edits: Edits::Nothing }
    }

    /// For a form that starts with stored values. Its handler can then tell which of them he changed.
    pub fn editing(self) -> Self {
        Self { edits: Edits::Values, ..self }
    }

    /// The same, for a list with numbered rows.
    pub fn editing_rows(self) -> Self {
        Self { edits: Edits::Rows, ..self }
    }

    /// Sets a hidden field.
    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.hidden.retain(|(other, _)| *other != name);
        self.hidden.push((name, value.to_string()));
        self
    }

    pub fn was_refused(&self) -> bool {
        self.typed.is_some()
    }

    pub fn has_typed(&self, name: &str) -> bool {
        self.typed.as_ref().is_some_and(|form| form.has(name))
    }

    /// `kind` is the type of an input element.
    pub fn input(&self, kind: &'static str, name: impl Display, label: impl Display) -> Control {
        let name = name.to_string();
        // After a refusal, what he did not touch shows what is stored by now. Rows stay whole, as theirs may have shifted.
        let kept = self.typed.as_ref().filter(|form| match self.edits {
            Edits::Nothing => true,
            Edits::Values => form.is_edited(&name),
            Edits::Rows => form.is_edited(&name) || !form.was(&name).is_empty(),
        });
        Control {
            kind,
            id: format!("{}-{name}", self.id),
            typed: kept.map(|form| form.all(&name).to_vec()),
            first_shown: kept.map(|form| form.was(&name).to_vec()).unwrap_or_default(),
            edits_stored: self.edits != Edits::Nothing,
            name,
            label: label.to_string(),
            ..Control::default()
        }
    }

    pub fn text(&self, name: impl Display, label: impl Display) -> Control {
        self.input("text", name, label)
    }

    pub fn area(&self, name: impl Display, label: impl Display) -> Control {
        self.input("textarea", name, label)
    }

    pub fn check(&self, name: impl Display, label: impl Display) -> Control {
        self.input("checkbox", name, label)
    }

    pub fn select(&self, name: impl Display, label: impl Display, choices: impl AsRef<[Choice]>) -> Control {
        Control { choices: choices.as_ref().to_vec(), ..self.input("select", name, label) }
    }

    pub fn radios(&self, name: impl Display, label: impl Display, choices: impl AsRef<[Choice]>) -> Control {
        Control { kind: "radios", ..self.select(name, label, choices) }
    }

    pub fn checks(&self, name: impl Display, label: impl Display, choices: impl AsRef<[Choice]>) -> Control {
        Control { kind: "checks", ..self.select(name, label, choices) }
    }
}

#[derive(Default, Template)]
#[template(path = "controls/control.html")]
pub struct Control {
    kind: &'static str,
    id: String,
    name: String,
    label: String,
    hint: String,
    choices: Vec<Choice>,
    given: Vec<String>,
    typed: Option<Vec<String>>,
    edits_stored: bool,
    /// What it showed before its form was refused.
    first_shown: Vec<String>,
    required: bool,
    class: &'static str,
    /// The id of a list of suggestions.
    list: &'static str,
}

impl HtmlSafe for Control {}

impl Control {
    pub fn value(mut self, value: impl Display) -> Self {
        self.given.push(value.to_string());
        self
    }

    pub fn values<T: Display>(self, values: impl IntoIterator<Item = T>) -> Self {
        values.into_iter().fold(self, Self::value)
    }

    pub fn on(self, ticked: impl std::borrow::Borrow<bool>) -> Self {
        self.values(ticked.borrow().then_some("yes"))
    }

    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: hint.to_string(), ..self }
    }

    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    /// `short` is for a few characters; `bare` keeps the label for screen readers alone.
    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn suggesting(self, list: &'static str) -> Self {
        Self { list, ..self }
    }

    /// Adds a first choice that means none.
    pub fn or_none(mut self, label: &str) -> Self {
        self.choices.insert(0, Choice::new("", label));
        self
    }

    fn current(&self) -> &[String] {
        self.typed.as_ref().unwrap_or(&self.given)
    }

    fn first(&self) -> &str {
        self.current().first().map_or("", String::as_str)
    }

    /// What a browser sends for it if it is left alone, as the values of its hidden twin.
    fn shown(&self) -> Vec<String> {
        if !self.first_shown.is_empty() {
            return self.first_shown.clone();
        }
        let given = self.given.first().map_or("", String::as_str);
        let values = self.choices.iter().map(|choice| &choice.value);
        let chosen = values.clone().filter(|value| self.given.contains(value));
        let shown: Vec<String> = match self.kind {
            "select" => chosen.chain(values).take(1).map(|value| mark(value)).collect(),
            "radios" | "checks" => chosen.map(|value| mark(value)).collect(),
            "textarea" => vec![mark(given)],
            _ => vec![mark(&given.replace(['\r', '\n'], ""))],
        };
        if shown.is_empty() { vec![String::new()] } else { shown }
    }

    fn groups(&self) -> impl Iterator<Item = &[Choice]> {
        self.choices.chunk_by(|one, next| one.group == next.group)
    }
}

#[derive(Template)]
#[template(path = "controls/button.html")]
pub struct Button {
    fields: Fields,
    action: String,
    label: String,
    class: &'static str,
}

impl HtmlSafe for Button {}

impl Button {
    pub(super) fn new(fields: Fields, action: String, label: String) -> Self {
        Self { fields, action, label, class: "quiet" }
    }

    pub fn with(self, name: &'static str, value: impl Display) -> Self {
        Self { fields: self.fields.with(name, value), ..self }
    }

    pub fn primary(self) -> Self {
        Self { class: "primary", ..self }
    }
}
