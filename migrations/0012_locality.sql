-- A turn should change few pages, however long the game. So these indexes are ordered by time.
DROP INDEX deliveries_by_reader;
DROP INDEX deliveries_untold;
CREATE INDEX deliveries_by_turn ON deliveries (game_id, told_turn, reader);

DROP INDEX one_report;
CREATE UNIQUE INDEX one_report ON reports (game_id, turn, force_id) WHERE withdrawn_at IS NULL;

-- A dispatch's id is random, and its number is not.
ALTER TABLE events ADD COLUMN dispatch INTEGER REFERENCES dispatches ON DELETE CASCADE;
UPDATE events SET dispatch = (SELECT number FROM dispatches d WHERE d.id = dispatch_id AND d.game_id = events.game_id);
DROP INDEX events_by_dispatch;
CREATE INDEX events_by_dispatch ON events (dispatch) WHERE dispatch NOT NULL;

-- Only the mail that belongs to no game is counted by its recipient.
DROP INDEX outbox_by_recipient;
CREATE INDEX outbox_by_recipient ON outbox (recipient, queued_at) WHERE game_id IS NULL;
