//! The words that say where.

use super::{Feature, Prep, Word};
use crate::model::intent::Hand;

pub const GROUND: &[(Word, &str)] = &[
    (
        Word::Prep(Prep::To),
        "to|into|onto|unto|leading/running to|as far as|up/down/over/on/out to|to the vicinity/neighborhood/neighbourhood of",
    ),
    (Word::Prep(Prep::Toward), "toward|towards|in the direction of"),
    (
        Word::Prep(Prep::At),
        "at|in|near|about|vic|vicinity [of]|close to|next to|beside|alongside|opposite|astride|atop|within|in the vicinity/neighborhood/neighbourhood of",
    ),
    (Word::Prep(Prep::On), "on|upon"),
    (Word::Prep(Prep::Against), "against"),
    (Word::Prep(Prep::Via), "by way of|via"),
    (Word::Prep(Prep::By), "by|using|taking|crossing at"),
    (Word::Prep(Prep::Along), "along|following|parallel to/with"),
    (Word::Prep(Prep::Up), "up"),
    (Word::Prep(Prep::Down), "down"),
    (Word::Prep(Prep::Through), "through|thru"),
    (Word::Prep(Prep::Around), "around|round"),
    (Word::Prep(Prep::Across), "across|over|crossing the|the far/other/opposite side/bank of"),
    (Word::Prep(Prep::Beyond), "beyond|past"),
    (Word::Prep(Prep::From), "from|out of|off"),
    (Word::Prep(Prep::Between), "between"),
    (Word::Prep(Prep::Behind), "behind|in [the] rear of|this side of|back of|short of"),
    (Word::Prep(Prep::Before), "in front of|ahead of|in advance of"),
    (Word::Prep(Prep::Of), "of|side/bank/edge/end of"),
    (Word::Prep(Prep::With), "with"),
    (Word::Prep(Prep::For), "for"),
    (Word::Hand(Hand::Left), "left|leftward|leftwards"),
    (Word::Hand(Hand::Right), "right|rightward|rightwards"),
    (Word::Hand(Hand::Front), "front"),
    (Word::Hand(Hand::Rear), "rear"),
    (Word::Flank, "flank|flanks|wing"),
    (Word::Side, "side|edge|bank|slope"),
    (Word::Halfway, "halfway|half way|half the way/distance"),
    (
        Word::Ahead,
        "ahead|forward|forwards|onward|onwards|right/straight ahead|straight on|before you/him|in front of you/him",
    ),
    (Word::Back, "back|backward|backwards|rearward|to the rear"),
    (
        Word::Facing,
        "face*|fronting|to face/front|so as to face|change* [@own] front [to]|with @own front [to]|looking",
    ),
    (
        Word::Ground,
        "@own [present/current/new] @ground|a [new/defensive/strong] line/position [of] [battle]|line [of] [battle]|lines|ground|positions|in place/position|\
         where you/he/it/they are/is/stand/stands|a point",
    ),
    (Word::Feature(Feature::Road), "road|roads|lane|trail|track|route"),
    (Word::Feature(Feature::Pike), "pike|turnpike"),
    (Word::Feature(Feature::Railway), "railroad|railway|tracks"),
    (Word::Feature(Feature::River), "river|creek|stream|bayou"),
    (Word::Feature(Feature::Ford), "ford|fords"),
    (Word::Feature(Feature::Bridge), "bridge|bridges"),
    (Word::Feature(Feature::Woods), "woods|wood|forest|timber|trees|thicket|grove|tree line|treeline"),
    (Word::Feature(Feature::Hill), "hill|hills|ridge|heights|height|crest|knoll|high ground|summit|mountain"),
    (Word::Feature(Feature::House), "house|farm|farmhouse"),
    (Word::Feature(Feature::Church), "church|chapel"),
    (Word::Feature(Feature::Mill), "mill"),
    (Word::Feature(Feature::Town), "town|village"),
    (Word::Feature(Feature::Field), "field|cornfield|clearing|orchard"),
    (Word::Crossing, "crossing|crossroads|cross roads|corner|junction|intersection|fork|forks"),
];
