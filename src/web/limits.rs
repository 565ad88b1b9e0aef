//! How often anybody may ask. Those who are signed in are counted apart, so no stranger can use up their share.

use std::{
    hash::Hash,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
    sync::Arc,
    time::Duration,
};

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::request::Parts,
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use quick_cache::sync::Cache;

use crate::app::{Caller, Error, Result};

/// Each limit remembers so many callers. The least active are forgotten, and start afresh.
const MOST_REMEMBERED: usize = 10_000;
/// So many at once, and then one in so many seconds.
const LINKS_ASKED: (u32, u64) = (30, 120);
const MAILINGS: (u32, u64) = (120, 15);

struct Limit<K> {
    quota: Option<Quota>,
    counts: Cache<K, Arc<DefaultDirectRateLimiter>>,
}

impl<K: Clone + Eq + Hash> Limit<K> {
    fn new(quota: Option<Quota>) -> Self {
        Self { quota, counts: Cache::new(MOST_REMEMBERED) }
    }

    fn admits<Q: Hash + quick_cache::Equivalent<K> + ToOwned<Owned = K> + ?Sized>(&self, key: &Q) -> bool {
        let Some(quota) = self.quota else { return true };
        let count = self.counts.get_or_insert_with(key, || Ok::<_, ()>(Arc::new(RateLimiter::direct(quota))));
        count.is_ok_and(|count| count.check().is_ok())
    }
}

pub struct Limits {
    signed_in: Limit<String>,
    strangers: Limit<Client>,
    links_asked: Limit<Client>,
    mailings: Limit<String>,
}

impl Limits {
    /// 0 lifts them all.
    pub fn new(requests_per_minute: u32) -> Self {
        let requests = NonZeroU32::new(requests_per_minute).map(Quota::per_minute);
        let slow = |(at_once, seconds)| {
            let quota = requests.and(Quota::with_period(Duration::from_secs(seconds)))?;
            Some(quota.allow_burst(NonZeroU32::new(at_once)?))
        };
        Self {
            signed_in: Limit::new(requests),
            strangers: Limit::new(requests),
            links_asked: Limit::new(slow(LINKS_ASKED)),
            mailings: Limit::new(slow(MAILINGS)),
        }
    }

    pub fn count_request(&self, caller: &Caller, client: Client) -> Result<()> {
        let admitted = match caller.key() {
            Some(key) => self.signed_in.admits(key),
            None => self.strangers.admits(&client),
        };
        admitted.then_some(()).ok_or(Error::TooFast)
    }

    /// Whether or not a mail comes of it, since that is not to be told.
    pub fn count_link_asked(&self, client: Client) -> Result<()> {
        self.links_asked.admits(&client).then_some(()).ok_or(Error::TooMuchMail)
    }

    /// For [`crate::app::with_mail_limit`].
    pub fn may_mail(self: &Arc<Self>, caller: &Caller) -> impl FnOnce() -> bool + use<> {
        let (limits, key) = (self.clone(), caller.key().unwrap_or_default().to_owned());
        move || limits.mailings.admits(&key)
    }
}

/// Where a request comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Client {
    pub fn of(parts: &Parts) -> Self {
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        let forwarded = parts.headers.get_all("x-forwarded-for").iter().next_back();
        Self::new(
            peer.map_or(Ipv6Addr::UNSPECIFIED.into(), |peer| peer.ip()),
            forwarded.and_then(|list| list.to_str().ok()),
        )
    }

    /// Only a peer on this machine or its own network can be the proxy. It adds the address that it
    /// sees to the end of the list; whatever stands before that is the client's own claim.
    fn new(peer: IpAddr, forwarded: Option<&str>) -> Self {
        let is_near = match peer.to_canonical() {
            IpAddr::V4(peer) => peer.is_loopback() || peer.is_private(),
            IpAddr::V6(peer) => peer.is_loopback() || peer.is_unique_local(),
        };
        let seen =
            forwarded.filter(|_| is_near).and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
        Self(match seen.unwrap_or(peer).to_canonical() {
            // One household has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = std::convert::Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> std::result::Result<Self, Self::Rejection> {
        Ok(Self::of(parts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proxy_close_at_hand_is_believed_and_only_for_what_it_saw_itself() {
        for (peer, forwarded, client) in [
            ("127.0.0.1", None, "127.0.0.1"),
            ("127.0.0.1", Some("192.0.2.1, 192.0.2.2"), "192.0.2.2"),
            ("::ffff:172.17.0.1", Some("192.0.2.1"), "192.0.2.1"),
            ("127.0.0.1", Some("unknown"), "127.0.0.1"),
            ("192.0.2.9", Some("192.0.2.1"), "192.0.2.9"),
            ("2001:db8:1:2:3:4:5:6", Some("192.0.2.1"), "2001:db8:1:2::"),
        ] {
            assert_eq!(Client::new(peer.parse().unwrap(), forwarded), Client(client.parse().unwrap()));
        }
    }

    #[test]
    fn ever_new_addresses_take_no_more_memory() {
        let limits = Limits::new(600);
        for number in 0..50_000_u32 {
            limits.count_request(&Caller::default(), Client(number.to_be_bytes().into())).unwrap();
        }
        // The cache rounds its size up to a whole number for each of its shards.
        assert!((1..MOST_REMEMBERED * 2).contains(&limits.strangers.counts.len()));
    }
}
