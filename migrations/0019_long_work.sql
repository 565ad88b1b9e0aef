-- Set until a rewind has cleared all that it undid: the game's mail below this number is yet to be looked through.
ALTER TABLE games ADD COLUMN rewinding INTEGER;

-- When an import began that has not ended. Until it does, the game also counts as deleted.
ALTER TABLE games ADD COLUMN arriving_since TEXT;
