//! What a phrase can mean.

use crate::model::{
    forces::{Arm, Level},
    intent::Hand,
    map::Compass,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Comma,
    Stop,
    Question,
    And,
    Or,
    But,
    So,
    Then,
    /// "But first": what follows should have come before.
    First,
    Meanwhile,
    That,
    Sub(Sub),
    /// It begins a remark or a reason.
    Aside,
    Where,
    Purpose,
    /// A condition in a few words, which no officer could judge: "otherwise", "at the proper time".
    Hinge,
    Otherwise,
    Which,
    /// "Is countermanded".
    Void,

    Will,
    Should,
    May,
    /// "Directs", "I wish", "try": what follows is still an order.
    Bids,
    /// "I hear", "whether": what follows is not.
    Says,
    Is,
    Be,
    Being,
    Not,
    Only,
    Except,
    Ready,
    DoSo,

    The,
    A,
    Any,
    Your,
    His,
    My,
    You,
    I,
    We,
    /// The writer, as a place.
    Me,
    He,
    Him,
    It,
    There,
    Enemy,
    Unit(Level),
    Troops,
    Arm(Arm),
    Detachment,
    Scouts,
    Rest,

    Prep(Prep),
    Hand(Hand),
    Flank,
    Ahead,
    Back,
    Compass(Compass),
    Facing,
    /// Of a place: "its south side".
    Side,
    Halfway,
    /// The ground that he has, or his line.
    Ground,
    Feature(Feature),
    Crossing,

    How(Manner),
    State(State),
    /// Tomorrow, at about this hour.
    Tomorrow(u32),
    Today(u32),
    Last(Last),
    NoSkirmishers,
    /// It changes nothing.
    Filler,
    Courtesy,
    /// It only looks like a step: "hold your fire".
    Idiom,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sub {
    If,
    When,
    Until,
    Unless,
    While,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prep {
    To,
    Toward,
    At,
    On,
    Against,
    By,
    /// It can only mean a way.
    Via,
    Along,
    Up,
    Down,
    Through,
    Around,
    Across,
    Beyond,
    From,
    Between,
    Behind,
    Before,
    Of,
    With,
    For,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Road,
    Pike,
    Railway,
    River,
    Ford,
    Bridge,
    Woods,
    Hill,
    House,
    Church,
    Mill,
    Town,
    Field,
    Crossroads,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    AllCosts,
    Avoid,
    Feel,
    Quick,
    Hidden,
    Entrenched,
    InReserve,
    /// He is to fight as he goes back.
    Fighting,
    /// "As long as you can".
    UntilPressed,
    KeepWith,
    NotBeyond,
    Refuse,
    Extend,
    Pivot,
}

/// What a condition can be made of, besides verbs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Appears,
    Sees,
    Strong,
    Gives,
    Pressed,
    Master,
    Engaged,
    Arrived,
    Orders,
    Done,
    Necessary,
    Daylight,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Last {
    CarryOn,
    GoAhead,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Base,
    Third,
    Ing,
    Past,
}

/// A verb, by what it leads one to expect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Move,
    /// With no place, to his front.
    Advance,
    /// It needs troops to send: "send", "bring".
    Send,
    /// An attack, if the enemy's flank comes next.
    Turn,
    Reach,
    Pass,
    Cross,
    /// A road to go by, or a place to attack.
    Take,
    Follow,
    Join,
    JoinMe,
    Hold,
    /// It needs troops or ground to keep.
    Keep,
    Form,
    Dig,
    Extend,
    Wait,
    /// He is to leave off what he is doing.
    Cease,
    Leave,
    Attack,
    /// An attack only if a place or the enemy comes next: "carry", "drive".
    Strike,
    /// An attack, unless it is done to a bridge or the like.
    Destroy,
    /// A march, if it is a road that is used.
    Use,
    /// "Give him a hand".
    Give,
    Engage,
    Outflank,
    Pursue,
    Demonstrate,
    Bombard,
    Withdraw,
    /// Its object is the place that he is to withdraw from.
    Abandon,
    Delay,
    Rally,
    Scout,
    /// A scout only if the enemy comes next.
    Find,
    Screen,
    Support,
    Relieve,
    Detach,
    Rejoin,
    Attach,
}
