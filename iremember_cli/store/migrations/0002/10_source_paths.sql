-- Where a source was read from, as a hash of the path: two files with one name are two sources. A file that was moved
-- has several rows, a file in a zip has one for the zip too, and a source from format 1 has none until it is read again.
CREATE TABLE source_paths (
    hash BLOB NOT NULL,
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    PRIMARY KEY (hash, source_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX source_paths_by_source ON source_paths (source_id);
CREATE INDEX messages_by_source ON messages (source_id, thread_id, at);
