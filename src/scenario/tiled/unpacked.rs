//! How much a compressed layer holds, found without holding more than it should.

use std::io::{self, Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const ZSTD_BLOCK: usize = 128 * 1024;

/// Whether `packed` is safe to unpack as a layer of `size` bytes.
pub fn fits(compression: &str, packed: &[u8], size: usize) -> bool {
    match compression {
        "zlib" => inflates_to(ZlibDecoder::new(packed), size),
        "gzip" => inflates_to(GzDecoder::new(packed), size),
        "zstd" => zstd_at_most(packed).is_some_and(|most| most <= size * 32 + ZSTD_BLOCK),
        _ => false,
    }
}

/// Stops one byte past `size`.
fn inflates_to(stream: impl Read, size: usize) -> bool {
    io::copy(&mut stream.take(size as u64 + 1), &mut io::sink()).is_ok_and(|length| length == size as u64)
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
