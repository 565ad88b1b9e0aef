//! Request bodies, within their limits.

use std::time::Duration;

use axum::{
    body::{Body, Bytes},
    http::{HeaderMap, header::CONTENT_LENGTH},
};
use futures_util::StreamExt;
use tokio::time::{Instant, timeout, timeout_at};

use super::connections::{LONGEST_STALL, PATIENCE};
use crate::app::{Error, Result};

const MEGABYTE: usize = 1024 * 1024;
pub const MOST_BYTES: usize = MEGABYTE;
/// Many clients read no answer until they have sent everything, so the excess is let by for a while.
const TO_DISCARD: Duration = Duration::from_secs(2);
/// Slower than the worst telephone line.
const LEAST_BYTES_A_SECOND: u64 = 500;

pub async fn read(headers: &HeaderMap, body: Body, limit: usize) -> Result<Bytes> {
    let announced = headers
        .get(CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse::<usize>().ok())
        .unwrap_or(0);
    let cut_short = || Error::invalid("The request was cut short. Try again.");
    let mut chunks = body.into_data_stream();
    let (mut bytes, began) = (Vec::new(), Instant::now());
    while announced.max(bytes.len()) <= limit {
        let earned = PATIENCE + Duration::from_secs(bytes.len() as u64 / LEAST_BYTES_A_SECOND);
        let next = timeout_at((began + earned).min(Instant::now() + LONGEST_STALL), chunks.next());
        match next.await.map_err(|_| cut_short())? {
            Some(chunk) => bytes.extend(chunk.map_err(|_| cut_short())?),
            None => return Ok(bytes.into()),
        }
    }
    let _ = timeout(TO_DISCARD, async { while let Some(Ok(_)) = chunks.next().await {} }).await;
    Err(Error::TooLarge(format!("That is more than {} MB, so nothing was stored.", limit / MEGABYTE)))
}
