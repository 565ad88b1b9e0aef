//! A distance as it is measured on the table, where it need not be a whole number of inches.

use std::{fmt, ops::Mul, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use utoipa::ToSchema;

use crate::model::{text, unreadable::Unreadable};

/// Fine enough for sixteenths of an inch.
const PARTS_TO_AN_INCH: u64 = 10_000;
const FRACTIONS: [(char, &str); 7] =
    [('¼', " 1/4"), ('½', " 1/2"), ('¾', " 3/4"), ('⅛', " 1/8"), ('⅜', " 3/8"), ('⅝', " 5/8"), ('⅞', " 7/8")];

/// In inches, with any fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ToSchema)]
#[schema(value_type = f64)]
pub struct Distance(u64);

impl Distance {
    pub fn inches(whole: impl Into<u32>) -> Self {
        Self(u64::from(whole.into()) * PARTS_TO_AN_INCH)
    }

    fn measured(inches: f64) -> Option<Self> {
        let fits = (0.0..=f64::from(u32::MAX)).contains(&inches);
        fits.then(|| Self((inches * PARTS_TO_AN_INCH as f64).round() as u64))
    }

    pub fn is_within(self, whole_inches: impl Into<u32>) -> bool {
        self <= Self::inches(whole_inches)
    }

    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    fn as_number(self) -> f64 {
        self.0 as f64 / PARTS_TO_AN_INCH as f64
    }
}

impl Mul<u8> for Distance {
    type Output = Self;

    fn mul(self, times: u8) -> Self {
        Self(self.0 * u64::from(times)).min(Self::inches(u32::MAX))
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_number().fmt(f)
    }
}

/// As people type one: 7, 7.5, 7,5, 7½, 7 1/2 or 7-1/2, with or without the mark for inches.
impl FromStr for Distance {
    type Err = Unreadable;

    fn from_str(typed: &str) -> Result<Self, Unreadable> {
        let bare = typed.trim().trim_end_matches(['"', '”', '″']).replace(',', ".");
        let plain = FRACTIONS.iter().fold(bare, |plain, (sign, spelt)| plain.replace(*sign, spelt));
        let whole = |digits: &str| digits.trim().parse::<u32>().ok().map(f64::from);
        let inches = match plain.split_once('/') {
            Some((start, below)) => {
                let (units, above) = start.trim().rsplit_once([' ', '-']).unwrap_or(("0", start));
                whole(units)
                    .zip(whole(above))
                    .zip(whole(below))
                    .map(|((units, above), below)| units + above / below)
            }
            None => plain.trim().parse().ok(),
        };
        inches.and_then(Self::measured).ok_or_else(|| Unreadable::Distance(text::beginning(typed)))
    }
}

/// A whole number is written with no point.
impl Serialize for Distance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(PARTS_TO_AN_INCH) {
            serializer.serialize_u64(self.0 / PARTS_TO_AN_INCH)
        } else {
            serializer.serialize_f64(self.as_number())
        }
    }
}

impl<'de> Deserialize<'de> for Distance {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let inches = f64::deserialize(source)?;
        Self::measured(inches)
            .ok_or_else(|| de::Error::custom(format!("{inches} is not a distance in inches")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_is_read_however_it_is_typed() {
        for typed in ["7.5", "7,5", "7½", "7 ½", "7 1/2", "7-1/2\"", " 7.50″", "15/2"] {
            assert_eq!(typed.parse::<Distance>().unwrap().to_string(), "7.5", "{typed}");
        }
        for typed in ["", "far", "-1", "-1/2", "1/0", "0/0", "NaN", "inf", "1e30", "7 5"] {
            assert!(typed.parse::<Distance>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_whole_distance_is_stored_as_an_integer() {
        for stored in ["9", "7.5", "0.0625", "4294967295"] {
            let distance: Distance = serde_json::from_str(stored).unwrap();
            assert_eq!(serde_json::to_string(&distance).unwrap(), stored);
        }
    }
}
