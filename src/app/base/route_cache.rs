//! A route is worked out once, however often a page or a mail shows it.

use std::sync::{Arc, Weak};

use adjutant_rules::{
    model::{figures::Rules, ids::ForceId, map::Map},
    orders::route::{Itinerary, Leg},
    state::route::Stop,
};

use super::{Result, bounded_cache::BoundedCache, compute};
use crate::report::Desk;

/// By game and rider, and counted in hexes.
static ROUTES: BoundedCache<(String, ForceId), Arc<CachedRoute>, 400_000> = BoundedCache::new();

struct CachedRoute {
    itinerary: Itinerary,
    map: Weak<Map>,
    rules: Weak<Rules>,
    legs: Arc<[Leg]>,
}

pub async fn of(desk: &Desk, stops: &[Stop]) -> Result<Arc<[Leg]>> {
    if stops.is_empty() {
        return Ok(Arc::default());
    }
    let (key, itinerary) =
        ((desk.heading.id.clone(), desk.view.own.id.clone()), Itinerary::of(stops, &desk.view));
    let (map, rules) = (desk.map.clone(), desk.rules.clone());
    let is_same = |kept: &Arc<CachedRoute>| {
        kept.itinerary == itinerary
            && kept.map.as_ptr() == Arc::as_ptr(&map)
            && kept.rules.as_ptr() == Arc::as_ptr(&rules)
    };
    if let Some(kept) = ROUTES.get(&key).filter(is_same) {
        return Ok(kept.legs.clone());
    }
    compute(move || {
        let legs: Arc<[Leg]> = itinerary.legs(&map, &rules).into();
        let (map, rules) = (Arc::downgrade(&map), Arc::downgrade(&rules));
        let size = legs.iter().map(|leg| leg.hexes.len() + 50).sum();
        ROUTES.put(key, Arc::new(CachedRoute { itinerary, map, rules, legs: legs.clone() }), size);
        legs
    })
    .await
}
