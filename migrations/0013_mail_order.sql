-- When a mail that was acted on is dated, and what it changed. An older mail that comes later must not undo that.
ALTER TABLE inbound ADD COLUMN changes TEXT;
