//! Text that is not what it should be.

/// Each holds the text. Serde prints these from inside its own faults, so they have their words here.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("\"{0}\" is not a date and time such as 1862-12-31T06:00")]
    Time(String),
    #[error("\"{0}\" is not a hex. Write its column and row, such as 41,44.")]
    Hex(String),
    #[error("\"{0}\" is not a hexside. Write a hex and N, NE, SE, S, SW or NW, such as 41,44 NE.")]
    Hexside(String),
    #[error("\"{0}\" is not a roll or a range of rolls, such as 7 or 3-5")]
    Band(String),
    #[error("\"{0}\" is not a whole number of inches")]
    Inches(String),
    #[error("\"{0}\" is not a distance. Give a number, such as 7, 7.5 or 7 1/2.")]
    Distance(String),
    #[error(
        "\"{0}\" is not a courier's result: lost, killed, captured, late 1 (or more), on_time or early 1"
    )]
    CourierResult(String),
    #[error(
        "\"{0}\" is not a result of Implementation: ignored, verify, delayed 1 (or more), as_written or eager"
    )]
    Implementation(String),
    #[error("\"{0}\" is not a result of Execution: panic, blunder, waver, as_written or inspired")]
    Execution(String),
    #[error("\"{0}\" is not a result of initiative: taken or missed")]
    Initiative(String),
    #[error("\"{0}\" is not a roll, such as courier-1, implementation, execution, blunder-1 or reply")]
    Roll(String),
    #[error(
        "\"{0}\" is not a gesture. Write the officer's fate, influence, morale and an account, such as \"wounded, +1, 0: He is hit.\""
    )]
    Gesture(String),
}
