-- The picture under a game's grid, and the one that its moderator is still fitting.
CREATE TABLE map_pictures (
    id TEXT PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    -- Two hexes and their pixels; null until he accepts the picture.
    pins TEXT,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL
);
CREATE UNIQUE INDEX map_pictures_by_game ON map_pictures (game_id, pins IS NULL);

-- The map as it was before each of the last edits.
CREATE TABLE map_edits (
    number INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games,
    -- The hash of the map that the edit made. It can be undone only from that map.
    made TEXT NOT NULL,
    earlier TEXT NOT NULL
);
CREATE INDEX map_edits_by_game ON map_edits (game_id);
