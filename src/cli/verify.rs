//! `adjutant verify`: throws every roll of a finished game again.

use std::{
    fs,
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

use adjutant_rules::model::{text, text::count, values::BadValue};
use anyhow::{Context, anyhow, bail};

use crate::{
    app,
    format::{
        audit::{Audit, Findings},
        record,
        record::{Head, Rewound},
    },
    report::{spaced, wording::Worded},
    scenario::decode,
};

const MOST_FAULTS_LISTED: usize = 100;

pub async fn run(file: &Path) -> anyhow::Result<()> {
    let (head, findings) = audit(file).await?;
    if findings.faults.is_empty() {
        return super::print(&in_words(&head, &findings));
    }
    let more = findings.faults.len().saturating_sub(MOST_FAULTS_LISTED);
    let listed = findings.faults.iter().take(MOST_FAULTS_LISTED).map(|fault| text::one_line(fault));
    let lines: Vec<String> = listed.chain((more > 0).then(|| format!("and {more} more"))).collect();
    bail!("the dice of this game do not check out:\n{}", lines.join("\n"))
}

async fn audit(file: &Path) -> anyhow::Result<(Head, Findings)> {
    if file.is_dir() {
        return app::audit_archive(file).await;
    }
    let cannot_read = || format!("cannot read {}", file.display());
    let mut reader = BufReader::new(File::open(file).with_context(cannot_read)?);
    match reader.fill_buf().with_context(cannot_read)? {
        [b'P', b'K', ..] => app::audit_archive(file).await,
        [b'{', b'"', ..] => check_record(reader).with_context(cannot_read),
        // An editor has saved it again, in whatever encoding.
        start if decode(start).trim_start().starts_with('{') => {
            check_record(decode(&fs::read(file).with_context(cannot_read)?).as_bytes())
                .with_context(cannot_read)
        }
        _ => bail!(
            "{} is not the record of a game's dice. Give the file that the story's page offers as \"Download the record of the dice\", or the game's archive",
            file.display()
        ),
    }
}

fn check_record(reader: impl BufRead) -> anyhow::Result<(Head, Findings)> {
    let mut json = serde_json::Deserializer::from_reader(reader);
    let plainly = |why: serde_json::Error| anyhow!(BadValue(why.to_string()).words());
    let head: Head = serde::Deserialize::deserialize(&mut json)
        .map_err(plainly)
        .context("it is not a sound record of a game's dice")?;
    if head.dice_record > record::FORMAT {
        bail!("it was made by a newer Adjutant, in format {}", head.dice_record);
    }
    let mut audit = Audit::of(&head);
    for leaf in json.into_iter() {
        audit.check(leaf.map_err(plainly).context("a turn of it is damaged or cut short")?);
    }
    let findings = audit.finish();
    Ok((head, findings))
}

fn in_words(Head { game, digest, summary, .. }: &Head, findings: &Findings) -> String {
    let (rolls, turns) = (count(findings.rolls, "roll"), count(summary.turns, "turn"));
    let mut lines =
        vec![text::one_line(&format!("{game}: the dice check out. {rolls} in {turns} were thrown again."))];
    let mut list = |title: &str, items: Vec<String>| {
        lines.push(if items.is_empty() { format!("\n{title}: none.") } else { format!("\n{title}:") });
        lines.extend(items.iter().map(|item| format!("  {}", text::one_line(item))));
    };
    list("Overrides", findings.overrides.clone());
    list("Rewinds", summary.rewinds.iter().map(Rewound::in_words).collect());
    let amendments =
        summary.amendments.iter().map(|amended| format!("Turn {}: {}", amended.turn, spaced(&amended.text)));
    list("Changes of rules and map", amendments.collect());
    let hashes = summary.secrets.iter().enumerate().map(|(place, secret)| match place {
        0 => format!("Hash of the secret, in your first report: {}", secret.hash),
        _ => format!("Hash of the new secret, in the mail about the rewind: {}", secret.hash),
    });
    let digest = format!("Digest of the record, in the closing mail: {digest}");
    list(
        "Compare these with your own mail, or the file could be a forgery",
        hashes.chain([digest]).collect(),
    );
    lines.join("\n")
}
