//! The words of one part of a mail.

#[derive(Default)]
pub struct Text {
    pub words: String,
    /// What the writer struck out.
    pub struck: String,
    /// Its line ends may be a mail program's, and not the writer's.
    pub may_be_wrapped: bool,
    pub is_cut: bool,
}

impl Text {
    pub fn plain(words: String) -> Self {
        Self { words, may_be_wrapped: true, ..Self::default() }
    }
}
