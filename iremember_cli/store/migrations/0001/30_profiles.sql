-- What profiles are built from. Intervals, relations and stable traits are worked out from these rows when asked for.

-- What a memory's wording may bear on, whoever it is about: 'statement' (a trait, a fact or a change of role), 'outcome'
-- (how a promise ended), 'break_up', 'hint.<relation>' or 'called.<role>'. A text is searched for cues once, so a merge
-- reads few again.
CREATE TABLE cues (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    cue TEXT NOT NULL,
    PRIMARY KEY (memory_id, cue)
) STRICT, WITHOUT ROWID;

-- What one memory says of one person. value is a language-neutral key or folded words; written is as in the text.
-- For a 'role', person_id is the <value> of of_person_id. ended: it says that this is no longer so.
-- A claim that is not firm only supports or ends what other memories establish.
CREATE TABLE claims (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    topic TEXT NOT NULL CHECK (topic IN ('trait', 'role', 'lives_in', 'works_at', 'works_as', 'studies_at')),
    value TEXT NOT NULL,
    written TEXT NOT NULL,
    of_person_id TEXT REFERENCES people ON DELETE CASCADE,
    ended INTEGER NOT NULL,
    firm INTEGER NOT NULL,
    PRIMARY KEY (memory_id, person_id, topic, value)
) STRICT, WITHOUT ROWID;
CREATE INDEX claims_by_person ON claims (person_id, topic);
CREATE INDEX claims_by_holder ON claims (of_person_id) WHERE of_person_id IS NOT NULL;

-- to_id is NULL for a promise to a group or to nobody named. closed_by is the later memory that gives the status.
CREATE TABLE commitments (
    memory_id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    by_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    to_id TEXT REFERENCES people ON DELETE CASCADE,
    due TEXT,
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'kept', 'broken')),
    closed_by INTEGER REFERENCES memories ON DELETE SET NULL
) STRICT;
CREATE INDEX commitments_by_maker ON commitments (by_id);
CREATE INDEX commitments_by_recipient ON commitments (to_id);
CREATE INDEX commitments_by_closer ON commitments (closed_by);

-- Decisions: the user's word on a commitment, which outranks what was read and survives a rebuild.
CREATE TABLE commitment_decisions (
    memory_id INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    status TEXT NOT NULL CHECK (status IN ('open', 'kept', 'broken', 'dismissed')),
    made_at TEXT NOT NULL
) STRICT;
