-- A new kind of decision, 'relation': its text is what the user says someone is to them, such as 'former manager'.
-- A CHECK cannot be altered, and dropping a table deletes the rows that hang on it, so both tables are set aside.
CREATE TABLE old_decisions AS SELECT * FROM decisions;
CREATE TABLE old_anchors AS SELECT * FROM decision_anchors;
DELETE FROM decision_anchors;
DROP TABLE decisions;
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (
        kind IN ('same', 'different', 'unsure', 'rename', 'alias', 'unalias', 'ignore', 'mute', 'unmute', 'relation')
    ),
    author TEXT NOT NULL CHECK (author IN ('user', 'judge')),
    text TEXT,
    score REAL,
    fingerprint TEXT,
    undoable INTEGER NOT NULL,
    made_at TEXT NOT NULL
) STRICT;
INSERT INTO decisions SELECT * FROM old_decisions;
INSERT INTO decision_anchors SELECT * FROM old_anchors;
DROP TABLE old_decisions;
DROP TABLE old_anchors;
