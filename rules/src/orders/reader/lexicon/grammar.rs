//! The words that join clauses, say who is meant, and make a sentence an order, a condition or news.

use super::{Last, State, Sub, Word};
use crate::model::forces::{Arm, Level};

pub const GRAMMAR: &[(Word, &str)] = &[
    (Word::And, "and|as well as"),
    (Word::Or, "or|nor|either"),
    (Word::But, "but|yet"),
    (Word::So, "so|therefore|accordingly|consequently"),
    (
        Word::Then,
        "then|thence|from thence|next|afterwards|afterward|after that/which|thereafter|whereupon|from there|finally|lastly|\
         on/upon [your/his] arrival [there]|on/upon arriving there|once/when there|that/this done|once/when in position|having done so/this/that",
    ),
    (Word::First, "but/and first"),
    (Word::Meanwhile, "meanwhile|meantime|in the meantime/meanwhile|at the same time|simultaneously"),
    (Word::That, "that"),
    (
        Word::Sub(Sub::If),
        "if|only if|in case [of]|in the event [of/that]|provided/providing [that]|whenever|wherever|supposing|on condition that",
    ),
    (
        Word::Sub(Sub::When),
        "when|only when/after/once|once|after|as/so soon as|the moment/instant/minute|immediately after|having|not until/till/before|no earlier/sooner than",
    ),
    (Word::Sub(Sub::Until), "until|till|til|pending|up to the time"),
    (Word::Sub(Sub::Unless), "unless|except if/when"),
    (Word::Sub(Sub::While), "while|whilst|as/so long as"),
    (
        Word::Aside,
        "who|whom|whose|on/in/from/to/by/of which|because|since|as|although|though|so that|in order that|lest|before|instead of|rather than|\
         so as not|in order not|to prevent|for fear|even if/though/when|whether or not|no matter how|as if/though|with a view to|thus|thereby",
    ),
    (Word::Where, "where"),
    (Word::Which, "which"),
    (
        Word::Void,
        "is/are/has/have [been] [hereby/now] countermanded/cancelled/canceled/revoked/rescinded/suspended/postponed/abandoned|is/are [now] off|is/are [hereby/now] called off",
    ),
    (Word::Purpose, "in order|so as|for the purpose of|with orders/instructions"),
    (Word::Otherwise, "otherwise|else|or else|if not"),
    (
        Word::Hinge,
        "failing that/this|in that/which/this/such [a] case/event|if so|at the proper/right time/moment|at/on the sound of|\
         on/upon hearing/seeing|later|later on|at the first sign of|at the first opportunity|at a favorable/favourable moment|eventually|in due course|\
         if you/he can [do] [so/it] without/safely|if possible/practicable without|next week/day/turn|on/next monday/tuesday/wednesday/thursday/friday/saturday/sunday",
    ),
    (
        Word::Will,
        "will|shall|must|is/are to|are you to|has/have to|ought to|had better|need/needs to|will have to|\
         is/are [hereby/now] ordered/directed/instructed/requested/required/expected/desired to|will please|\
         has/have been selected/chosen/designated/detailed/assigned to",
    ),
    (Word::Should, "should"),
    (
        Word::May,
        "may|can|could|might|is/are authorized/authorised/free/permitted to|is/are at liberty to|have permission to",
    ),
    (
        Word::Filler,
        "if/when/where [at/it/that/this] [all/is/be] possible/practicable/feasible/convenient/able|\
         if/when you/he/they [possibly] can [do] [so/it]|if you/he are/is able|if you please|\
         if/as/where/when you/he [may/should] think/thinks/judge/judges/deem/deems/see/sees [it] best/fit/proper/advisable/wise/right|\
         as you/he [may] think/deem/deems/judge/find necessary|you/he [may] deem/deems/think necessary|as far/much/near/well as possible/practicable|as far as may be|as best you can|\
         as soon/early as possible/practicable/convenient|as soon as you/he [possibly] can|at your discretion|on/upon [the] receipt [of] [this] [order/note/dispatch]|\
         as soon as you/he receive/receives/get/gets this|when you receive/get this|and/but no farther/further|if not already [done/ordered/so]|if you have not [already] done so [already]|unless otherwise advised/informed|at once|right away/now|straight away|without [any/further/a] [moment] delay/fail|\
         immediately|forthwith|now|promptly|instantly|directly|straight|direct|also|however|first|hereby|please|kindly|pray|just|at least|instead|again|once more|\
         for the present/moment|for now|at present|in person|go ahead and|be so good/kind as|as before|as follows|as usual|as ordered/directed/arranged/planned|\
         as a whole|as well|up and|slowly|steadily|gradually|vigorously|boldly|hard|heavily|well|resting|anchored|in good order|in column|in force|by the flank|to day|today|do|\
         with [all/the] [possible/utmost] vigor/vigour/energy|with the bayonet|from @own present/current @ground|from where you are|keep to the ordinary/usual/normal pace|\
         in line [of] [battle]|into line [of] [battle]|in two/three lines|for the night|for orders/duty|all/the whole of|whole|entire|own|at all|nearest|same|if any|so far|subject [only] to|this turn|or so|too|ok|okay|a little/while [longer]|to do this/so",
    ),
    (
        Word::Bids,
        "wish/wishes/desire/desires/want/wants/need/needs/direct/directs/order/orders/instruct/instructs/request/requests/ask/asks/tell/require/requires/\
         suggest/suggests/recommend/recommends/advise/advises/think/thinks/prefer/prefers/urge/let/endeavor/endeavour/try/attempt/cause|says/said [that] you|content yourself with|be satisfied/content with|confine/limit yourself to|depends on/upon your|\
         you had better|i think/believe you/he had better|it is desirable/expected/intended|\
         would like/prefer/have|expect/expects you|see that|see to it|be sure|make sure|take care|make [@own] disposition/dispositions/arrangements|\
         directs/desires/instructs me to say/inform/state|i am directed/instructed/ordered [by] [the] [major] [general] [commanding] to say/inform/state|\
         your orders/task/job/mission/duty/part is/are|it is my/his wish/desire/order|it is important/essential/vital/imperative/necessary|\
         if/when it is/be/seems possible/practicable for you/him|it would/will be well/best/necessary [for] [you]|go/ride [back] and tell|\
         it is of [the] [utmost/first/great/greatest/highest] importance|would/will you [please/kindly]|can/could you please|see if/whether you can|\
         rely/count/depend on/upon you|be careful|lose no time [in]|do not fail|don't fail|do not hesitate",
    ),
    (
        Word::Says,
        "know/knows/hear/hears/believe/believes/hope/hopes/fear/fears/reports/understand/suppose/suspect/expect/expects/informs/says/doubt/trust/\
         whether/why/how/what/seems/seem/intend/intends/promised/told/said/learned/say/meant/heard/saw/thought/reported/wanted/intended/believed/supposed|it appears|\
         wish/wishes/want/wants/desire/mean/means/plan/plans/propose/proposes to|let me/us know [if/when]|send [me] word [if/when]|report [to] [me] what/whether/when/if/your/the/any|\
         inform/notify/advise/tell me [if/when/whether]|state|keep me posted/advised|acknowledge|report",
    ),
    (Word::Is, "is|are|am|was|were|has|have|had|been|would|did|does|isn't|aren't"),
    (Word::Be, "be"),
    (Word::Being, "being"),
    (
        Word::Not,
        "not|do/does not|don't|dont|never|no|cannot|can't|won't|mustn't|shouldn't|on no account|under no circumstances|in no case/event|by no means|\
         refrain from|postpone/defer [the/your]|delay your|put off your|avoid|forbid/forbids/forbidden|neither|no longer|do not let/suffer/allow/permit @own @troops [to]|don't let/allow @own @troops [to]",
    ),
    (Word::Only, "only|merely"),
    (Word::Except, "except [for]|excepting|without|less|minus|save"),
    (
        Word::Ready,
        "ready|prepared|prepare|in readiness|be/get/stand/make/remain/stay/keep [well/fully] ready/prepared|be/stand/remain in readiness|\
         hold*/keep*/have/get [@own] [@whole] @troops/yourself/himself/everything [well] [in] ready/readiness/prepared|\
         make [all/every] [the/your] [required/necessary] preparation/preparations|be in a position|get set|keep*/hold*/have @own [@whole] @troops [well] in hand",
    ),
    (Word::DoSo, "do this/so/it/that"),
    (Word::The, "the|this|these|those|some|our|such|each|every|both"),
    (Word::A, "a|an|another"),
    (Word::Any, "any|anything|anyone|anybody|whatever|whoever"),
    (Word::Your, "your"),
    (Word::His, "his|their|its"),
    (Word::My, "my"),
    (Word::You, "you|yourself|himself|you'll"),
    (Word::I, "i|i'll|i'm|i've|the [major] general commanding|the commanding general"),
    (Word::We, "we|we'll|we're"),
    (
        Word::Me,
        "me|us|here|this place/point|my [present] location/position/headquarters/hq|headquarters|army headquarters",
    ),
    (Word::He, "he|they"),
    (Word::Him, "him|them|em"),
    (Word::It, "it"),
    (Word::There, "there|thither|that way|that place/point/position/ground/line/spot"),
    (
        Word::Enemy,
        "enemy|enemies|foe|rebel|rebels|rebs|reb|yankee|yankees|yanks|federal|federals|confederate|confederates|secesh|johnnies|bluecoats|those people|hostile|resistance|opposition",
    ),
    (
        Word::Unit(Level::Unit),
        "regiment|regiments|battalion|battalions|company|companies|squadron|squadrons|regt|regts",
    ),
    (Word::Unit(Level::Brigade), "brigade|brigades|bde|bdes"),
    (Word::Unit(Level::Division), "division|divisions|div"),
    (Word::Unit(Level::Corps), "corps"),
    (
        Word::Troops,
        "command|troops|men|boys|lads|force|forces|column|columns|army|everything|everyone|everybody|all|body|whole/entire wing|\
         all two/three/four/five/2/3/4/5 [of] [your] brigades/bdes/divisions/regiments|both [of] [your] brigades/bdes/divisions",
    ),
    (Word::Arm(Arm::Artillery), "guns|gun|artillery|battery|batteries|cannon|pieces [of] [artillery]"),
    (Word::Arm(Arm::Infantry), "infantry|foot"),
    (Word::Arm(Arm::Cavalry), "cavalry|horse|troopers|horsemen"),
    (Word::Arm(Arm::Wagons), "wagons|wagon|waggons|train|trains|baggage"),
    (Word::Scouts, "patrols|scouts|pickets|videttes/vedettes|skirmishers|outposts|a patrol/picket/scout"),
    (
        Word::Detachment,
        "a detachment/guard/party/rearguard|a rear guard|a [small/strong/sufficient] force/detachment/party",
    ),
    (
        Word::Rest,
        "the rest/remainder/balance/others [of] [@own] [@troops]|@own remaining/other [part] [of] [@own] brigades/troops/regiments/divisions/@troops",
    ),
    (
        Word::State(State::Appears),
        "appear|appears|in sight/view|is/are seen/sighted/discovered/met/found|show/shows himself/themselves/up|approach/approaches|present",
    ),
    (
        Word::State(State::Sees),
        "see|sees|sight|spot|encounter|encounters|run into|come upon|make contact [with]",
    ),
    (
        Word::State(State::Strong),
        "strong|too strong/many/much/numerous|in [great/superior/overwhelming] strength|in superior/heavy/great force/numbers|superior|outnumber*|overwhelming|stronger",
    ),
    (
        Word::State(State::Gives),
        "waver*|weaken*|flee/flees/fled|runs/running [away]|shaken|demoralized/demoralised|is/are broken/routed|breaks",
    ),
    (
        Word::State(State::Pressed),
        "pressed|hard/closely/heavily pressed|compelled|forced [back]|obliged|driven [back/in/out]|overpowered|overwhelmed|outflanked|flanked|turned|untenable|repulsed|beaten|\
         cannot/can't hold|can no longer hold|unable to hold|in trouble/difficulty|need/needs help/it/support/you|you must",
    ),
    (Word::State(State::Master), "is/are master/masters of|is/are in possession of"),
    (
        Word::State(State::Engaged),
        "is/are/becomes [heavily/hotly] engaged|guns are heard|opens [fire]|fired/shot on/upon/at|come/comes/are under fire",
    ),
    (Word::State(State::Arrived), "is/are/gets [well] up|is/are/gets in position/place|has/have come up"),
    (
        Word::State(State::Orders),
        "further/new/other/fresh/my orders/order/notice/instructions|my/the signal/word|my command|ordered [otherwise]|otherwise ordered/directed|told|relieved|recalled|sent/called for|\
         i [so] give/send [you] the word/order/signal|i say/order so|i tell/order you|you hear [further] from me|you receive/get [further/other/new] orders/word",
    ),
    (
        Word::State(State::Done),
        "that/this is done/accomplished|done|finished|you are there|you get/arrive there|you are in position/place|you have done so/this/that",
    ),
    (Word::State(State::Necessary), "necessary|need be|needed|needful|you have to"),
    (
        Word::State(State::Daylight),
        "daylight|dawn|daybreak|sunrise|sunup|first light|day light/break|early dawn|break of day|in the morning|morning",
    ),
    (
        Word::State(State::Dark),
        "dark|nightfall|dusk|sunset|sundown|tonight|to night|night|darkness|this evening|night falls",
    ),
    (Word::Tomorrow(6), "tomorrow [morning]|to morrow [morning]"),
    (Word::Tomorrow(13), "tomorrow afternoon|to morrow afternoon"),
    (Word::Tomorrow(17), "tomorrow evening|to morrow evening"),
    (Word::Tomorrow(21), "tomorrow night|to morrow night"),
    (Word::Today(13), "this afternoon|in the afternoon"),
    (
        Word::Last(Last::CarryOn),
        "carry on|keep/adhere/stick to my/your [last/present/previous/former/existing] order/orders/instructions|continue/proceed as before/ordered/arranged/planned/directed|\
         continue as you are|my/your [last/present/previous/former] order/orders/instructions [still] stand/stands/hold/holds|in addition [to] [my/your] [last/previous] [order/orders]|\
         continue [with] your [present/current] orders/mission/task|keep going|no change [in/to] [your] [orders]|further to my last [order]",
    ),
    (
        Word::Last(Last::GoAhead),
        "go ahead [with] [what] [you] [have] [ready]|now is the time/moment|this is the signal/word|the time has come|execute|you have my word",
    ),
    (
        Word::Last(Last::Cancel),
        "cancel/disregard/ignore/countermand/belay/forget/revoke [my/the/your/all/that] [last/previous/former/earlier] [order/orders/instructions/dispatch]|\
         my/the/your [last/previous/former/earlier] order/orders is/are [hereby] cancelled/canceled/countermanded/revoked/withdrawn",
    ),
    (
        Word::NoSkirmishers,
        "no skirmishers|put/throw/send out no skirmishers|use/deploy no skirmishers|without skirmishers|with no skirmishers|\
         do not put/throw/send/deploy/use [out] [any] skirmishers|don't put/throw/send/deploy/use [out] [any] skirmishers|keep your skirmishers in|call in your skirmishers",
    ),
    (
        Word::Courtesy,
        "sir|general|gen|genl|colonel|col|major|maj|brigadier|brig|captain|capt|lieutenant|lt|commanding|dear|gentlemen|respectfully|very respectfully/truly|\
         i am [,] sir/general/respectfully/yours|i am [,] very respectfully/truly|i am your [most] obedient/humble/obt servant/servt|i remain|i have the honor/honour to be/remain|your [most] obedient/humble/obt servant/servt|yours [truly/faithfully/sincerely]|sincerely|regards|best/kind regards/wishes|\
         good luck/morning/work/hunting/day/evening|well done|thank you|thanks|god speed|godspeed|god be with you|god bless [you]|with my/his compliments|my compliments|congratulations|\
         by order/command of|cheers|etc|hello|hi|please acknowledge|aide de camp|chief of staff|assistant adjutant general|adjutant",
    ),
    (
        Word::Idiom,
        "hold [your/his] fire|charge your muskets/rifles/pieces/guns|take care/heart/note/pains/prisoners/command|carry out|keep in mind|bear in mind|get word|pass the word|stand for|go to bed|come what|turn out|turn over|\
         keep me informed|use your [own/best] judgment/judgement/discretion|take your time|strike [your] tents/camp|break camp|press upon you|let him/them come [to] [us/you]|let the enemy come [to] [us/you]|allow/give/leave him/them no|get up everything/all",
    ),
];
