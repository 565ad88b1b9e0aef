-- The address of a sealed game's host. Such a game has no row in `members`.
ALTER TABLE games ADD COLUMN host TEXT;

-- What a host has done since the start, for every player to read.
CREATE TABLE host_deeds (
    game_id TEXT NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX host_deeds_by_game ON host_deeds (game_id);
