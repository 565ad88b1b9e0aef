//! Who writes to whom, and what he knows.

use super::names::Names;
use crate::{
    model::map::Map,
    orders::check::Check,
    state::{knowledge::Friend, view::View},
};

/// Reads orders to one force, by what their writer knows and nothing else.
pub struct Reader<'a> {
    /// Every step that it reads must pass this.
    pub check: Check<'a>,
    pub(super) names: Names<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(view: &'a View, to: &'a Friend, in_person: bool, map: &'a Map) -> Self {
        Self { check: Check { view, to, in_person, map }, names: Names::new(view, map) }
    }
}
