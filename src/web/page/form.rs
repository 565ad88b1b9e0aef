//! A posted form, or a page's query, read field by field.

use std::{collections::BTreeMap, fmt::Display, str::FromStr, sync::Arc};

use adjutant_rules::model::text;
use axum::{
    body::{Body, Bytes},
    extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Multipart, Request},
    http::{header::CONTENT_TYPE, request::Parts},
};
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::Failed;
use crate::{
    app::{Caller, Error, MeantFor, RequestKey, Result},
    scenario::{File, MOST_UPLOAD_BYTES},
    secret,
    web::body,
};

#[derive(Clone, Default)]
pub struct Form(Arc<Contents>);

pub(super) type Values = BTreeMap<String, Vec<String>>;

#[derive(Default)]
struct Contents {
    fields: Values,
    files: Vec<File>,
    fingerprint: String,
}

impl Contents {
    fn add_encoded(&mut self, encoded: &[u8]) {
        for (name, value) in url::form_urlencoded::parse(encoded).into_owned() {
            self.fields.entry(name).or_default().push(value);
        }
    }

    async fn add_parts(&mut self, parts: &Parts, bytes: Bytes) -> Option<()> {
        let mut request = Request::from_parts(parts.clone(), Body::from(bytes));
        DefaultBodyLimit::disable().apply(&mut request);
        let mut multipart = Multipart::from_request(request, &()).await.ok()?;
        while let Some(field) = multipart.next_field().await.ok()? {
            if let Some(path) = field.file_name() {
                let name = text::one_line(path.rsplit(['/', '\\']).next().unwrap_or_default());
                let bytes = Vec::from(field.bytes().await.ok()?);
                self.files.extend((!bytes.is_empty()).then_some(File { name, bytes }));
            } else {
                self.fields.entry(field.name()?.to_owned()).or_default().push(field.text().await.ok()?);
            }
        }
        Some(())
    }
}

impl Form {
    pub(super) async fn read(parts: &Parts, sent: Body, may_upload: bool) -> Result<Self> {
        let is_upload =
            parts.headers.get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"));
        let bytes = body::read(
            &parts.headers,
            sent,
            if is_upload && may_upload { MOST_UPLOAD_BYTES } else { body::MOST_BYTES },
        )
        .await?;
        let mut contents = Contents::default();
        if is_upload {
            contents
                .add_parts(parts, bytes)
                .await
                .ok_or_else(|| Error::invalid("The upload could not be read. Try again."))?;
        } else {
            contents.add_encoded(&bytes);
        }
        // Each showing of a form has a random field, so only a repeat of the same post has the same print.
        let files: Vec<String> = contents.files.iter().map(|file| secret::hash(&file.bytes)).collect();
        contents.fingerprint = secret::hash(format!("{} {:?} {files:?}", parts.uri, contents.fields));
        Ok(Self(Arc::new(contents)))
    }

    pub(super) fn of(fields: Values) -> Self {
        Self(Arc::new(Contents { fields, ..Contents::default() }))
    }

    pub(super) fn values(&self) -> &Values {
        &self.0.fields
    }

    pub(super) fn fingerprint(&self) -> &str {
        &self.0.fingerprint
    }

    pub fn request_key(&self, caller: &Caller) -> RequestKey {
        RequestKey::new(caller, "form", self.fingerprint(), b"")
    }

    pub fn all(&self, name: &str) -> &[String] {
        self.0.fields.get(name).map_or(&[], Vec::as_slice)
    }

    /// The values of a repeated field, without blanks or repeats.
    pub fn each<T: for<'a> From<&'a str> + PartialEq>(&self, name: &str) -> Vec<T> {
        let mut seen = std::collections::BTreeSet::new();
        self.all(name)
            .iter()
            .filter(|value| !value.is_empty() && seen.insert(*value))
            .map(|value| value.as_str().into())
            .collect()
    }

    pub fn text(&self, name: &str) -> &str {
        self.all(name).first().map_or("", |text| text.trim())
    }

    pub fn filled<T: for<'a> From<&'a str>>(&self, name: &str) -> Option<T> {
        Some(self.text(name)).filter(|text| !text.is_empty()).map(T::from)
    }

    pub fn has(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    /// The filled fields whose names start so, each with the rest of its name.
    pub fn starting<'a>(&'a self, start: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let filled = self.0.fields.keys().filter(|name| self.has(name));
        filled.filter_map(move |name| Some((name.strip_prefix(start)?, self.text(name))))
    }

    pub fn files(&self) -> &[File] {
        &self.0.files
    }

    /// For a value whose own fault says what it should look like.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.has(name)
            .then(|| self.text(name).parse().map_err(|why: T::Err| Error::invalid(why.to_string())))
            .transpose()
    }

    pub fn number<T: FromStr>(&self, name: &str, label: &str) -> Result<Option<T>> {
        let typed = self.text(name).replace('−', "-");
        let unreadable =
            |_| Error::invalid(format!("{label}: \"{typed}\" is not a whole number that fits here"));
        self.has(name).then(|| typed.parse().map_err(unreadable)).transpose()
    }

    /// One of a fixed list, by the word that the API uses for it.
    pub fn choice<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        T::deserialize(self.text(name).into_deserializer())
            .map_err(|why: value::Error| Error::invalid(format!("{name}: {why}")))
    }

    pub fn turn(&self) -> Result<u32> {
        self.number("turn", "Turn")?
            .ok_or_else(|| Error::invalid("The form names no turn. Open the page again."))
    }

    /// The place that he chose or typed as a time zone, unless he touched neither.
    pub fn place_for_zone(&self) -> Option<&str> {
        let chosen = self.has("zone_place").then(|| self.text("zone_place"));
        chosen.or_else(|| self.is_edited("zone").then(|| self.text("zone")))
    }

    pub fn meant(&self) -> Result<MeantFor> {
        Ok(MeantFor { turn: Some(self.turn()?), at: self.parsed("at")? })
    }

    /// A path of this site, whatever the field holds.
    pub fn local_path(&self, name: &str) -> &str {
        let is_local = |path: &&str| {
            path.starts_with('/')
                && !path.starts_with("//")
                && path.chars().all(|c| c.is_ascii_graphic() && c != '\\')
        };
        Some(self.text(name)).filter(is_local).unwrap_or("/")
    }

    pub(super) fn back(&self) -> &str {
        self.local_path("back")
    }

    pub(super) fn back_to_its_place(&self) -> String {
        let place = Some(self.text("place")).filter(|place| adjutant_rules::model::ids::is_plain(place));
        place.map_or_else(|| self.back().to_owned(), |place| format!("{}#{place}", self.back()))
    }

    /// What would be painful to type again.
    pub(super) fn prose(&self) -> Vec<String> {
        let fields = self.0.fields.iter().filter(|(name, _)| name.starts_with("text"));
        fields.flat_map(|(_, values)| values).filter(|text| !text.trim().is_empty()).cloned().collect()
    }
}

impl<S: Sync> FromRequestParts<S> for Form {
    type Rejection = Failed;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> std::result::Result<Self, Failed> {
        Ok(parts.extensions.remove().unwrap_or_else(|| {
            let mut query = Contents::default();
            query.add_encoded(parts.uri.query().unwrap_or_default().as_bytes());
            Self(Arc::new(query))
        }))
    }
}
