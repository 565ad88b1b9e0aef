-- Set by a restore or an import. The game stays paused and sends no mail until it is let go on.
ALTER TABLE games ADD COLUMN held INTEGER NOT NULL DEFAULT 0;

-- A copy of a game has the dice of its original, and so gives its dispatches the same ids.
CREATE TABLE new_dispatches (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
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
    text TEXT AS (body ->> 'text'),
    UNIQUE (id, game_id)
);
INSERT INTO new_dispatches
SELECT number, id, game_id, turn, from_force, status, made, written_at, body FROM dispatches;
DROP TABLE dispatches;
ALTER TABLE new_dispatches RENAME TO dispatches;
CREATE INDEX dispatches_by_turn ON dispatches (game_id, turn);
CREATE INDEX dispatches_by_writer ON dispatches (game_id, from_force, turn);

-- Its pictures keep their ids too, since published reports name them.
CREATE TABLE new_pictures (
    id TEXT NOT NULL,
    note_id TEXT NOT NULL REFERENCES notes (id) ON DELETE CASCADE,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (id, note_id)
);
INSERT INTO new_pictures SELECT * FROM pictures ORDER BY rowid;
DROP TABLE pictures;
ALTER TABLE new_pictures RENAME TO pictures;
CREATE INDEX pictures_by_note ON pictures (note_id);
