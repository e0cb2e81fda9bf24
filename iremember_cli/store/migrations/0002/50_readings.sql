-- More of what the reader sees in a memory. Those read by format 1's reader have no rows here until `irem reindex`.

-- What a memory does, with the chance that it does; reader/labels.py lists the tags. Unlikely ones have no row.
CREATE TABLE tags (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    tag TEXT NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (memory_id, tag)
) STRICT, WITHOUT ROWID;

-- Roles, pronouns, forms of address, things, traits, homes and jobs. Phrase, in reader/reading.py, explains the columns.
CREATE TABLE phrases (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    kind TEXT NOT NULL,
    score REAL NOT NULL,
    female REAL,
    relation TEXT,
    relation_score REAL,
    anothers REAL,
    PRIMARY KEY (memory_id, start, kind)
) STRICT, WITHOUT ROWID;

-- Decisions: sentences of a memory, without their white space, that the gate withheld and the user chose to keep.
CREATE TABLE false_alarms (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    squeezed TEXT NOT NULL,
    PRIMARY KEY (memory_id, squeezed)
) STRICT, WITHOUT ROWID;

INSERT INTO settings SELECT 'reindex_due', 1 WHERE EXISTS (SELECT 1 FROM memories);
