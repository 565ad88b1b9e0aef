-- The moderator's situation notes. Each goes out with the first report after its turn.
CREATE TABLE notes (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game_id TEXT NOT NULL REFERENCES games,
    -- 0 for a note written before the game started.
    turn INTEGER NOT NULL,
    -- A list of "force:ID", "side:ID" and "observers".
    readers TEXT NOT NULL,
    text TEXT NOT NULL,
    told_turn INTEGER
);
CREATE INDEX notes_by_turn ON notes (game_id, told_turn);

CREATE TABLE pictures (
    id TEXT PRIMARY KEY,
    note_id TEXT NOT NULL REFERENCES notes (id) ON DELETE CASCADE,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL
);
CREATE INDEX pictures_by_note ON pictures (note_id);

-- Players' questions to the moderator, outside the game.
CREATE TABLE questions (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game_id TEXT NOT NULL REFERENCES games,
    force_id TEXT NOT NULL,
    turn INTEGER NOT NULL,
    text TEXT NOT NULL,
    answer TEXT
);
CREATE INDEX questions_by_force ON questions (game_id, force_id);

-- What a game's moderator has opened to its observers.
CREATE TABLE opened (
    game_id TEXT PRIMARY KEY REFERENCES games,
    body TEXT NOT NULL
);
