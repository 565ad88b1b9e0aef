//! No word is lost, whatever a mail program does to it.

use proptest::{collection::vec, option, sample::select};

use super::{
    programs::{ATTRIBUTIONS, FOOTERS, HEADERS},
    *,
};

/// Words that can pass for a command, a heading or a courtesy when a line starts with them.
const TRICKY: [&str; 16] = [
    "when it is done",
    "done",
    "message",
    "rally",
    "help",
    "sent",
    "receipt",
    "order",
    "thanks",
    "no orders",
    "at 2030",
    "to the ford",
    "from Gen. Rains",
    "in person",
    "by mail",
    "Round Forest",
];

#[derive(Clone, Debug)]
struct Letter {
    greeting: &'static str,
    /// Each is paragraphs of sentences.
    orders: Vec<Vec<Vec<Sentence>>>,
    /// Before the first order, and after "Done".
    stray: [Option<Sentence>; 2],
    is_done: bool,
    farewell: &'static str,
}

/// How many words of its own come before each tricky phrase, and how it ends.
type Sentence = (Vec<(usize, &'static str)>, &'static str);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Text,
    Flowed,
    Html,
    Both,
    /// The text part has lost its line ends.
    BothJoined,
    /// And there is no HTML to show them.
    Joined,
}

#[derive(Clone, Debug)]
struct Program {
    form: Form,
    width: usize,
    footer: Option<&'static str>,
    lead_in: &'static str,
    gap: &'static str,
    marks: bool,
}

fn letter() -> impl Strategy<Value = Letter> {
    let sentence = || (vec((1..6usize, select(&TRICKY[..])), 1..4), select(&[".", ".", "!"][..]));
    let orders = vec(vec(vec(sentence(), 1..3), 1..3), 1..4);
    let stray = [option::weighted(0.2, sentence()), option::weighted(0.2, sentence())];
    let greeting = select(&["", "Hi Jim,\n\n", "Hello,\nMy orders:\n"][..]);
    let farewell = select(&["", "\nRegards,\nAlex\n", "\n-- \nAlex Smith\nalex@example.test\n"][..]);
    (greeting, orders, stray, any::<bool>(), farewell).prop_map(
        |(greeting, orders, stray, is_done, farewell)| Letter { greeting, orders, stray, is_done, farewell },
    )
}

fn program() -> impl Strategy<Value = Program> {
    let form =
        select(&[Form::Text, Form::Flowed, Form::Html, Form::Both, Form::BothJoined, Form::Joined][..]);
    let lead_in = select([&ATTRIBUTIONS[..], &HEADERS].concat());
    (
        form,
        40..100usize,
        option::of(select(&FOOTERS[..])),
        lead_in,
        select(&["\n\n", "\n", "    "][..]),
        any::<bool>(),
    )
        .prop_map(|(form, width, footer, lead_in, gap, marks)| Program {
            form,
            width,
            footer,
            lead_in,
            gap,
            marks,
        })
}

/// What he typed, with the text of each order and his stray words. No two words of his own are alike.
fn typed(letter: &Letter) -> (String, Vec<String>, Vec<String>) {
    let mut count = 0;
    let mut sentence = |(phrases, end): &Sentence| {
        let mut words = vec!["Hold".to_owned()];
        for (own, tricky) in phrases {
            words.extend((count..count + own).map(|number| format!("w{number}x")));
            words.push((*tricky).to_owned());
            count += own;
        }
        words.join(" ") + end
    };
    let mut paragraph =
        |sentences: &Vec<Sentence>| sentences.iter().map(&mut sentence).collect::<Vec<_>>().join(" ");
    let texts: Vec<String> = letter
        .orders
        .iter()
        .map(|order| order.iter().map(&mut paragraph).collect::<Vec<_>>().join("\n\n"))
        .collect();
    let [before, after] = letter.stray.clone().map(|stray| stray.map(|stray| paragraph(&vec![stray])));
    let after = after.filter(|_| letter.is_done);
    let mut typed = letter.greeting.to_owned();
    typed.extend(before.iter().map(|words| format!("{words}\n\n")));
    typed.extend(
        texts.iter().map(|text| format!("Sent 0720\nTo: Gen. Ector\nFrom: Gen. McCown\n\n{text}\n\n")),
    );
    typed.extend(letter.is_done.then_some("Done\n"));
    typed.extend(after.iter().map(|words| format!("{words}\n")));
    (typed + letter.farewell, texts, before.into_iter().chain(after).collect())
}

fn sent(typed: &str, program: &Program) -> Inbound {
    let &Program { form, width, footer, lead_in, gap, marks } = program;
    let own = footer.map_or(typed.to_owned(), |footer| format!("{typed}\n{footer}"));
    let is_attribution = !lead_in.contains('\n');
    let (gap, marks) = (if is_attribution { gap } else { "\n\n" }, marks && is_attribution);
    let quoted = if marks { marked(&report()) } else { report() };
    let text = |own: &str| format!("{}{gap}{lead_in}\n\n{quoted}", own.trim_end());
    let joined = text(&own.split("\n\n").map(|lines| lines.replace('\n', "")).collect::<Vec<_>>().join("\n"));
    let tag = if marks { "blockquote" } else { "div" };
    let html = format!("{}<{tag}>{}</{tag}>", as_html(&format!("{own}\n{lead_in}")), as_html(&report()));
    let both = |text: &str| {
        let parts =
            format!("--b\nContent-Type: {TEXT}\n\n{text}\n--b\nContent-Type: {HTML}\n\n{html}\n--b--\n");
        mail("multipart/alternative; boundary=b", &parts)
    };
    match form {
        Form::Text => mail(TEXT, &text(&wrapped(&own, width, ""))),
        Form::Flowed => mail(FLOWED, &text(&wrapped(&own, width, " "))),
        Form::Html => mail(HTML, &html),
        Form::Both => both(&text(&wrapped(&own, width, ""))),
        Form::BothJoined => both(&joined),
        Form::Joined => mail(TEXT, &joined),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_word_is_in_a_dispatch_or_handed_back_and_done_never_counts_otherwise(letter in letter(), program in program()) {
        let (typed, texts, stray) = typed(&letter);
        let reading = sent(&typed, &program).written.asked;
        let carried: Vec<String> = (reading.requests.iter())
            .filter_map(|request| if let Request::Dispatch(typed) = request { Some(text::one_line(&typed.text)) } else { None })
            .collect();
        let handed_back: Vec<String> = (reading.unread.iter())
            .filter_map(|unread| if let Unread::Words(words) = unread { Some(text::one_line(words)) } else { None })
            .collect();
        let accounted = [carried.join(" "), handed_back.join(" ")].join(" ");
        for word in typed.split_whitespace().filter(|word| word.starts_with('w') && word.ends_with('x')) {
            prop_assert_eq!(accounted.matches(word).count(), 1, "{} in {:?}", word, reading);
        }

        let done_counts = reading.requests.contains(&Request::Done) && reading.unread.is_empty();
        if program.form == Form::Joined {
            prop_assert!(!done_counts || letter.is_done && stray.is_empty(), "{:?}", reading);
        } else {
            prop_assert_eq!(carried, texts.iter().map(|text| text::one_line(text)).collect::<Vec<_>>());
            prop_assert_eq!(handed_back.join(" "), stray.join(" "));
            prop_assert_eq!(done_counts, letter.is_done && stray.is_empty());
        }
    }
}
