-- The turn whose deadline was set by hand, which a change of the schedule leaves alone.
ALTER TABLE games ADD COLUMN deadline_moved_in INTEGER;
