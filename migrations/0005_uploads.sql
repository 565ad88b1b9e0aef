-- Files that wait while their moderator looks over what they would do.
CREATE TABLE uploads (
    number INTEGER PRIMARY KEY,
    -- Shared by the files that were sent together.
    id TEXT NOT NULL,
    account_id TEXT NOT NULL REFERENCES accounts,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL,
    made_at TEXT NOT NULL
);
CREATE INDEX uploads_by_id ON uploads (id);
