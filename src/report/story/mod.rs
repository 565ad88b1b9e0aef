//! The whole story of a finished game, as HTML with no address in it.

mod chapter;
mod fate;
mod figures;
mod replay;

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::{
    log::{event::Event, ruling::Ruling},
    model::{
        clock::{Moment, Turn},
        ids::{DispatchId, ForceId},
        text,
    },
    state::{dispatch::Dispatch, world::World},
};
use askama::Template;

use self::{chapter::Chapter, figures::Figures, replay::Replay};
use super::{
    Note, Reader,
    map::{Chart, Drawing, Underlay},
    wording::stakes,
};
use crate::{
    format::{record::Head, redaction},
    scenario::Battle,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Edition {
    Page,
    /// It refers to nothing outside itself.
    File,
}

/// One turn. The last has no end: it is the field as the game left it.
pub struct Played<'a> {
    pub start: &'a World,
    pub end: Option<&'a World>,
    pub events: Vec<Event>,
    pub dispatches: Vec<Filed>,
    /// Those that are on no dispatch.
    pub rulings: Vec<Decided>,
    pub notes: Vec<Told>,
}

/// A dispatch with all that ever came of it.
pub struct Filed {
    pub dispatch: Dispatch,
    pub is_cancelled: bool,
    pub events: Vec<Event>,
    pub rulings: Vec<Decided>,
}

pub struct Decided {
    pub ruling: Ruling,
    pub reason: Option<String>,
}

pub struct Told {
    pub readers: Vec<Reader>,
    pub note: Note,
    pub was_sent: bool,
}

/// What later turns need to know of a dispatch.
struct Known {
    /// "Palmer's order to Cruft"
    title: String,
    anchor: String,
    from: ForceId,
    to: ForceId,
}

pub struct Teller<'a> {
    battle: &'a Battle,
    /// The forces that players have held.
    seated: BTreeSet<ForceId>,
    last: Turn,
    edition: Edition,
    known: BTreeMap<DispatchId, Known>,
    moments: Vec<Moment>,
    /// Each with the side's or general's name.
    briefings: Vec<(String, String)>,
    /// How many rolls were overruled, by turn.
    overruled: BTreeMap<Turn, usize>,
    chapters: String,
    replay: Replay,
    figures: Figures,
}

#[derive(Template)]
#[template(path = "story/story.html")]
struct Story<'a> {
    teller: &'a Teller<'a>,
    head: &'a Head,
    verdict: Vec<String>,
    drawing: Drawing<'a>,
}

impl Story<'_> {
    fn is_page(&self) -> bool {
        self.teller.edition == Edition::Page
    }

    fn span(&self) -> String {
        let ends = self.teller.moments.first().zip(self.teller.moments.last());
        ends.map_or_else(String::new, |(first, last)| {
            let until = if first.time.date() == last.time.date() {
                String::new()
            } else {
                format!(" on {}", last.time.date())
            };
            let turns = text::count(last.turn - 1, "turn");
            format!(
                "{}, from {} to {}{until}, in {turns}.",
                first.time.date(),
                first.time.clock(),
                last.time.clock()
            )
        })
    }
}

/// Stands in the frame where the chapters go. Users' text cannot hold it, since that is escaped.
const CHAPTERS: &str = "<!-- chapters -->";

impl<'a> Teller<'a> {
    pub fn new(battle: &'a Battle, seated: BTreeSet<ForceId>, last: Turn, edition: Edition) -> Self {
        let briefings =
            battle.sides.iter().filter_map(|side| Some((side.name.clone(), side.briefing.clone()?)));
        Self {
            battle,
            seated,
            last,
            edition,
            known: BTreeMap::new(),
            moments: Vec::new(),
            briefings: briefings.collect(),
            overruled: BTreeMap::new(),
            chapters: String::new(),
            replay: Replay::default(),
            figures: Figures::default(),
        }
    }

    /// Takes each turn in its order.
    pub fn tell(&mut self, played: &Played<'_>) -> askama::Result<()> {
        let (now, forces) = (played.start.now, &played.start.forces);
        self.moments.push(now);
        if now.turn == 1 {
            self.briefings.extend(
                forces.iter().filter_map(|force| Some((force.name.clone(), force.briefing.clone()?))),
            );
        }
        for (number, Filed { dispatch, .. }) in (1..).zip(&played.dispatches) {
            let known = Known {
                title: format!("{}’s {} to {}", dispatch.from_name, dispatch.kind, dispatch.to_name),
                anchor: format!("turn-{}-{number}", now.turn),
                from: dispatch.from.clone(),
                to: dispatch.to.clone(),
            };
            self.known.insert(dispatch.id.clone(), known);
        }
        let overruled =
            played.events.iter().filter_map(|event| event.roll.as_ref()?.original_result.as_ref()).count();
        self.overruled.extend((overruled > 0).then_some((now.turn, overruled)));
        self.replay.show(played.start, self.battle, &self.seated);
        self.replay.send_couriers(played, &self.known);
        self.figures.count(played, &self.known, self.last);
        let chapter = Chapter::of(self, played).render()?;
        self.chapters.push_str(&redaction::text(&chapter));
        Ok(())
    }

    /// A file has the bytes of the picture under its grid, as an address.
    pub fn finish(
        self,
        last: &World,
        head: &Head,
        picture: Option<(Underlay, Option<String>)>,
    ) -> askama::Result<String> {
        let Battle { map, sides, objectives, .. } = self.battle;
        let (underlay, bytes) = picture.unzip();
        let chart = Chart::of_world(last, sides).with_objectives(objectives);
        let verdict =
            last.operations.score.verdict.iter().flat_map(|verdict| stakes::verdict(verdict, sides));
        let story = Story {
            teller: &self,
            head,
            verdict: verdict.collect(),
            drawing: Drawing::whole(map, &chart).over(underlay),
        };
        let mut frame = redaction::text(&story.render()?).into_owned();
        if let Some(bytes) = bytes.flatten()
            && let Some((before, rest)) = frame.split_once("<image href=\"")
            && let Some((_, after)) = rest.split_once('"')
        {
            frame = [before, "<image href=\"", &bytes, "\"", after].concat();
        }
        let (before, after) = frame.split_once(CHAPTERS).unwrap_or((&frame, ""));
        let mut whole = self.chapters;
        whole.insert_str(0, before);
        whole.extend([
            after,
            "<script type=\"application/json\" id=\"replay-data\">",
            &self.replay.json(),
            "</script>",
        ]);
        whole.shrink_to_fit();
        Ok(whole)
    }
}

#[derive(Template)]
#[template(path = "story/file.html")]
struct File<'a> {
    name: &'a str,
    story: &'a str,
    style: &'a str,
    script: &'a str,
}

/// The story with its own styles and script, for a club's site.
pub fn file(name: &str, story: &str) -> askama::Result<String> {
    let style =
        concat!(include_str!("../../../static/adjutant.css"), include_str!("../../../static/story.css"));
    let modules =
        concat!(include_str!("../../../static/story-map.js"), include_str!("../../../static/story.js"));
    let script: String = modules.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
    File { name: &redaction::text(name), story, style, script: &script }.render()
}
