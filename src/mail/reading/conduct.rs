//! The lines of a mail by which a player chooses his own part in a fight.

use std::sync::LazyLock;

use regex::Regex;

use super::{heading::plain, pattern};

/// Troops are named as he typed them; with none, the choice is taken back.
#[derive(Clone, Debug, PartialEq)]
pub enum Conduct {
    Attach(Option<String>),
    Gesture(Option<String>),
    Rally(bool),
    LendChart(bool),
}

static ATTACH: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^attach(?:(?: myself| me)?(?: to)?\s*:| (?:myself|me) to )\s*(.+?)\.?$"));
static GESTURE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:grand )?gesture(?: before)?\s*:\s*(.+?)\.?$"));

impl Conduct {
    pub(super) fn read(line: &str) -> Option<Self> {
        let named = |pattern: &Regex| {
            let name = pattern.captures(line)?[1].to_owned();
            Some(Some(name).filter(|name| !["none", "no", "cancel"].contains(&plain(name).as_str())))
        };
        match plain(line).as_str() {
            "rally" | "rally yes" | "ride to rally" => Some(Self::Rally(true)),
            "rally no" | "rally none" | "rally cancel" => Some(Self::Rally(false)),
            "leave my unit" | "leave the unit" => Some(Self::Attach(None)),
            "lend my chart" => Some(Self::LendChart(true)),
            "keep my chart" => Some(Self::LendChart(false)),
            _ => named(&ATTACH).map(Self::Attach).or_else(|| named(&GESTURE).map(Self::Gesture)),
        }
    }
}
