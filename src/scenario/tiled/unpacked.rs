//! How much a compressed layer holds, found without holding more than it should.

use std::io::Read;

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const ZSTD_BLOCK: usize = 128 * 1024;

/// Whether `packed` is safe to unpack as a layer of `size` bytes.
pub fn fits(compression: &str, packed: &[u8], size: usize) -> bool {
    match compression {
        "zlib" => packed.get(2..).and_then(|stream| inflated(stream, size)) == Some(size),
        "gzip" => after_gzip_header(packed).and_then(|stream| inflated(stream, size)) == Some(size),
        "zstd" => zstd_at_most(packed).is_some_and(|most| most <= size * 32 + ZSTD_BLOCK),
        _ => false,
    }
}

fn after_gzip_header(packed: &[u8]) -> Option<&[u8]> {
    const HAS_NAME: u8 = 8;
    let rest = packed.get(10..)?;
    match packed[3] {
        0 => Some(rest),
        HAS_NAME => rest.splitn(2, |&byte| byte == 0).nth(1),
        _ => None,
    }
}

/// Inflates to one byte past `size`, as the only entry of a zip file.
fn inflated(stream: &[u8], size: usize) -> Option<usize> {
    let lengths = [u32::try_from(stream.len()).ok()?, u32::MAX - 1].map(u32::to_le_bytes).concat();
    let entry =
        [b"PK\x03\x04\x14\0\0\0\x08\0\0\0\x21\0\0\0\0\0", &lengths[..], b"\x01\0\0\0a", stream].concat();
    let (mut source, mut bytes) = (&entry[..], Vec::new());
    let entry = zip::read::read_zipfile_from_stream(&mut source).ok()??;
    // The entry has no true checksum, so even a sound stream ends in an error.
    entry.take(size as u64 + 1).read_to_end(&mut bytes).ok();
    Some(bytes.len())
}

/// From the headers of a single frame's blocks (RFC 8878).
fn zstd_at_most(packed: &[u8]) -> Option<usize> {
    let (&flags, rest) = packed.strip_prefix(&ZSTD_MAGIC)?.split_first()?;
    let is_one_segment = flags & 0x20 != 0;
    let size_bytes = [usize::from(is_one_segment), 2, 4, 8][usize::from(flags >> 6)];
    let mut rest =
        rest.get(usize::from(!is_one_segment) + [0, 1, 2, 4][usize::from(flags & 3)] + size_bytes..)?;
    let mut most = 0_usize;
    loop {
        let (&[low, middle, high], block) = rest.split_first_chunk()?;
        let length = u32::from_le_bytes([low, middle, high, 0]) as usize >> 3;
        let (stored, holds) = match low >> 1 & 3 {
            0 => (length, length),
            1 => (1, length),
            _ => (length, ZSTD_BLOCK),
        };
        (rest, most) = (block.get(stored..)?, most.saturating_add(holds));
        if low & 1 == 1 {
            let checksum = if flags & 4 == 0 { 0 } else { 4 };
            return (rest.len() == checksum).then_some(most);
        }
    }
}
