-- What an officer chooses to do in person in one turn's fighting.
CREATE TABLE resolves (
    game_id TEXT NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    force_id TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game_id, turn, force_id)
);
