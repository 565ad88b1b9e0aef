//! The phrases that stand around a verb.

/// What may come before a verb, and leaves it an order.
pub const LEAD_INS: &str = "you will|you shall|you are to|you must|you should|you are ordered to|you are directed to|you are hereby ordered to|\
    you are instructed to|i want you to|i need you to|i order you to|i direct you to|i wish you to|i desire you to|i would like you to|\
    i desire that you|i direct that you|please|kindly|pray|sir|general ,|colonel ,|now|first|also|instead|therefore|hereby|continue to|\
    the general commanding directs that you|the commanding general directs that you|the general commanding directs you to|\
    the commanding general directs you to|the general commanding desires you to|the general directs that you|be so good as to|\
    on receipt of this|upon receipt of this|on receipt of this order|upon receipt of this order|on receipt|upon receipt|your orders are to";

/// How it is to be done, which changes no step.
pub const MANNERS: &str = "at once|immediately|forthwith|now|promptly|quickly|rapidly|directly|straight|without delay|with all speed|\
    with all haste|with all possible speed|with all dispatch|with dispatch|in haste|as soon as possible|as soon as practicable|\
    as quickly as possible|as fast as you can|as fast as possible|at the double|at the double quick|on the double|vigorously|with vigor|\
    with vigour|in good order|please|by road|from your present position|from your position|from where you are|asap|slowly|as quick as you can|as quickly as you can";

pub const SEQUELS: &str = "then|thence|next|afterwards|afterward|after that|after which|thereafter|from there|finally|on arrival|\
    upon arrival|on arriving|on arriving there|once there|when there|when you arrive|when you get there|when you arrive there|\
    once you arrive|once you are there|when that is done|that done|once in position|when in position";

pub const AT_ALL_COSTS: &str = "at all costs|at all cost|at any cost|at all hazards|at every hazard|at any price|to the last|to the last man|\
    to the last extremity|whatever the cost|come what may|no matter what|no matter the cost";

pub const ENTRENCHED: &str =
    "behind breastworks|behind entrenchments|behind earthworks|entrenched|entrenching|digging in";

/// A friend comes next.
pub const KEEPING_WITH: &str = "keeping abreast of|keeping abreast with|keeping in touch with|keeping touch with|keeping in line with|\
    keeping pace with|keeping up with|abreast of|in line with|in touch with";

pub const OWN_GROUND: &str = "your ground|your position|your positions|your present position|your current position|your present ground|\
    your line|your lines|your present line|the line|position|ground|in place|in position|where you are|until further orders|\
    until further notice|until relieved|until ordered otherwise|for the present|for now|for orders|for further orders";

pub const LINES: &str = "line|a line|your line|the line|in line|into line|line of battle|a line of battle|in line of battle|\
    your line of battle|a defensive line|a new line|with your line|with the line";

pub const NO_SKIRMISHERS: &str = "no skirmishers|put out no skirmishers|throw out no skirmishers|send out no skirmishers|use no skirmishers|\
    deploy no skirmishers|without skirmishers|with no skirmishers|do not put out skirmishers|do not throw out skirmishers|\
    do not send out skirmishers|do not deploy skirmishers|do not use skirmishers|don't use skirmishers|don't put out skirmishers|\
    don't deploy skirmishers|don't send out skirmishers|keep your skirmishers in|call in your skirmishers";

pub const LEAVE: &str = "leave|leaving|leave behind|leaving behind|except|except for|without|less";
pub const BEHIND: &str = "behind|in place|in position|where it is|where he is|where they are|where it stands";

/// What follows these only explains the step before them.
pub const REASONS: &str = "to cover|to protect|to guard|to secure|to prevent|to keep|to watch|to block|to meet|to see|to find|to learn|\
    in order to|so as to|so that|where|which|because|for the purpose|against|as a reserve|in reserve|covering|keeping";

/// Words that make a step depend on something that the server cannot judge.
pub const CONDITIONS: &str = "if|unless|when|whenever|until|till|after|before|once|should|provided|providing|in case|in the event|\
    as soon as|as long as|so long as|while|only|otherwise|else|or|signal|on my order|on my command|on my word|on hearing|at the sound|\
    dawn|daybreak|daylight|first light|sunrise|sunset|dusk|dark|nightfall|tonight|tomorrow|morning|minutes|hour|hours|later|start|starting";

pub const NEGATIONS: &str = "not|don't|dont|never|no|avoid|cannot|can't|won't|mustn't|nor";

/// A sentence with one of these tells him something, rather than telling him to do something.
pub const STATEMENTS: &str =
    "is|are|was|were|has|have|had|am|will|reports|report that|seems|appears|holds|expected|i|we|they|he";

/// These make the steps before them depend on what follows.
pub const AFTERTHOUGHTS: &str =
    "do this|do so|do it|do that|only|but only|but not|not until|not before|do not do|do not start|this only";
