//! JSON in a column, read through the upgrades of its format.

use adjutant_rules::{
    log::ruling::Ruling,
    model::{map::Map, personal_action::PersonalAction},
    state::{
        dispatch::{Delivery, Dispatch},
        route::Stop,
        world::World,
    },
};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::value::RawValue;
use sqlx::{
    Decode, Sqlite, Type,
    error::BoxDynError,
    sqlite::{SqliteTypeInfo, SqliteValueRef},
    types::Json,
};

use super::Result;
use crate::{
    format::{Format, Marked, Versioned, upgrades},
    report::{Report, mails::Mail},
    scenario::Battle,
    schedule::Schedule,
};

macro_rules! formats {
    ($($thing:ty: $format:ident,)*) => {$(
        impl Versioned for $thing {
            const FORMAT: Format = upgrades::$format;
        }
    )*};
}

// The things that go into the record of the dice are given theirs in `format::record`.
formats! {
    World: WORLD,
    Battle: BATTLE,
    Map: MAP,
    Schedule: SCHEDULE,
    Dispatch: DISPATCH,
    Delivery: DELIVERY,
    Stop: STOP,
    PersonalAction: PERSONAL_ACTION,
    Report: REPORT,
    Mail: MAIL,
}

pub struct Body<T>(pub T);

/// For a row's field that has `#[sqlx(try_from = "Body<…>")]`.
macro_rules! fields {
    ($($thing:ty),*) => {$(
        impl From<Body<$thing>> for $thing {
            fn from(body: Body<$thing>) -> Self {
                body.0
            }
        }
    )*};
}

fields!(Dispatch, Mail, Ruling, Schedule);

/// To be bound.
pub fn body<T>(thing: &T) -> Json<Marked<'_, T>> {
    Json(Marked(thing))
}

pub fn bodies<T>(rows: Vec<Body<T>>) -> Vec<T> {
    rows.into_iter().map(|Body(body)| body).collect()
}

/// Bodies that `group_concat(body, char(30))` has made into one row, since each row is a message between two threads.
pub fn joined<T: Versioned>(bodies: Option<String>) -> Result<Vec<T>> {
    let each = bodies.iter().flat_map(|bodies| bodies.split('\x1e')).map(T::from_stored);
    each.collect::<serde_json::Result<_>>().map_err(|why| sqlx::Error::Decode(why.into()))
}

/// For the things in a stored list.
impl<'de, T: Versioned> Deserialize<'de> for Body<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        T::from_stored(<&RawValue>::deserialize(deserializer)?.get()).map(Self).map_err(D::Error::custom)
    }
}

impl<T> Type<Sqlite> for Body<T> {
    fn type_info() -> SqliteTypeInfo {
        <str as Type<Sqlite>>::type_info()
    }
}

impl<'r, T: Versioned> Decode<'r, Sqlite> for Body<T> {
    fn decode(value: SqliteValueRef<'r>) -> std::result::Result<Self, BoxDynError> {
        Ok(Self(T::from_stored(<&str as Decode<Sqlite>>::decode(value)?)?))
    }
}
