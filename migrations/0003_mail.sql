-- Each sending of a mail to a seat makes a token by which a reply to it is known.
CREATE TABLE reply_tokens (
    hash TEXT PRIMARY KEY,
    mail_id TEXT NOT NULL REFERENCES outbox (id)
) WITHOUT ROWID;

-- It spoke of a turn that a rewind has undone, and can no longer be answered.
ALTER TABLE outbox ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outbox_by_sending ON outbox (sent_at);

-- Why mail does not reach the player.
ALTER TABLE seats ADD COLUMN trouble TEXT;

-- Cleared once the reminder has gone, so that each deadline has one.
ALTER TABLE games ADD COLUMN remind_at TEXT;

-- Every mail that has come, kept as it came.
CREATE TABLE inbound (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    raw_hash TEXT NOT NULL UNIQUE,
    arrived_at TEXT NOT NULL,
    -- Only its headers were kept.
    too_large INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('new', 'answered', 'tray', 'ignored', 'dismissed')),
    attempts INTEGER NOT NULL DEFAULT 0,
    -- The same for two copies of one mail that came by different ways.
    identity TEXT,
    game_id TEXT REFERENCES games,
    force_id TEXT,
    sender TEXT NOT NULL DEFAULT '',
    subject TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL DEFAULT '',
    reason TEXT NOT NULL DEFAULT '',
    raw BLOB NOT NULL
);
CREATE INDEX inbound_by_state ON inbound (state, game_id);
CREATE INDEX inbound_by_identity ON inbound (identity);
CREATE INDEX inbound_by_seat ON inbound (game_id, force_id, arrived_at);

-- How far each mailbox has been fetched.
CREATE TABLE mailboxes (
    name TEXT PRIMARY KEY,
    uid_validity INTEGER NOT NULL,
    last_uid INTEGER NOT NULL
);

-- What waits to be posted to the club's chat.
CREATE TABLE announcements (
    number INTEGER PRIMARY KEY,
    text TEXT NOT NULL,
    queued_at TEXT NOT NULL
);
