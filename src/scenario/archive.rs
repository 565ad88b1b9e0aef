//! Zip files, opened within the limit on what they may unpack to.

use std::io::{Cursor, Read, Seek};

use zip::ZipArchive;

use super::{
    File,
    file::file_name,
    kind::{self, Kind},
};

pub const MOST_UNPACKED_BYTES: u64 = 250 * 1024 * 1024;
const MOST_ENTRIES: usize = 10_000;

/// Puts in place of each zip the files in it that are of use. A zip within a zip is not opened.
pub fn unpack(files: Vec<File>) -> Result<Vec<File>, Vec<String>> {
    let (mut all, mut room) = (Vec::new(), MOST_UNPACKED_BYTES);
    for file in files {
        if let Some(why) = kind::kept_for_another_use(&file.bytes) {
            return Err(vec![file.says(why)]);
        } else if Kind::of(&file) == Kind::Zip {
            all.extend(open(&file, &mut room).map_err(|why| vec![file.says(why)])?);
        } else {
            all.push(file);
        }
    }
    Ok(all)
}

/// By the sizes that a zip declares, which is quick. Whoever unpacks it must hold it to them.
pub fn take_room(archive: &mut ZipArchive<impl Read + Seek>, room: &mut u64) -> Result<(), String> {
    let declared =
        (0..archive.len()).filter_map(|place| archive.by_index_raw(place).ok().map(|entry| entry.size()));
    *room =
        room.checked_sub(declared.fold(0, u64::saturating_add)).ok_or("it unpacks to more than 250 MB")?;
    Ok(())
}

fn open(zip: &File, room: &mut u64) -> Result<Vec<File>, String> {
    let damaged = |why: &dyn std::fmt::Display| {
        format!("it cannot be unpacked ({why}). Zip the files again with no password, or send them loose")
    };
    let mut archive = ZipArchive::new(Cursor::new(&zip.bytes)).map_err(|why| damaged(&why))?;
    if archive.len() > MOST_ENTRIES {
        return Err(format!("it holds more than {MOST_ENTRIES} files. Send only those of the battle"));
    }
    take_room(&mut archive, room)?;

    let mut files = Vec::new();
    for place in 0..archive.len() {
        let entry = archive.by_index(place).map_err(|why| damaged(&why))?;
        let path = super::decode(entry.name_raw());
        let mut file = File { name: file_name(&path).to_owned(), bytes: Vec::new() };
        // An archive that was unpacked and zipped again.
        if file.name == "game.db" {
            return Err(kind::ARCHIVE.to_owned());
        }
        // A read-me is no roster, and a Mac adds a hidden twin of every file.
        if file.name.starts_with(['.', '~']) || Kind::by_name(&file).is_none_or(|kind| kind == Kind::Zip) {
            continue;
        }
        // The declared size may be a lie.
        let size = entry.size();
        file.bytes.reserve_exact(size as usize + 1);
        entry.take(size + 1).read_to_end(&mut file.bytes).map_err(|why| damaged(&why))?;
        if file.bytes.len() as u64 > size {
            return Err(damaged(&format!("{} is larger than the zip says", file.name)));
        }
        files.push(file);
    }
    if files.is_empty() {
        Err("it holds no scenario, roster, map or game file".to_owned())
    } else {
        Ok(files)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::{ZipWriter, write::SimpleFileOptions};

    use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

    use super::*;

    fn zipped(entries: &[(&str, &str)]) -> File {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in entries {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        File { name: "battle.zip".to_owned(), bytes: zip.finish().unwrap().into_inner() }
    }

    /// As both of the zip's headers give it.
    fn with_declared_size(mut zip: File, size: u32) -> File {
        let directory = zip.bytes.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        for at in [22, directory + 24] {
            zip.bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        }
        zip
    }

    #[test]
    fn folders_are_dropped_and_what_is_of_no_use_is_left() {
        let zip = zipped(&[
            ("Scenarios/a.SCN", "1"),
            ("__MACOSX/._a.SCN", "x"),
            ("readme.txt", "x"),
            ("..\\b.oob", "2"),
        ]);
        let names: Vec<String> = unpack(vec![zip]).unwrap().into_iter().map(|file| file.name).collect();
        assert_eq!(names, ["a.SCN", "b.oob"]);
    }

    #[test]
    fn a_zip_that_swells_is_refused_whether_or_not_it_admits_it() {
        let zip = || zipped(&[("a.map", &" ".repeat(100_000))]);
        let fault = |size| unpack(vec![with_declared_size(zip(), size)]).unwrap_err().concat();
        assert_eq!(fault(251 * 1024 * 1024), "battle.zip: it unpacks to more than 250 MB");
        assert!(fault(10).starts_with("battle.zip: it cannot be unpacked"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 256, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_zip_is_refused_by_name_or_gives_what_was_put_in(at: Index, byte: u8) {
            let mut zip = zipped(&[("a.scn", "9\nMill Ford\n")]);
            *at.get_mut(&mut zip.bytes) = byte;
            match unpack(vec![zip]) {
                Ok(files) => prop_assert_eq!(&files[0].bytes, b"9\nMill Ford\n"),
                Err(faults) => prop_assert!(faults[0].starts_with("battle.zip: ")),
            }
        }
    }
}
