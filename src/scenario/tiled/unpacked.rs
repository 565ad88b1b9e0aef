//! How much a compressed layer holds, found without holding any of it.

use std::io::{self, Read};

use flate2::bufread::{GzDecoder, ZlibDecoder};

/// Whether `packed` unpacks to a layer of just `size` bytes.
pub fn fits(compression: &str, packed: &[u8], size: usize) -> bool {
    match compression {
        "zlib" => inflates_to(ZlibDecoder::new(packed), size),
        "gzip" => inflates_to(GzDecoder::new(packed), size),
        "zstd" => zstd::Decoder::with_buffer(packed).is_ok_and(|stream| inflates_to(stream, size)),
        _ => false,
    }
}

/// Stops one byte past `size`.
fn inflates_to(stream: impl Read, size: usize) -> bool {
    io::copy(&mut stream.take(size as u64 + 1), &mut io::sink()).is_ok_and(|length| length == size as u64)
}
