-- Where a row keeps a game value as JSON in `body`, generated columns lay it out for queries.

CREATE TABLE accounts (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    admin INTEGER NOT NULL DEFAULT 0,
    may_create INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('setup', 'open', 'closed', 'ended')),
    turn INTEGER NOT NULL,
    -- The turn that players see, which lags in the middle of a batch of opening turns.
    shown_turn INTEGER NOT NULL,
    -- Rises whenever an input of the draft changes.
    revision INTEGER NOT NULL DEFAULT 0,
    secret TEXT NOT NULL,
    schedule TEXT NOT NULL,
    deadline TEXT,
    paused_at TEXT,
    -- Closed by a schedule that also publishes, so that a crash between the two loses nothing.
    publish_due INTEGER NOT NULL DEFAULT 0,
    created_at TEXT NOT NULL
);

-- A game's own copy of its sides, map and rules.
CREATE TABLE battles (
    game_id TEXT PRIMARY KEY REFERENCES games,
    body TEXT NOT NULL
);

CREATE TABLE members (
    game_id TEXT NOT NULL REFERENCES games,
    account_id TEXT NOT NULL REFERENCES accounts,
    role TEXT NOT NULL CHECK (role IN ('moderator', 'observer')),
    PRIMARY KEY (game_id, account_id)
);
CREATE INDEX members_by_account ON members (account_id);

-- The players. A new player or address is a new row, which is what kills the old links.
CREATE TABLE seats (
    id TEXT PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games,
    force_id TEXT NOT NULL,
    email TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('holding', 'away', 'ended')),
    time_zone TEXT,
    done_turn INTEGER
);
CREATE UNIQUE INDEX one_holder ON seats (game_id, force_id) WHERE state = 'holding';
CREATE INDEX seats_by_game ON seats (game_id);
CREATE INDEX seats_by_email ON seats (email);

CREATE TABLE api_tokens (
    hash TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts,
    created_at TEXT NOT NULL
);

-- A link opens an account or a seat; with neither, it makes the first administrator.
CREATE TABLE links (
    hash TEXT PRIMARY KEY,
    account_id TEXT REFERENCES accounts,
    seat_id TEXT REFERENCES seats,
    destination TEXT NOT NULL,
    expires_at TEXT NOT NULL,
    spent_at TEXT
);

-- One browser may hold an account and any number of seats.
CREATE TABLE sessions (
    hash TEXT NOT NULL,
    account_id TEXT REFERENCES accounts,
    seat_id TEXT REFERENCES seats,
    expires_at TEXT NOT NULL
);
CREATE INDEX sessions_by_hash ON sessions (hash);

-- Requests already acted on, so that a repeat acts once.
CREATE TABLE requests (
    key TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    result TEXT NOT NULL
) WITHOUT ROWID;

-- The world at the start of each turn, before the moderator's corrections.
CREATE TABLE worlds (
    game_id TEXT NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    format INTEGER NOT NULL,
    time TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, turn)
);

-- Officers and units as the current turn opened.
CREATE TABLE forces (
    game_id TEXT NOT NULL REFERENCES games,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    name TEXT AS (body ->> 'name'),
    side TEXT AS (body ->> 'side'),
    level TEXT AS (body ->> 'level'),
    commander TEXT AS (body ->> 'commander'),
    hex TEXT AS (body ->> 'hex'),
    PRIMARY KEY (game_id, id)
);

CREATE TABLE dispatches (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game_id TEXT NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    from_force TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('standing', 'cancelled', 'withdrawn', 'shelved')),
    -- Made by the turn itself, not written for it.
    made INTEGER NOT NULL,
    written_at TEXT NOT NULL,
    body TEXT NOT NULL,
    to_force TEXT AS (body ->> 'to'),
    kind TEXT AS (body ->> 'kind'),
    sent_time TEXT AS (body ->> '$.sent.time'),
    text TEXT AS (body ->> 'text')
);
CREATE INDEX dispatches_by_turn ON dispatches (game_id, turn);
CREATE INDEX dispatches_by_writer ON dispatches (game_id, from_force, turn);

CREATE TABLE routes (
    game_id TEXT NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    force_id TEXT NOT NULL,
    stops TEXT NOT NULL,
    PRIMARY KEY (game_id, turn, force_id)
);

CREATE TABLE rulings (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game_id TEXT NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    -- It corrects the turn's start, instead of being an input to the turn.
    corrects INTEGER NOT NULL,
    dispatch_id TEXT,
    body TEXT NOT NULL,
    original TEXT,
    reason TEXT,
    made_by TEXT NOT NULL,
    made_at TEXT NOT NULL,
    undone_at TEXT
);
CREATE INDEX rulings_by_turn ON rulings (game_id, turn);
CREATE INDEX rulings_by_dispatch ON rulings (dispatch_id);

CREATE TABLE rewinds (
    game_id TEXT NOT NULL REFERENCES games,
    from_turn INTEGER NOT NULL,
    to_turn INTEGER NOT NULL,
    reason TEXT NOT NULL,
    made_by TEXT NOT NULL,
    made_at TEXT NOT NULL
);

CREATE TABLE events (
    number INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    time TEXT NOT NULL,
    dispatch_id TEXT,
    force_id TEXT,
    body TEXT NOT NULL,
    kind TEXT AS (body ->> 'kind')
);
CREATE INDEX events_by_turn ON events (game_id, turn);
CREATE INDEX events_by_dispatch ON events (dispatch_id);

CREATE TABLE rolls (
    event INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    body TEXT NOT NULL,
    key TEXT AS (body ->> 'key'),
    dice TEXT AS (body ->> 'dice'),
    original_dice TEXT AS (body ->> 'original_dice'),
    total INTEGER AS (body ->> 'total'),
    result TEXT AS (body ->> 'result')
);

CREATE TABLE deliveries (
    number INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games,
    reader TEXT NOT NULL,
    -- The turn whose publishing made it; null for words of a conversation, which no rewind unsays.
    played_turn INTEGER,
    -- The turn whose report holds it; null until there has been one.
    told_turn INTEGER,
    body TEXT NOT NULL,
    from_force TEXT AS (body ->> 'from'),
    kind TEXT AS (body ->> 'kind'),
    text TEXT AS (body ->> 'text')
);
CREATE INDEX deliveries_by_reader ON deliveries (game_id, reader, told_turn);
CREATE INDEX deliveries_untold ON deliveries (game_id) WHERE told_turn IS NULL;

CREATE TABLE reports (
    number INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games,
    force_id TEXT NOT NULL,
    turn INTEGER NOT NULL,
    body TEXT NOT NULL,
    published_at TEXT NOT NULL,
    withdrawn_at TEXT
);
CREATE UNIQUE INDEX one_report ON reports (game_id, force_id, turn) WHERE withdrawn_at IS NULL;

CREATE TABLE outbox (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game_id TEXT REFERENCES games,
    seat_id TEXT REFERENCES seats,
    account_id TEXT REFERENCES accounts,
    -- The turn, if it is a report.
    report_turn INTEGER,
    recipient TEXT NOT NULL,
    -- Its sign-in link is made only as it is sent, so none is stored here.
    body TEXT NOT NULL,
    subject TEXT AS (body ->> 'subject'),
    state TEXT NOT NULL CHECK (state IN ('queued', 'sent', 'failed', 'cancelled')),
    attempts INTEGER NOT NULL DEFAULT 0,
    next_attempt_at TEXT NOT NULL,
    last_error TEXT,
    queued_at TEXT NOT NULL,
    sent_at TEXT
);
CREATE INDEX outbox_due ON outbox (next_attempt_at) WHERE state = 'queued';
CREATE INDEX outbox_by_game ON outbox (game_id);
CREATE INDEX outbox_by_recipient ON outbox (recipient, queued_at);

-- Holds a row while the mail server refuses the sender himself.
CREATE TABLE outbox_pause (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    reason TEXT NOT NULL,
    until TEXT NOT NULL
);
