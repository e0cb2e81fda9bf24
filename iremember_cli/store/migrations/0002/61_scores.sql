-- What the scorer of who is who worked out, as JSON that holds only numbers and codes. See people/resolve/memo.py.
CREATE TABLE scores (digest INTEGER PRIMARY KEY, result TEXT NOT NULL) STRICT;

-- The scorer reads whole vectors, and needs more of each reference than format 1 noted.
ALTER TABLE refs DROP COLUMN sketch;
INSERT OR IGNORE INTO stale_days SELECT DISTINCT thread_id, substr(at, 1, 10) FROM refs;
