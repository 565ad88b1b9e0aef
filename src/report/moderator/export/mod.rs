//! A game as files to keep or to use elsewhere. For the moderator only.

pub mod forces;
pub mod messages;
pub mod set_up;
#[cfg(test)]
mod tests;

use crate::scenario::sheet;

/// Without the byte-order mark, Excel would not take the file for UTF-8.
fn csv(rows: impl Iterator<Item = Vec<String>>) -> anyhow::Result<String> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    for row in rows {
        writer.write_record(row.iter().map(|text| sheet::guarded(text)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
