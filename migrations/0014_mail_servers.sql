-- The gist of a refusal that may be about the sender, by which the same one is known for another recipient.
ALTER TABLE outbox ADD COLUMN refusal TEXT;
-- The mail server has taken other mail since that refusal.
ALTER TABLE outbox ADD COLUMN others_went INTEGER NOT NULL DEFAULT 0;
-- The id of the mail whose failure this one reports.
ALTER TABLE outbox ADD COLUMN tells_of TEXT;
-- It cannot be made into a message, so the mail behind it does not wait.
ALTER TABLE outbox ADD COLUMN unready INTEGER NOT NULL DEFAULT 0;

DROP INDEX outbox_due;
CREATE INDEX outbox_due ON outbox (refusal NOT NULL, next_attempt_at) WHERE state = 'queued';
CREATE INDEX outbox_in_line ON outbox (recipient) WHERE state = 'queued';
CREATE INDEX outbox_refused ON outbox (others_went, refusal) WHERE refusal NOT NULL;

CREATE INDEX withdrawn_reports ON reports (game_id, turn) WHERE withdrawn_at NOT NULL;

-- What a post speaks of, so that a rewind can take it back.
ALTER TABLE announcements ADD COLUMN game_id TEXT;
ALTER TABLE announcements ADD COLUMN turn INTEGER;

-- What the IMAP server has not handed over: a mail, or with a UID of 0 a whole folder.
CREATE TABLE unfetched (
    folder TEXT NOT NULL,
    uid_validity INTEGER NOT NULL,
    uid INTEGER NOT NULL,
    tries INTEGER NOT NULL,
    -- Set once it is passed over, and no turn waits for it.
    retry_at TEXT,
    PRIMARY KEY (folder, uid_validity, uid)
) WITHOUT ROWID;
