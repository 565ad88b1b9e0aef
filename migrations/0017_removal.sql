-- A trial whose only player has not asked for mail.
ALTER TABLE games ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0;

-- Nobody can open it, and its rows are being cleared away.
ALTER TABLE games ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;

-- The people who keep a game out of their own list.
CREATE TABLE put_away (
    game_id TEXT NOT NULL REFERENCES games,
    email TEXT NOT NULL,
    PRIMARY KEY (game_id, email)
);

-- Without these, deleting one row would read a whole table for the rows that refer to it.
CREATE INDEX reports_of_game ON reports (game_id);
CREATE INDEX outbox_of_seat ON outbox (seat_id) WHERE seat_id NOT NULL;
CREATE INDEX links_of_seat ON links (seat_id) WHERE seat_id NOT NULL;
CREATE INDEX reply_tokens_of_mail ON reply_tokens (mail_id);
