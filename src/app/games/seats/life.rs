//! The life of a seat: the four states that it can be in, and every change between them.

use adjutant_rules::model::ids::ForceId;

use crate::{
    secret,
    store::seats::{Seat, Tenure},
};

/// People are known by their addresses.
#[derive(Clone, Debug, PartialEq)]
pub enum Life {
    Empty,
    Held(String),
    /// Nobody plays the officer until his player is back.
    Away(String),
    StoodIn {
        player: String,
        stand_in: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Seating {
    /// The seat is this player's from now on, or nobody's. Any absence is over.
    ForGood(Option<String>),
    /// Whoever plays the seat goes away, be he its player or a stand-in, and this one stands in.
    Away {
        stand_in: Option<String>,
    },
    Back,
    /// For those who know only who plays. A new address has the seat for good, and with none nobody plays it,
    /// but a player who is away keeps his claim.
    Player(Option<String>),
    /// Whoever plays the seat has another address.
    Readdress(String),
}

impl Seating {
    /// The address that it names, as it was typed.
    pub(super) fn address_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::ForGood(email) | Self::Away { stand_in: email } | Self::Player(email) => email.as_mut(),
            Self::Readdress(email) => Some(email),
            Self::Back => None,
        }
    }
}

impl Life {
    pub fn of<'a>(force: &ForceId, seats: impl IntoIterator<Item = &'a Seat>) -> Self {
        let (mut playing, mut absent) = (None, None);
        for seat in seats.into_iter().filter(|seat| seat.force == *force) {
            match seat.tenure {
                Tenure::Holding => playing = Some(seat.email.clone()),
                Tenure::Away => absent = Some(seat.email.clone()),
                Tenure::Ended => {}
            }
        }
        match absent {
            Some(player) => Self::absent_with(player, playing),
            None => playing.map_or(Self::Empty, Self::Held),
        }
    }

    fn absent_with(player: String, stand_in: Option<String>) -> Self {
        match stand_in {
            Some(stand_in) => Self::StoodIn { player, stand_in },
            None => Self::Away(player),
        }
    }

    /// The state that a change leads to, or why it cannot be made.
    pub(super) fn after(&self, seating: Seating) -> Result<Self, &'static str> {
        let absent = self.absent().cloned();
        Ok(match seating {
            Seating::ForGood(player) => player.map_or(Self::Empty, Self::Held),
            Seating::Away { stand_in } => {
                let player = self.player().ok_or("the seat has no player who could go away")?;
                if stand_in.as_ref() == Some(player) {
                    return Err("a player cannot stand in for himself");
                }
                Self::absent_with(player.clone(), stand_in)
            }
            Seating::Back => absent.map_or_else(|| self.clone(), Self::Held),
            Seating::Player(email) if email.as_ref() == self.playing() => self.clone(),
            Seating::Player(None) => absent.map_or(Self::Empty, Self::Away),
            Seating::Readdress(email) if absent.is_some() => {
                return self.after(Seating::Away { stand_in: Some(email) });
            }
            Seating::Player(Some(email)) | Seating::Readdress(email) => Self::Held(email),
        })
    }

    /// Whose seat it is, even while he is away.
    pub fn player(&self) -> Option<&String> {
        match self {
            Self::Empty => None,
            Self::Held(player) | Self::Away(player) | Self::StoodIn { player, .. } => Some(player),
        }
    }

    /// Who has the desk.
    pub fn playing(&self) -> Option<&String> {
        match self {
            Self::Empty | Self::Away(_) => None,
            Self::Held(email) | Self::StoodIn { stand_in: email, .. } => Some(email),
        }
    }

    pub fn absent(&self) -> Option<&String> {
        self.player().filter(|_| !matches!(self, Self::Held(_)))
    }

    pub(super) fn tenure_of(&self, email: &String) -> Tenure {
        if self.playing() == Some(email) {
            Tenure::Holding
        } else if self.absent() == Some(email) {
            Tenure::Away
        } else {
            Tenure::Ended
        }
    }

    /// A form carries this, so that one from an older page cannot act on people whom it did not show.
    pub fn stamp(&self) -> String {
        secret::hash(format!("{:?} {:?}", self.player(), self.playing()))
    }
}
