-- The turn that players saw when the tenure began. A rewind can lower it.
ALTER TABLE seats ADD COLUMN from_turn INTEGER NOT NULL DEFAULT 1;
UPDATE seats SET from_turn = coalesce(
    (SELECT min(turn) FROM reports r WHERE r.game_id = seats.game_id AND r.force_id = seats.force_id), 1);

-- False for an address that was given and taken back before the start, and so was never invited.
ALTER TABLE seats ADD COLUMN played INTEGER NOT NULL DEFAULT 1;
UPDATE seats SET played = 0 WHERE state = 'ended'
    AND game_id IN (SELECT id FROM games WHERE host IS NULL)
    AND id NOT IN (SELECT seat_id FROM outbox WHERE seat_id NOT NULL);

-- Entered in a turn that a rewind undid, and offered back to the moderator. A shelved ruling is also undone.
ALTER TABLE rulings ADD COLUMN shelved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE notes ADD COLUMN shelved INTEGER NOT NULL DEFAULT 0;
CREATE INDEX shelved_rulings ON rulings (game_id) WHERE shelved;

-- Who has refused to end a sealed game early, and has not agreed since.
CREATE TABLE end_refusals (
    game_id TEXT NOT NULL REFERENCES games,
    email TEXT NOT NULL,
    PRIMARY KEY (game_id, email)
);
