//! The roles, and what the table's words for them mean.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter)]
pub enum Role {
    Nobody,
    /// Moderates another game.
    Rival,
    /// Plays Palmer in both games.
    Player,
    /// Has only a link to Palmer's seat in the moderated game, and no token.
    SeatLink,
    /// Plays Bragg in both.
    OtherPlayer,
    /// Of the moderated game, with nothing opened to him.
    Observer,
    /// Of the sealed game.
    Host,
    Moderator,
    Administrator,
}

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Who {
    Anybody,
    SignedIn,
    Nobody,
    /// Whoever may open games.
    Creators,
    /// The one of them who sent the files.
    Uploader,
    Administrator,
    /// Anybody with a part in the game.
    Members,
    /// Palmer's player and the moderator.
    Seat,
    /// The same; to the game's other people Palmer is a force that they do not know.
    Writers,
    /// The same, but a sealed game has nobody to ask.
    Askers,
    Moderator,
    /// The moderator or the host.
    Managers,
    /// The same, but a sealed game has no absences.
    AbsenceKeepers,
    Host,
    /// The same, but only if he plays alone, as he does not here.
    LoneHost,
    /// The administrator, but only if he is in a sealed game, as he is not here.
    Doorkeeper,
    /// A sealed game's host and players.
    SealedMembers,
    /// Those, and a moderator.
    SeatReaders,
    /// Palmer's player and the moderator; the picture is the moderated game's.
    NoteReaders,
    /// The moderated game's people, for the same reason.
    MapReaders,
    /// The moderator and the administrator.
    Postmasters,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    May,
    /// A status, and some of the words.
    Told(u16, &'static str),
}

impl Who {
    pub fn verdict(self, role: Role, sealed: bool, is_api: bool) -> Verdict {
        if self == Self::Anybody {
            return Verdict::May;
        }
        if role == Role::Nobody || role == Role::SeatLink && is_api {
            return Verdict::Told(401, "not signed in");
        }
        let (moderates, hosts) = (role == Role::Moderator && !sealed, role == Role::Host && sealed);
        let speaks = moderates || role == Role::Player || role == Role::SeatLink && !sealed;
        let is_member = speaks || hosts || role == Role::OtherPlayer || role == Role::Observer && !sealed;
        let creates = [Role::Rival, Role::Host, Role::Moderator, Role::Administrator].contains(&role);
        let may = match self {
            Self::Writers if is_member && !speaks => return Verdict::Told(422, "not a force of your side"),
            Self::Askers if speaks && sealed => return Verdict::Told(409, "no moderator to ask"),
            Self::AbsenceKeepers if hosts => return Verdict::Told(422, "no absences"),
            Self::Host | Self::LoneHost if moderates => return Verdict::Told(409, "not sealed"),
            Self::LoneHost if hosts => return Verdict::Told(409, "always sends its mail"),
            Self::Doorkeeper if role == Role::Administrator => {
                return Verdict::Told(409, "no seat in a sealed");
            }
            Self::Uploader if creates && !moderates => return Verdict::Told(409, "no longer waiting"),
            Self::Anybody | Self::SignedIn => true,
            Self::Nobody | Self::LoneHost | Self::Doorkeeper => false,
            Self::Creators => creates,
            Self::Administrator => role == Role::Administrator,
            Self::Members => is_member,
            Self::Seat | Self::Writers | Self::Askers => speaks,
            Self::Moderator | Self::Uploader | Self::AbsenceKeepers => moderates,
            Self::Managers => moderates || hosts,
            Self::Host => hosts,
            Self::SealedMembers => is_member && sealed,
            Self::SeatReaders => moderates || is_member && sealed,
            Self::NoteReaders => speaks && !sealed,
            Self::MapReaders => is_member && !sealed,
            Self::Postmasters => moderates || role == Role::Administrator,
        };
        if may { Verdict::May } else { Verdict::Told(404, "nothing here that you may open") }
    }
}
