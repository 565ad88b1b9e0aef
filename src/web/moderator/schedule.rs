//! When turns close.

use askama::Template;
use axum::extract::Path;
use chrono::{NaiveDateTime, NaiveTime, Weekday, WeekdaySet};

use super::GamePath;
use crate::{
    app::{Error, Pace, Result, Role},
    game::clock::State,
    report::Heading,
    schedule::Schedule,
    web::page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
};

const LOCAL_TIME: &str = "%Y-%m-%dT%H:%M";

#[derive(Template)]
#[template(path = "moderator/schedule.html")]
struct SchedulePage {
    frame: Frame,
    heading: Heading,
    schedule: Schedule,
    /// In the middle of a batch of opening turns.
    locked: bool,
    path: String,
    weekdays: Vec<Choice>,
    /// The deadline as its control takes it.
    deadline: Option<String>,
}

impl SchedulePage {
    fn time(&self) -> Option<String> {
        self.schedule.time.map(|time| time.format("%H:%M").to_string())
    }
}

pub async fn show_schedule(visitor: Visitor, Path(game): GamePath) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    let (frame, heading, schedule, locked) = if app.game(caller, &game).await?.role == Some(Role::Host) {
        let hosting = app.hosting(caller, &game).await?;
        (crate::web::host::frame(&visitor, &hosting, "Schedule"), hosting.heading, hosting.schedule, false)
    } else {
        let table = app.table(caller, &game).await?;
        (super::frame(&visitor, &table, "Schedule"), table.heading, table.schedule, table.locked)
    };
    let deadline = heading
        .deadline
        .map(|deadline| deadline.with_timezone(&schedule.zone).format(LOCAL_TIME).to_string());
    let weekdays = Choice::of(WeekdaySet::ALL.iter(Weekday::Mon));
    show(&SchedulePage {
        frame,
        heading,
        schedule,
        locked,
        path: format!("/games/{game}"),
        weekdays,
        deadline,
    })
}

fn schedule(form: &Form) -> Result<Schedule> {
    let time = form.has("time").then(|| form.text("time").parse::<NaiveTime>()).transpose();
    Ok(Schedule {
        zone: form.zone()?,
        weekdays: form.all("weekdays").iter().filter_map(|day| day.parse().ok()).collect(),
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
    visitor.app.set_pace(&visitor.caller, &game, Pace::Schedule(schedule(&form)?)).await?;
    Ok(Done::back("The schedule is saved."))
}

pub async fn pace(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let (pace, notice) = match form.text("pace") {
        "pause" => (Pace::Pause, "The schedule is paused."),
        "resume" => (Pace::Resume, "The schedule is running again."),
        _ => {
            let local = NaiveDateTime::parse_from_str(&form.text("deadline").replace(' ', "T"), LOCAL_TIME);
            let local = local.map_err(|_| {
                Error::invalid("Give the new deadline as a date and time, such as 2027-01-31 20:00.")
            })?;
            (
                Pace::LocalDeadline { turn: form.turn()?, local },
                "The deadline is moved, and the players are told.",
            )
        }
    };
    visitor.app.set_pace(&visitor.caller, &game, pace).await?;
    Ok(Done::back(notice))
}
