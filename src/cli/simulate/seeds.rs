//! One seed or a range of them, shared out among the cores.

use std::{num::NonZero, str::FromStr, sync::Mutex, thread};

use anyhow::anyhow;

const MOST_SEEDS: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seeds {
    One(u64),
    /// With both ends.
    Range(u64, u64),
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let number = |part: &str| {
            part.trim().parse().map_err(|_| "give a whole number, or a range such as 1-50".to_owned())
        };
        let Some((from, to)) = ["..=", "..", "-", "–"].iter().find_map(|mark| typed.split_once(mark))
        else {
            return number(typed).map(Self::One);
        };
        match (number(from)?, number(to)?) {
            (from, to) if to < from => Err("a range starts with its lower seed".to_owned()),
            (from, to) if to - from >= MOST_SEEDS => Err("a range holds at most 10,000 seeds".to_owned()),
            (from, to) => Ok(Self::Range(from, to)),
        }
    }
}

impl Seeds {
    fn all(self) -> std::ops::RangeInclusive<u64> {
        match self {
            Self::One(seed) => seed..=seed,
            Self::Range(from, to) => from..=to,
        }
    }

    pub fn number(self) -> u64 {
        self.all().count() as u64
    }

    /// The results are in the order of the seeds, whichever finished first.
    pub fn each<T: Send>(self, work: impl Fn(u64) -> anyhow::Result<T> + Sync) -> anyhow::Result<Vec<T>> {
        let waiting = Mutex::new(self.all());
        let worker = || -> anyhow::Result<Vec<(u64, T)>> {
            std::iter::from_fn(|| waiting.lock().ok()?.next()).map(|seed| Ok((seed, work(seed)?))).collect()
        };
        let mut done = Vec::new();
        thread::scope(|scope| {
            let cores = thread::available_parallelism().map_or(1, NonZero::get);
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(worker)).collect();
            workers.into_iter().try_for_each(|worker| {
                done.extend(worker.join().map_err(|_| anyhow!("a battle could not be played to its end"))??);
                anyhow::Ok(())
            })
        })?;
        done.sort_by_key(|(seed, _)| *seed);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }
}
