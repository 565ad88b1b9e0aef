//! When turns close.

use adjutant_rules::model::clock::State;
use askama::Template;
use axum::extract::Path;
use chrono::{NaiveDateTime, NaiveTime, Weekday, WeekdaySet};

use super::GamePath;
use crate::{
    app::{Error, Pace, Paced, Result, Role},
    report::Heading,
    schedule::{self, Schedule, zones},
    web::page::{Choice, Done, Form, Frame, Page, Posted, Stored, Visitor, show},
};

const LOCAL_TIME: &str = "%Y-%m-%dT%H:%M";

#[derive(Template)]
#[template(path = "moderator/schedule.html")]
struct SchedulePage {
    frame: Frame,
    heading: Heading,
    schedule: Schedule,
    path: String,
    weekdays: Vec<Choice>,
    /// The deadline as its control takes it.
    deadline: Option<String>,
}

impl SchedulePage {
    fn time(&self) -> Option<String> {
        self.schedule.time.map(|time| time.format("%H:%M").to_string())
    }

    /// Nobody has had cause to think of the zone yet.
    fn has_default_zone(&self) -> bool {
        self.schedule.zone == Schedule::default().zone
            && self.schedule.time.is_none()
            && self.deadline.is_none()
            && self.schedule.every_hours.is_none()
    }
}

pub async fn show_schedule(visitor: Visitor, Path(game): GamePath) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    let (frame, heading, schedule) = if app.games.get(caller, &game).await?.role == Some(Role::Host) {
        let hosting = app.sealed.hosting(caller, &game).await?;
        (crate::web::host::frame(&visitor, &hosting, "Schedule"), hosting.heading, hosting.schedule)
    } else {
        let overview = app.moderation.overview(caller, &game).await?;
        (super::frame(&visitor, &overview, "Schedule"), overview.heading, overview.schedule)
    };
    let deadline = heading
        .deadline
        .map(|deadline| deadline.with_timezone(&schedule.zone).format(LOCAL_TIME).to_string());
    let weekdays = Choice::of(WeekdaySet::ALL.iter(Weekday::Mon));
    show(&SchedulePage { frame, heading, schedule, path: format!("/games/{game}"), weekdays, deadline })
}

fn edited(old: &Schedule, form: &Form) -> Result<Schedule> {
    let stored = Stored::default()
        .ticks("weekdays", &old.weekdays)
        .maybe("time", old.time)
        .maybe("every_hours", old.every_hours)
        .maybe("minimum_hours", old.minimum_hours)
        .maybe("remind_hours", old.remind_hours)
        .on("close_early", old.close_early)
        .value("then", old.then);
    let zone = match form.place_for_zone() {
        Some("") => return Err(Error::invalid("Choose the place whose time the deadlines keep.")),
        Some(place) => zones::find(place).map_err(Error::invalid)?,
        None => old.zone,
    };
    let are_days_edited = form.is_edited("weekdays");
    let form = form.over(&stored);
    let mut weekdays: Vec<Weekday> = form.all("weekdays").iter().filter_map(|day| day.parse().ok()).collect();
    if are_days_edited {
        weekdays.sort_by_key(Weekday::num_days_from_monday);
    }
    let time = form.has("time").then(|| form.text("time").parse::<NaiveTime>()).transpose();
    Ok(Schedule {
        zone,
        weekdays,
        time: time
            .map_err(|_| Error::invalid("Give the time of day as hours and minutes, such as 20:00."))?,
        every_hours: form.number("every_hours", "Hours between deadlines")?,
        counted_from: None,
        minimum_hours: form.number("minimum_hours", "Least time to write")?,
        remind_hours: form.number("remind_hours", "Hours before the deadline")?,
        close_early: form.has("close_early"),
        then: form.choice("then")?,
    })
}

pub async fn save_schedule(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let schedule = edited(&app.pacing.schedule(caller, &game).await?, &form)?;
    let paced = app.pacing.set(caller, &game, Pace::Schedule(schedule)).await?;
    Ok(notice(&paced).map_or_else(Done::unchanged, Done::back))
}

pub async fn pace(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    const SAME_DEADLINE: &str = "Nothing was changed: the deadline stays as it was.";
    let (pace, otherwise) = match form.text("pace") {
        "pause" => (Pace::Pause, "Nothing was changed: the schedule was already paused."),
        "resume" => (Pace::Resume, "Nothing was changed: the schedule was already running."),
        "as_scheduled" => (Pace::AsScheduled, SAME_DEADLINE),
        _ if form.has("deadline") && !form.is_edited("deadline") => return Ok(Done::back(SAME_DEADLINE)),
        _ => {
            let local = NaiveDateTime::parse_from_str(&form.text("deadline").replace(' ', "T"), LOCAL_TIME);
            let local = local.map_err(|_| {
                Error::invalid("Give the new deadline as a date and time, such as 2027-01-31 20:00.")
            })?;
            (Pace::LocalDeadline { turn: form.turn()?, local, zone: form.parsed("in_zone")? }, SAME_DEADLINE)
        }
    };
    let paced = visitor.app.pacing.set(&visitor.caller, &game, pace).await?;
    Ok(Done::back(notice(&paced).as_deref().unwrap_or(otherwise)))
}

/// What came of a change, if anything did.
fn notice(paced: &Paced) -> Option<String> {
    let Paced { before, after, .. } = paced;
    let (zone, is_rescheduled) = (after.schedule.zone, before.schedule != after.schedule);
    let mut said = Vec::new();
    said.extend(is_rescheduled.then(|| format!("The schedule is saved. {}", after.schedule.in_words())));
    said.extend(
        (before.schedule.zone != zone).then(|| format!("The game keeps {} time.", zones::city(zone))),
    );
    match (before.paused, after.paused) {
        _ if before.held && !after.held => said.push("The game goes on, and its mail is let go.".to_owned()),
        (false, true) => said.push("The schedule is paused.".to_owned()),
        (true, false) => said.push("The schedule is running again.".to_owned()),
        _ => {}
    }
    said.extend(match (before.deadline, after.deadline.map(|new| schedule::in_words(new, zone))) {
        (Some(_), None) => Some("This turn has no deadline.".to_owned()),
        (None, Some(new)) => Some(format!("This turn's deadline is {new}.")),
        (old, Some(new)) if old != after.deadline => Some(format!("The deadline is moved to {new}.")),
        (_, Some(kept)) if is_rescheduled && paced.has_moved_deadline => {
            Some(format!("This turn keeps its own deadline, {kept}."))
        }
        _ => None,
    });
    let cleared = "Earlier “done” marks are cleared, so that they do not close this turn.";
    said.extend(paced.has_cleared_done_marks.then(|| cleared.to_owned()));
    said.extend(paced.has_mailed_players.then(|| "The players are told.".to_owned()));
    (!said.is_empty()).then(|| said.join(" "))
}
