//! The phrases that say how.

use super::{Manner, Word};

pub const MANNERS: &[(Word, &str)] = &[
    (
        Word::How(Manner::AllCosts),
        "at all/any/every/whatever cost/costs/hazard/hazards/price/risk/risks/sacrifice|to the [very] last [man/extremity/cartridge]|to the death/utmost|whatever/regardless [of] [the] cost/loss/losses|\
         come what may|cost what it may|casualties/losses don't matter|with the utmost obstinacy|no matter what|no matter the cost|whatever happens|there must/will/can be no retreat/withdrawal|not one/a step back|no retreat",
    ),
    (
        Word::How(Manner::Avoid),
        "avoid* [a/an/any] [general/serious/heavy/major] @fight|avoid* the enemy|avoid* becoming/getting engaged|without fighting/engaging|\
         without bringing on a/an [general] @fight|keep* out of trouble|keep* clear of the enemy",
    ),
    (
        Word::How(Manner::Feel),
        "cautiously|carefully|warily|with [great/due/all] caution/care|feel* @own way|be cautious|use caution|feeling forward",
    ),
    (
        Word::How(Manner::Quick),
        "at/on/in the/a double/quick/run/trot/gallop [quick/step/time]|double quick|at double time|quickly|rapidly|swiftly|speedily|in [all] haste|make haste|post haste|\
         with [all/the] [possible/utmost/greatest] speed/haste/dispatch/despatch/celerity|as fast/quick/quickly/rapidly as possible/practicable|\
         as fast/quick/quickly/rapidly as you/he [possibly] can|by [a] forced march/marches",
    ),
    (
        Word::How(Manner::Hidden),
        "out of [the] [enemy] sight/view [of] [the] [enemy]|keep*/stay*/remain* [@own] [@troops] [well] out of [the] [enemy] sight/view [of] [the] [enemy]|unseen|unobserved|undetected|concealed|hidden|secretly|\
         keep*/stay*/remain* [@own] [@troops] [well] concealed/hidden/unseen|conceal*/hide/hiding/mask* [@own] [@troops/yourself/movement/march/@ground]|without being seen/observed/discovered|under cover|\
         keep*/stay*/remain* under cover|keep*/stay*/remain* off/below/behind the [highest] crest/ridge/skyline [line]|do not show yourself|do not be seen|do not let the enemy see you",
    ),
    (Word::Filler, "under cover of [the]"),
    (
        Word::How(Manner::Entrenched),
        "behind breastworks/entrenchments/earthworks/works|entrenched|entrenching|intrenched|digging in",
    ),
    (
        Word::How(Manner::InReserve),
        "in reserve|as [a/the/my/our] [general/army/corps] reserve|constitute*/form/be the/a/my/our reserve|into reserve|go into reserve",
    ),
    (
        Word::How(Manner::Fighting),
        "fighting|fighting as you go|contesting/disputing every/each [foot/inch/step/yard] [of] [the] [ground/way]|contesting/disputing the ground|step by step|delaying the enemy|delaying him/them",
    ),
    (
        Word::How(Manner::UntilPressed),
        "as long as you/he/they [possibly] can|as long as possible/practicable|for as long as you can|for as long as possible",
    ),
    (
        Word::How(Manner::KeepWith),
        "keep*/stay*/remain*/maintain* [up] [@own] [left/right] [flank] [closely/well] [in] [close] touch/contact/line/pace/abreast/communication/connection/level with/of|\
         keep* up with|abreast of/with|in line/touch/concert/conjunction with|dress*/guide* on|conform* to [the] [movements] [of]|do not get ahead of|do not lose touch/contact with",
    ),
    (
        Word::How(Manner::NotBeyond),
        "no farther/further than|going/go/advance/advancing no farther/further than|not beyond/past/across|no chasing/pursuit/advance beyond/past/across|without crossing/passing|\
         stay*/keep*/remain* [on] this side of|stop*/halt* short of",
    ),
    (Word::How(Manner::Refuse), "refuse*|bend* back|bent back|throw*/draw*/swing* back your/his"),
    (Word::How(Manner::Extend), "extending|prolonging|stretching"),
    (Word::How(Manner::Pivot), "pivot* [on]|wheeling on|hinging on"),
];
