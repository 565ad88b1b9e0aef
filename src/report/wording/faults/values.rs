//! What is wrong with a value in a file or a form.

use adjutant_rules::model::{figures::TableFault, unreadable::Unreadable};

use crate::report::wording::Worded;

impl Worded for Unreadable {
    fn words(&self) -> String {
        self.to_string()
    }
}

impl Worded for TableFault {
    fn words(&self) -> String {
        self.to_string()
    }
}
