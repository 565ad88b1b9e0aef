//! Form controls with real labels, which show again what was typed if the form is refused.

use std::fmt::Display;

use askama::{Template, filters::HtmlSafe};

use super::Form;
use crate::{
    game::dispatch::Kind,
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
}

impl HtmlSafe for Fields {}

impl Fields {
    pub(super) fn new(id: String, hidden: Vec<(&'static str, String)>, typed: Option<Form>) -> Self {
        Self { id, hidden, typed }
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
        Control {
            kind,
            id: format!("{}-{name}", self.id),
            typed: self.typed.as_ref().map(|form| form.all(&name).to_vec()),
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
