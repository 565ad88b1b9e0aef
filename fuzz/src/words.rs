//! The readers of what players write.

use std::sync::{Arc, LazyLock};

use adjutant::readers::{self, Checked, Inbound, Names, Request, TimeOfDay, parse_address, steps_in_words};
use adjutant_rules::{
    model::{
        clock::GameTime,
        map::{Hex, Hexside, Map, typed},
        text,
    },
    orders::{check::Check, reader::{Proposal, Reader}},
    state::{view::View, world::World},
};

struct Scene {
    world: World,
    map: Arc<Map>,
    /// Crittenden's, as Stones River begins.
    view: View,
}

static SCENE: LazyLock<Scene> = LazyLock::new(|| {
    let Checked { battle, forces, start, .. } = readers::bundled("stones-river").unwrap().check().unwrap();
    let mut world = World::at_start(forces, start);
    world.take_the_field(&Default::default(), &battle.map, &battle.rules);
    let view = View::of(&world, world.forces.get(&"crittenden".into()).unwrap(), &battle.rules);
    Scene { world, map: battle.map, view }
});

pub fn mail(bytes: &[u8]) {
    for mail in [Inbound::read(bytes), Inbound::read_loosely(bytes)] {
        assert_eq!(mail.subject, text::one_line(&mail.subject));
        assert_eq!(mail.written.text, text::tidy(&mail.written.text));
        assert!(mail.tokens.iter().all(|token| hex::decode(token).is_ok_and(|bytes| bytes.len() == 10)));
        for request in mail.written.asked.requests {
            let Request::Dispatch(typed) = request else { continue };
            assert!(typed.to.is_some() || !typed.text.is_empty());
            assert!(
                [&typed.sent, &typed.to, &typed.from].into_iter().flatten().all(|line| !line.contains('\n'))
            );
            let (prose, steps) = typed.text_and_steps();
            assert!(typed.text.starts_with(prose) && typed.text.ends_with(steps));
        }
    }
}

/// Times and hexes: what is read is written in a way that reads as the same.
pub fn times(bytes: &[u8]) {
    let typed = String::from_utf8_lossy(bytes);
    if let Some(time) = TimeOfDay::find(&typed) {
        assert!(time.can_mean(&time.clock()));
        assert_eq!(TimeOfDay::find(&time.clock()).map(TimeOfDay::clock), Some(time.clock()));
    }
    if let Ok(time) = typed.parse::<GameTime>() {
        assert_eq!(time.to_string().parse(), Ok(time));
    }
    if let Ok(hex) = typed.parse::<Hex>() {
        assert_eq!(hex.to_string().parse(), Ok(hex));
    }
    for side in typed::hexsides(&typed).unwrap_or_default() {
        assert_eq!(side.to_string().parse::<Hexside>(), Ok(side));
    }
    assert_ne!(typed::blocks(&typed), Ok(Vec::new()));
}

/// No name finds or suggests a force that the writer does not know.
pub fn names(bytes: &[u8]) {
    let (typed, Scene { world, view, .. }) = (String::from_utf8_lossy(bytes), &*SCENE);
    let named = view.named(&typed);
    for friend in named.iter().chain(&view.suggestions(&typed)) {
        assert_eq!(world.forces.get(&friend.id).unwrap().side, view.side);
    }
    assert!(named.is_empty() || view.is_his_own(&typed) == named.contains(&&view.own));

    static NAMES: LazyLock<Names> = LazyLock::new(|| Names::new(SCENE.world.forces.iter(), |_| true));
    if let Err(why) = NAMES.superior(&typed, Some(&view.side)) {
        assert!(why.starts_with("its commander ") && !why.contains('\n'));
    }
    if let Ok(address) = parse_address(&typed) {
        assert_eq!(parse_address(&address), Ok(address));
    }
}

/// Only his own words are quoted to him. What is read may be sent, and its read-back reads as the same steps.
pub fn intents(bytes: &[u8]) {
    let (prose, Scene { map, view, .. }) = (String::from_utf8_lossy(bytes), &*SCENE);
    let (to, in_person) = (view.addressee(&"palmer".into()).unwrap(), bytes.len() % 2 == 0);
    static READERS: LazyLock<[Reader; 2]> = LazyLock::new(|| {
        let to = SCENE.view.addressee(&"palmer".into()).unwrap();
        [false, true].map(|in_person| Reader::new(&SCENE.view, to, in_person, &SCENE.map))
    });
    let reader = &READERS[usize::from(in_person)];
    let Proposal { intent, sources, doubts, news } = reader.read(&prose);
    let written = text::one_line(&text::tidy(&prose));
    let mut quoted = sources.iter().chain(&news).chain(doubts.iter().map(|doubt| &doubt.words));
    assert!(quoted.all(|words| written.contains(words)));
    let Some(intent) = intent else { return };
    assert_eq!(sources.len(), intent.steps().len());
    assert_eq!(Check { view, to, in_person, map }.intent(&intent.flat()).as_ref(), Ok(&intent));
    let words = steps_in_words(&intent, view, map);
    assert_eq!(reader.read(&words).intent, Some(intent), "{words}");
}
