//! Uploads, and small files that swell when they are opened.

use std::io::{Cursor, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, Crc, write::DeflateEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Capped, MEGABYTE};
use crate::harness::*;

/// A megabyte of one byte, deflated so that it can be repeated.
fn deflated_megabyte(byte: u8) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&vec![byte; MEGABYTE]).and_then(|()| encoder.flush()).unwrap();
    encoder.get_ref().clone()
}

/// A zip of one file, which holds a gigabyte and declares `size`.
fn bomb(name: &str, size: usize) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
        .unwrap();
    zip.write_all(&deflated_megabyte(b' ').repeat(1024)).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    let directory = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    // Both of its headers give the method and the size.
    for method in [8, directory + 10] {
        bytes[method] = 8;
        bytes[method + 14..method + 18].copy_from_slice(&(size as u32).to_le_bytes());
    }
    bytes
}

#[test]
fn an_upload_of_more_than_25_mb_is_refused_on_every_page_that_takes_one() {
    let capped = Capped::new();
    let (before, file) = (capped.stored_bytes(), vec![b' '; 25 * MEGABYTE + 1]);
    for page in [
        capped.bring(&file),
        capped.page("/files").form("See what would change").attach("file", &file).submit(),
        capped.page("/map/picture").form("Upload the picture").attach("picture", &file).submit(),
        capped.page("").form("Add the note").attach("pictures", &file).submit(),
    ] {
        assert_has(&page.is(413).text(), "25 MB");
    }
    assert!(capped.stored_bytes() < before + MEGABYTE);
    capped.assert_untouched();
}

#[test]
fn a_zip_or_workbook_that_swells_is_refused_whatever_it_declares() {
    let capped = Capped::new();
    for (name, lie) in [("a.csv", "cannot be unpacked"), ("xl/worksheets/1.xml", "cannot be read as an XLSX")]
    {
        for size in [250 * MEGABYTE + 1, 1024 * MEGABYTE] {
            assert_has(&capped.bring(&bomb(name, size)).is(422).refusal(), "more than 250 MB");
        }
        assert_has(&capped.bring(&bomb(name, 1000)).is(422).refusal(), lie);
    }
    assert_has(
        &capped.bring(&bomb("xl/sharedStrings.xml", 31 * MEGABYTE)).is(422).refusal(),
        "more than 30 MB",
    );
    capped.assert_untouched();
}

#[test]
fn a_tiled_layer_that_swells_is_refused() {
    let capped = Capped::new();
    let zlib = [&[0x78, 0x9c], &deflated_megabyte(0).repeat(1024)[..]].concat();
    let zstd = zstd::encode_all(&vec![0; MEGABYTE][..], 1).unwrap().repeat(1024);
    for (compression, layer) in [("zlib", zlib), ("zstd", zstd)] {
        let map = format!(
            r#"<map orientation="hexagonal" width="512" height="512"><layer width="512" height="512">
            <data encoding="base64" compression="{compression}">{}</data></layer></map>"#,
            BASE64_STANDARD.encode(layer)
        );
        assert_has(&capped.bring(map.as_bytes()).is(422).refusal(), "does not hold exactly 262144 tiles");
    }
    let entities = r#"<!DOCTYPE map [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]><map>&b;</map>"#;
    assert_has(&capped.bring(entities.as_bytes()).is(422).refusal(), "entities");
    capped.assert_untouched();
}

#[test]
fn a_picture_that_declares_a_vast_size_is_refused() {
    let capped = Capped::new();
    for (side, why) in [(7072_u32, "7072 by 7072"), (60_000, "60000 by 60000"), (2_000_000_000, "picture")] {
        let mut png = picture();
        png[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
        let mut checksum = Crc::new();
        checksum.update(&png[12..29]);
        png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
        let form = capped.page("/map/picture").form("Upload the picture");
        assert_has(&form.attach("picture", &png).submit().is(422).refusal(), why);
    }
    capped.assert_untouched();
}
