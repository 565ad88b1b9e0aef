-- A new random stamp with each saving, by which the server knows that its copy in memory is the stored one.
ALTER TABLE worlds ADD COLUMN stamp TEXT NOT NULL DEFAULT '';
ALTER TABLE battles ADD COLUMN stamp TEXT NOT NULL DEFAULT '';
UPDATE worlds SET stamp = hex(randomblob(10));
UPDATE battles SET stamp = hex(randomblob(10));
-- These answer without reading past a large body.
CREATE INDEX world_stamps ON worlds (game_id, turn, stamp, time);
CREATE INDEX battle_stamps ON battles (game_id, stamp);

CREATE INDEX corrections ON rulings (game_id, turn, id) WHERE corrects AND undone_at IS NULL;
-- A desk reads no more of a long game than it shows.
CREATE INDEX last_orders ON dispatches (game_id, from_force, to_force, turn, made)
    WHERE kind = 'order' AND status = 'standing';
CREATE INDEX shelved_dispatches ON dispatches (game_id, from_force) WHERE status = 'shelved';
