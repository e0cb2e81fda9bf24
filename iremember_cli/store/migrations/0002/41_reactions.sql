-- Who put an emoji on which message, and how warm it was, from -1 to 1. The emoji is not kept.
-- at is NULL when the export does not say when: the message's time then stands for it.
CREATE TABLE reactions (
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    warmth REAL NOT NULL,
    at TEXT,
    PRIMARY KEY (message_id, account_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX reactions_by_account ON reactions (account_id);
