-- A hash of each published turn's events and rolls. No player sees one before the end.
CREATE TABLE seals (
    game_id TEXT NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    -- How many endings, and how many changes of tables, came before it.
    secret INTEGER NOT NULL,
    tables INTEGER NOT NULL,
    hash TEXT NOT NULL,
    -- A line for each event, by which a changed or missing one is named.
    entries TEXT NOT NULL,
    PRIMARY KEY (game_id, turn)
);

-- Changes to the rules, the map or the last turn, made after the start.
CREATE TABLE amendments (
    game_id TEXT NOT NULL REFERENCES games,
    place INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    text TEXT NOT NULL,
    -- The dice's tables as they were before, if it changed them.
    tables TEXT,
    PRIMARY KEY (game_id, place)
);

-- What was made known each time that a game ended. A rewind can reopen it.
CREATE TABLE endings (
    game_id TEXT NOT NULL REFERENCES games,
    place INTEGER NOT NULL,
    -- How many rewinds came before it.
    rewinds INTEGER NOT NULL,
    secret TEXT NOT NULL,
    secret_hash TEXT NOT NULL,
    tables TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (game_id, place)
);

-- Who wishes to end a sealed game early.
CREATE TABLE end_wishes (
    game_id TEXT NOT NULL REFERENCES games,
    email TEXT NOT NULL,
    made_at TEXT NOT NULL,
    PRIMARY KEY (game_id, email)
);
