ALTER TABLE api_tokens ADD COLUMN expires_at TEXT NOT NULL DEFAULT '';
UPDATE api_tokens SET expires_at = strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now', '+365 days');

CREATE INDEX links_by_expiry ON links (expires_at);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);
