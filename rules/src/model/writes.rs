//! The rules hold no wording, so where a turn must store text they ask for it.

/// Puts one kind of facts into words. The facts are all that their reader may know.
pub trait Writes<Facts> {
    fn write(&self, facts: &Facts) -> String;
}

/// Writes down the facts just as it is given them.
#[cfg(test)]
pub struct Literal;

#[cfg(test)]
impl<Facts: std::fmt::Debug> Writes<Facts> for Literal {
    fn write(&self, facts: &Facts) -> String {
        format!("{facts:?}")
    }
}
