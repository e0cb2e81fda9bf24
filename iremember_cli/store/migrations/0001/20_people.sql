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
CREATE TABLE roles (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    of_person_id TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    role TEXT NOT NULL,
    former INTEGER NOT NULL,
    PRIMARY KEY (memory_id, person_id, of_person_id, role)
) STRICT, WITHOUT ROWID;
CREATE INDEX roles_by_person ON roles (person_id);
CREATE INDEX roles_by_holder ON roles (of_person_id, role);
