//! The words with which a step begins.

use crate::model::intent::Verb;

/// What a verb leads one to expect after it.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Plain,
    /// "Advance": a distance needs no direction.
    Forward,
    /// "Follow": a road comes next.
    ByRoad,
    /// "Take": a road to go by, or a place to attack.
    Take,
    Cross,
    /// "Form line": it only adds to a hold before it.
    Form,
    Face,
    Dig,
}

pub const VERBS: &[(&str, (Verb, Manner))] = &[
    (
        "move|moving|march|proceed|go|head|ride|hasten|hurry|come|shift|continue|bring|get|be at|make for|make your way|\
         move out|move up|move on|march on|move off|come up|bring up|go on|return|relocate|repair|set out|lead|report at|come back|go back|put your command in motion|put your brigade in motion|put your division in motion",
        (Verb::Move, Manner::Plain),
    ),
    (
        "advance|push|push on|press on|push forward|press forward|move forward|go forward|march forward",
        (Verb::Move, Manner::Forward),
    ),
    ("follow|use|taking", (Verb::Move, Manner::ByRoad)),
    ("take", (Verb::Move, Manner::Take)),
    ("cross|ford|cross over", (Verb::Move, Manner::Cross)),
    (
        "join me|rejoin me|meet me|come to me|come here|report to me|come and join me|close on me|close up on me|rally on me|rally to me",
        (Verb::Join, Manner::Plain),
    ),
    (
        "hold|hold on to|hold onto|hold fast|hold firm|defend|stand|stand fast|stand firm|make a stand|stay|stay put|remain|halt|stop|\
         occupy|guard|maintain|wait|take position|take post|take up position|take up positions|take a position|\
         take up a position|take up a defensive position|take positions|post yourself|await orders|await further orders|await my orders|\
         wait for orders|wait for further orders|keep your position|keep your ground|keep your command where it is|keep your brigade where it is|keep your division where it is",
        (Verb::Hold, Manner::Plain),
    ),
    ("form|form up|deploy|draw up|establish|unlimber", (Verb::Hold, Manner::Form)),
    (
        "entrench|intrench|dig in|fortify|throw up breastworks|throw up works|throw up earthworks|dig rifle pits",
        (Verb::Hold, Manner::Dig),
    ),
    ("face|front", (Verb::Hold, Manner::Face)),
    (
        "attack|assault|charge|storm|strike|engage|seize|capture|carry|retake|counterattack|counter attack|advance against|move against|\
         make an attack|launch an attack|press the attack|renew the attack|drive|dislodge|fall upon",
        (Verb::Attack, Manner::Plain),
    ),
    (
        "withdraw|retire|retreat|fall back|pull back|draw back|move back|pull out|disengage|break off|give ground",
        (Verb::Withdraw, Manner::Plain),
    ),
    (
        "scout|scout out|reconnoitre|reconnoiter|recon|probe|patrol|explore|make a reconnaissance|push a reconnaissance|feel forward|feel for the enemy",
        (Verb::Scout, Manner::Forward),
    ),
    (
        "support|go help|reinforce|assist|help|aid|back up|go to the support of|move to the support of|march to the support of|go to the aid of|\
         come to the aid of|move to support|march to support|move up to support|advance to support|move in support of|\
         move up in support of|advance in support of|act in support of|stand in support of",
        (Verb::Support, Manner::Plain),
    ),
    (
        "consider yourself detached|you are detached|you are hereby detached|detach|detach yourself|act independently|operate independently",
        (Verb::Detach, Manner::Plain),
    ),
    (
        "rejoin|return to your command|return to your brigade|return to your division|return to your corps|report back to your command",
        (Verb::Rejoin, Manner::Plain),
    ),
    (
        "attach yourself to|attach to|you are attached to|you are hereby attached to|you are now attached to|your command is attached to|your brigade is attached to|your division is attached to|consider yourself attached to|\
         report to|place yourself under|put yourself under|place yourself under the orders of|place yourself under the command of|\
         take your orders from|take orders from",
        (Verb::Attach, Manner::Plain),
    ),
];
