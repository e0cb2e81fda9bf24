-- The record: what was observed. Everything in the other files can be rebuilt from it and from decisions.

CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    app TEXT NOT NULL,
    ingested_at TEXT NOT NULL,
    UNIQUE (name, app)
) STRICT;

-- A sender as one app shows them. same_as is the first account of a sender whom a later export renamed.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    app TEXT NOT NULL,
    name TEXT NOT NULL,
    platform_id TEXT,
    phone TEXT,
    email TEXT,
    is_owner INTEGER NOT NULL,
    same_as INTEGER REFERENCES accounts ON DELETE SET NULL
) STRICT;

-- nicknames, phones and emails are JSON lists, as written on the card.
CREATE TABLE contacts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    name TEXT NOT NULL,
    nicknames TEXT NOT NULL,
    phones TEXT NOT NULL,
    emails TEXT NOT NULL,
    UNIQUE (name, nicknames, phones, emails)
) STRICT;

-- partner_id is the other party of a direct chat.
CREATE TABLE threads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    app TEXT NOT NULL,
    title TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('journal', 'notes', 'direct', 'group')),
    partner_id INTEGER REFERENCES accounts ON DELETE SET NULL
) STRICT;

-- Every message and journal entry, withheld or not, without its text. at is the wall clock, YYYY-MM-DDTHH:MM:SS.
-- length counts its characters other than white space; withheld, the sentences the gate stopped.
-- digest is a hash of the text, kept only while every word of that text is stored anyway.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    thread_id INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    at TEXT,
    utc_offset TEXT,
    external_id TEXT,
    place TEXT NOT NULL,
    length INTEGER NOT NULL,
    withheld INTEGER NOT NULL,
    digest BLOB
) STRICT;
CREATE INDEX messages_by_thread ON messages (thread_id, at);
CREATE INDEX messages_by_account ON messages (account_id, at);
CREATE INDEX messages_by_digest ON messages (digest, at);

-- A journal sentence or (part of) a chat message. Reading order within a thread is (at, message_id, position).
-- position is where it starts in the message, counted like length. thread_id, account_id and at repeat the message's.
-- after_gap: the text just before it was withheld or forgotten, so a pronoun here has no safe antecedent.
CREATE TABLE memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    thread_id INTEGER NOT NULL,
    account_id INTEGER NOT NULL,
    at TEXT,
    position INTEGER NOT NULL,
    after_gap INTEGER NOT NULL,
    text TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('relation', 'fact', 'commitment', 'other')),
    read_tone REAL,
    corrected_tone REAL,
    tone REAL GENERATED ALWAYS AS (coalesce(corrected_tone, read_tone)) VIRTUAL,
    promise REAL NOT NULL,
    own_sensitive INTEGER NOT NULL,
    reader TEXT NOT NULL,
    learnt_at TEXT NOT NULL
) STRICT;
CREATE INDEX memories_by_message ON memories (message_id);
CREATE INDEX memories_in_order ON memories (thread_id, at, message_id, position);

-- Words that may belong to a name, as code-point offsets. hinted: the export marked it as a link or a mention.
CREATE TABLE spans (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    score REAL NOT NULL,
    hinted INTEGER NOT NULL,
    PRIMARY KEY (memory_id, start)
) STRICT, WITHOUT ROWID;

-- Memories added or reread since people were last resolved.
CREATE TABLE pending (memory_id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE) STRICT;

-- Both search tables use the memory's id as rowid. The words are indexed as text.fold gives them.
CREATE VIRTUAL TABLE memory_words USING fts5 (text, tokenize = 'porter unicode61');
INSERT INTO memory_words (memory_words, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE memory_vectors USING vec0 (vector int8[384] distance_metric = cosine, chunk_size = 256);

CREATE TRIGGER memory_leaves_search AFTER DELETE ON memories BEGIN
    DELETE FROM memory_words WHERE rowid = old.id;
    DELETE FROM memory_vectors WHERE rowid = old.id;
END;

-- Chats left out with --exclude. key is the key their thread would have.
CREATE TABLE exclusions (key TEXT PRIMARY KEY, app TEXT NOT NULL, title TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- What the user forgot and ingest must keep out, as keyed hashes only.
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    created_at TEXT NOT NULL
) STRICT;
CREATE TABLE block_hashes (
    hash BLOB NOT NULL,
    block_id INTEGER NOT NULL REFERENCES blocks ON DELETE CASCADE,
    PRIMARY KEY (hash, block_id)
) STRICT, WITHOUT ROWID;
