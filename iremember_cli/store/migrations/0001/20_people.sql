-- Who is who. The owner is the person 'me'.

-- standing: 'known' people are listed and ranked; 'mentioned' never write, have no card or role and are never met;
-- 'contact' has a card and appears nowhere.
CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    gender TEXT CHECK (gender IN ('f', 'm')),
    standing TEXT NOT NULL CHECK (standing IN ('owner', 'known', 'mentioned', 'contact')),
    muted INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO people (id, name, standing) VALUES ('me', 'me', 'owner');

CREATE TABLE aliases (
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    folded TEXT NOT NULL,
    text TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('name', 'role', 'phone', 'email')),
    uses INTEGER NOT NULL,
    PRIMARY KEY (person_id, folded)
) STRICT, WITHOUT ROWID;
CREATE INDEX aliases_by_text ON aliases (folded);

CREATE TABLE account_people (
    account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE
) STRICT;
CREATE INDEX accounts_by_person ON account_people (person_id);

CREATE TABLE contact_people (
    contact_id INTEGER PRIMARY KEY REFERENCES contacts ON DELETE CASCADE,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE
) STRICT;

-- A piece of a memory that refers to a person.
CREATE TABLE mentions (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    how TEXT NOT NULL CHECK (how IN ('name', 'address', 'role', 'pronoun')),
    PRIMARY KEY (memory_id, start, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX mentions_by_person ON mentions (person_id, memory_id);

-- The memory shows person_id to be the <role> of of_person_id. role is a language-neutral key such as 'brother'.
-- basis: 'stated' when the text says who it is ("Liz, my boss"), 'used' when the role stands alone ("my boss"), and
-- 'label' when it comes from a sender's or a card's name ("Mum"), with that person's first memory.
CREATE TABLE roles (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    of_person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    role TEXT NOT NULL,
    former INTEGER NOT NULL,
    basis TEXT NOT NULL DEFAULT 'stated' CHECK (basis IN ('stated', 'used', 'label')),
    PRIMARY KEY (memory_id, person_id, of_person_id, role)
) STRICT, WITHOUT ROWID;
CREATE INDEX roles_by_person ON roles (person_id);
CREATE INDEX roles_by_holder ON roles (of_person_id, role);

-- Decisions: the one part of this file that cannot be rebuilt. text is a name the user typed. fingerprint is the
-- evidence on which the judge scored, or the user could not tell.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL
        CHECK (kind IN ('same', 'different', 'unsure', 'rename', 'alias', 'unalias', 'ignore', 'mute', 'unmute')),
    author TEXT NOT NULL CHECK (author IN ('user', 'judge')),
    text TEXT,
    score REAL,
    fingerprint TEXT,
    undoable INTEGER NOT NULL,
    made_at TEXT NOT NULL
) STRICT;

-- Whom each side of a decision means. 'name' and 'role' stand for every use of the words at that place, 'mention'
-- for that use alone.
CREATE TABLE decision_anchors (
    decision_id INTEGER NOT NULL REFERENCES decisions ON DELETE CASCADE,
    side INTEGER NOT NULL,
    scope TEXT NOT NULL CHECK (scope IN ('owner', 'account', 'contact', 'name', 'role', 'mention')),
    account_id INTEGER REFERENCES accounts ON DELETE CASCADE,
    contact_id INTEGER REFERENCES contacts ON DELETE CASCADE,
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE,
    start INTEGER,
    stop INTEGER
) STRICT;
CREATE INDEX decision_anchors_by_decision ON decision_anchors (decision_id);
CREATE INDEX decision_anchors_by_memory ON decision_anchors (memory_id);

-- Every id ever minted and still meaningful. It belongs to whoever its anchor now means; where several ids meet, the
-- oldest that was minted for a name is the person's and the others redirect to it.
CREATE TABLE person_ids (
    id TEXT PRIMARY KEY,
    serial INTEGER NOT NULL,
    person_id TEXT NOT NULL,
    scope TEXT NOT NULL,
    account_id INTEGER,
    contact_id INTEGER,
    memory_id INTEGER,
    start INTEGER,
    stop INTEGER
) STRICT, WITHOUT ROWID;

-- The places a new decision about a person hangs on.
CREATE TABLE person_anchors (
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    scope TEXT NOT NULL,
    account_id INTEGER REFERENCES accounts ON DELETE CASCADE,
    contact_id INTEGER REFERENCES contacts ON DELETE CASCADE,
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE,
    start INTEGER,
    stop INTEGER
) STRICT;
CREATE INDEX person_anchors_by_person ON person_anchors (person_id);
CREATE INDEX person_anchors_by_memory ON person_anchors (memory_id);

-- Evidence, one use at a time, that a word is a person's name or something else's.
CREATE TABLE sightings (
    word TEXT NOT NULL,
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    start INTEGER NOT NULL,
    weight REAL NOT NULL,
    cue TEXT CHECK (cue IN ('person', 'thing', 'pet', 'pet_word')),
    PRIMARY KEY (word, memory_id, start)
) STRICT, WITHOUT ROWID;
CREATE INDEX sightings_by_memory ON sightings (memory_id);

-- The sightings pooled. 'sometimes': also an ordinary word. 'pet' is kept so that pronouns after it link nobody.
CREATE TABLE name_words (
    word TEXT PRIMARY KEY,
    verdict TEXT NOT NULL CHECK (verdict IN ('always', 'sometimes', 'pet'))
) STRICT, WITHOUT ROWID;

-- Every piece of text that may refer to someone; people/references/reference.py explains the columns.
CREATE TABLE refs (
    id INTEGER PRIMARY KEY,
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('name', 'role', 'pronoun', 'stranger')),
    key TEXT NOT NULL,
    text TEXT NOT NULL,
    gender TEXT,
    marks INTEGER NOT NULL,
    holder INTEGER NOT NULL,
    same_as INTEGER NOT NULL,
    passage INTEGER NOT NULL,
    step INTEGER NOT NULL,
    sentence INTEGER NOT NULL,
    thread_id INTEGER NOT NULL,
    account_id INTEGER NOT NULL,
    at TEXT NOT NULL,
    sketch BLOB,
    person_id TEXT,
    holder_id TEXT
) STRICT;
CREATE INDEX refs_by_memory ON refs (memory_id);
CREATE INDEX refs_by_passage ON refs (passage);

-- Days of a thread whose references must be read again. day is '' for undated text.
CREATE TABLE stale_days (thread_id INTEGER NOT NULL, day TEXT NOT NULL, PRIMARY KEY (thread_id, day)) STRICT, WITHOUT ROWID;

CREATE TRIGGER memory_leaves_its_day AFTER DELETE ON memories BEGIN
    INSERT INTO stale_days VALUES (old.thread_id, coalesce(substr(old.at, 1, 10), '')) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER memory_moves AFTER UPDATE OF thread_id, account_id, message_id, at, position, after_gap ON memories BEGIN
    INSERT INTO stale_days VALUES (old.thread_id, coalesce(substr(old.at, 1, 10), '')) ON CONFLICT DO NOTHING;
    INSERT INTO stale_days VALUES (new.thread_id, coalesce(substr(new.at, 1, 10), '')) ON CONFLICT DO NOTHING;
END;

-- The other party of each direct chat as last resolved, to notice when that changes.
CREATE TABLE thread_people (
    thread_id INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE
) STRICT;

-- Why two of a person's names are held to be one person's. reason is a code.
CREATE TABLE joins (
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    author TEXT NOT NULL CHECK (author IN ('user', 'rule', 'judge')),
    reason TEXT NOT NULL,
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE
) STRICT;
CREATE INDEX joins_by_person ON joins (person_id);
CREATE INDEX joins_by_memory ON joins (memory_id);

-- Two people who may be one. supports and objections are reason codes, separated by spaces.
CREATE TABLE doubts (
    first_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    second_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    likelihood REAL NOT NULL,
    weight INTEGER NOT NULL,
    supports TEXT NOT NULL,
    objections TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    judge_score REAL,
    judged_fingerprint TEXT,
    PRIMARY KEY (first_id, second_id)
) STRICT, WITHOUT ROWID;
