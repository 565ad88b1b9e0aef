//! The aids in a game: he picks the forces, and each use is a ruling of the turn.

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        clock::State,
        forces::{Force, Level},
    },
    state::sight::Sight,
};
use askama::Template;
use axum::extract::Path;
use strum::IntoEnumIterator;

use super::{GamePath, entry::EventLine};
use crate::{
    app::{Error, Logged, Overview},
    report::{
        moderator::aid_tables::Reference,
        wording::{Worded, aids::upshot},
    },
    web::{
        aids,
        aids::{Asking, Ground, Group, Kind},
        page::{Choice, Control, Done, Fields, Form, Frame, Page, Posted, Visitor, show},
    },
};

#[derive(Template)]
#[template(path = "moderator/aids.html")]
struct AidsPage<'a> {
    frame: Frame,
    overview: &'a Overview,
    path: String,
    kinds: Vec<Kind>,
    chosen: Option<Chosen>,
    /// This turn's, the latest first.
    uses: Vec<Shown<'a>>,
    references: Vec<Reference>,
}

struct Chosen {
    kind: Kind,
    picks: Vec<Control>,
    /// Once the forces are picked.
    form: Option<Fields>,
    /// It would have nothing to work on.
    is_idle: bool,
    groups: Vec<Group>,
}

struct Shown<'a> {
    logged: &'a Logged,
    upshot: String,
    remarks: Vec<String>,
    parts: Vec<(String, Vec<EventLine<'a>>)>,
}

impl<'a> Shown<'a> {
    fn of(logged: &'a Logged, overview: &'a Overview) -> Option<Self> {
        let Ruling::Aid { used } = &logged.ruling else { return None };
        Some(match overview.draft.as_ref()?.outcome.findings.get(&used.number)? {
            Ok(finding) => {
                let misfit = finding
                    .misfit
                    .as_ref()
                    .map(|why| format!("{}, so the server rolled that die.", why.words()));
                Self {
                    logged,
                    upshot: upshot(finding),
                    remarks: misfit.into_iter().chain(aids::spare_dice(finding)).collect(),
                    parts: aids::by_force(&finding.log, &overview.start.world.forces, |event| EventLine {
                        whose: None,
                        ..EventLine::of(event, overview)
                    }),
                }
            }
            Err(why) => Self {
                logged,
                upshot: format!("It no longer fits, and is passed over. {}.", why.words()),
                remarks: Vec::new(),
                parts: Vec::new(),
            },
        })
    }
}

impl Chosen {
    fn of(kind: Kind, query: &Form, overview: &Overview, frame: &Frame) -> Self {
        let (forces, battle, now) = (&overview.world().forces, &overview.start.battle, overview.heading.now);
        let are_troops = forces.which_are_troops();
        let suits = |field: &str, force: &Force| {
            let is_troops = forces.piece(&force.id).is_some_and(|piece| are_troops[piece]);
            !force.position.off_map
                && match field {
                    "officer" => force.level > Level::Unit,
                    "brigade" => (force.level == Level::Brigade || is_troops) && force.troops.bears_arms(),
                    _ => is_troops,
                }
        };
        let picker = frame.form("pick");
        let pick = |&(field, label): &(&str, &str)| {
            let choices = overview.choices(|force| suits(field, force));
            picker.select(field, label, choices).or_none("Choose").value(query.text(field)).required()
        };
        let mut picks: Vec<Control> = kind.picks().iter().map(pick).collect();
        let measures = Choice::of(["inches", "hexes"]);
        picks.extend(
            kind.has_distances()
                .then(|| picker.select("measure", "Distances in", measures).value(aids::measure(query))),
        );

        let is_picked = kind
            .picks()
            .iter()
            .all(|(field, _)| query.filled(field).is_some_and(|id| forces.get(&id).is_some()));
        let form = frame.form("aid").with("aid", kind).with("measure", aids::measure(query));
        let form = kind.picks().iter().fold(form, |form, &(field, _)| form.with(field, query.text(field)));
        let ground =
            Ground { map: &battle.map, sight: Sight::at(now, &battle.map, &battle.rules), turn: now.turn };
        let asking = Asking {
            form: form.clone(),
            query,
            carried: &[],
            forces,
            rules: &battle.rules.combat,
            ground: Some(ground),
        };
        let groups = if is_picked { asking.groups(kind) } else { Vec::new() };
        // A ride with no stops has only the group for his dice.
        let is_idle = kind == Kind::Rally && groups.len() == 1;
        Self { kind, picks, form: (is_picked && !is_idle).then_some(form), is_idle, groups }
    }
}

pub async fn show_aids(visitor: Visitor, Path(game): GamePath, query: Form) -> Page {
    let overview = &visitor.app.moderation.overview(&visitor.caller, &game).await?;
    let logged =
        visitor.app.moderation.rulings(&visitor.caller, &game, Some(overview.heading.now.turn)).await?;
    let frame = super::frame(&visitor, overview, "Aids");
    let kind: Option<Kind> = query.text("aid").parse().ok();
    show(&AidsPage {
        chosen: kind.map(|kind| Chosen::of(kind, &query, overview, &frame)),
        frame,
        overview,
        path: overview.path(),
        kinds: Kind::iter().collect(),
        uses: logged.iter().rev().filter_map(|logged| Shown::of(logged, overview)).collect(),
        references: kind.map(|kind| kind.references(&overview.start.battle.rules.combat)).unwrap_or_default(),
    })
}

pub async fn use_aid(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let overview = visitor.app.moderation.overview(&visitor.caller, &game).await?;
    let kind = form.text("aid").parse().map_err(|_| Error::NotFound)?;
    let used = aids::read(kind, &form, &overview.world().forces, &overview.start.battle.rules.combat)?;
    let ruling = Ruling::Aid { used: Box::new(used) };
    visitor.app.moderation.rule(&visitor.caller, &game, form.meant()?, vec![ruling], "").await?;
    Ok(Done::back("It is entered in this turn."))
}
