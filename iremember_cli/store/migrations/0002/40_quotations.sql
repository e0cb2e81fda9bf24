-- The parts of a memory that are somebody else's words, as code-point offsets. They are found in the whole message,
-- before the gate: a sentence from the middle of a quotation does not show it.
CREATE TABLE quotations (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    PRIMARY KEY (memory_id, start)
) STRICT, WITHOUT ROWID;
