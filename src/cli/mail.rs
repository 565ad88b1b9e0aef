//! `adjutant read-mail` and `adjutant take-mail`

use std::{io::Read, path::Path};

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use super::print;
use crate::{
    app::App,
    mail::{
        MOST_INBOUND_BYTES,
        reading::{
            Inbound, Machine,
            orders::{Conduct, Reading, Request},
        },
    },
};

fn bounded(source: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut raw = Vec::new();
    source.take(MOST_INBOUND_BYTES as u64 + 1).read_to_end(&mut raw)?;
    ensure!(raw.len() <= MOST_INBOUND_BYTES, "the mail is larger than 25 MB");
    Ok(raw)
}

pub fn read(path: &Path) -> anyhow::Result<()> {
    let raw = if path == Path::new("-") {
        bounded(std::io::stdin())
    } else {
        std::fs::File::open(path).map_err(Into::into).and_then(bounded)
    };
    let mut mail = Inbound::read_loosely(&raw.with_context(|| format!("cannot read {}", path.display()))?);
    // Only a game can tell whether a dispatch in the quotation is his own.
    mail.written.hand_back_insertions(None, |_| true);
    let Reading { mut requests, greeting, signature, unread, .. } =
        if mail.machine.is_some() { Reading::default() } else { mail.written.asked };
    let kind = match mail.machine {
        Some(Machine::Bounce(_)) => "bounce",
        Some(Machine::AutoReply | Machine::Reaction) => "auto_reply",
        None if requests.is_empty() => "text",
        None => "orders",
    };
    requests.retain(|request| *request != Request::Done || unread.is_empty());
    let (dispatches, commands): (Vec<Request>, Vec<Request>) =
        requests.into_iter().partition(|request| matches!(request, Request::Dispatch(_)));
    let [dispatches, commands] =
        [dispatches, commands].map(|requests| requests.into_iter().map(as_json).collect::<Value>());
    let left_out = [greeting, signature].concat();
    print(&serde_json::to_string_pretty(
        &json!({"kind": kind, "dispatches": dispatches, "commands": commands, "left_out": left_out, "not_acted_on": unread}),
    )?)
}

fn as_json(request: Request) -> Value {
    match request {
        Request::Dispatch(typed) => json!({
            "sent": typed.time().map(|time| time.clock()), "to": typed.to, "from": typed.from, "text": typed.text, "kind": typed.kind,
            "couriers": typed.couriers.unwrap_or(1), "receipt": typed.receipt, "in_person": typed.in_person,
            "confirms": typed.confirms, "answers": typed.answers,
        }),
        Request::Withdraw(to) => json!({"command": "withdraw", "to": to}),
        Request::Route(stops) => json!({"command": "route", "stops": stops}),
        Request::Question(text) => json!({"command": "question", "text": text}),
        Request::Lead => json!({"command": "lead"}),
        Request::Steps { to, steps } => json!({"command": "steps", "to": to, "steps": steps}),
        Request::Conduct(Conduct::Attach(to)) => json!({"command": "attach", "to": to}),
        Request::Conduct(Conduct::Gesture(before)) => json!({"command": "gesture", "before": before}),
        Request::Conduct(Conduct::Rally(rides)) => json!({"command": "rally", "rides": rides}),
        Request::Conduct(Conduct::LendChart(lends)) => json!({"command": "lend_chart", "lends": lends}),
        Request::Done => json!({"command": "done"}),
        Request::Help => json!({"command": "help"}),
    }
}

/// Succeeds once the mail is kept: the server reads whatever this could not.
pub async fn take(app: &App) -> anyhow::Result<()> {
    let raw = bounded(std::io::stdin())?;
    ensure!(!raw.is_empty(), "there is no mail on standard input");
    app.inbox.take(&raw).await?;
    if let Err(why) = app.inbox.read_new().await {
        eprintln!("adjutant: the mail is kept, and will be read later: {}", why.cause());
    }
    Ok(())
}
