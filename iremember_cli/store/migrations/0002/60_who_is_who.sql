-- Plainer names. The holder of "Liz's boss" is the boss; Liz is the role's possessor.
ALTER TABLE refs RENAME COLUMN holder TO possessor;
ALTER TABLE refs RENAME COLUMN holder_id TO possessor_id;
ALTER TABLE sightings RENAME TO name_uses;
DROP INDEX sightings_by_memory;
CREATE INDEX name_uses_by_memory ON name_uses (memory_id);

-- The reader's score for that use's being a pet's name, a place or a brand; and whether it stands beside a role.
ALTER TABLE name_uses ADD COLUMN as_thing REAL NOT NULL DEFAULT 0;
ALTER TABLE name_uses ADD COLUMN has_role INTEGER NOT NULL DEFAULT 0;

-- The reader's own score for its being a name; and whether it is in lower case in a text that has capitals.
ALTER TABLE name_uses ADD COLUMN score REAL NOT NULL DEFAULT 0;
ALTER TABLE name_uses ADD COLUMN is_lowered INTEGER NOT NULL DEFAULT 0;

-- The words that tell one holder of a role from another: "little sister". Empty for the plain role.
ALTER TABLE refs ADD COLUMN wording TEXT NOT NULL DEFAULT '';

-- In a chat, the account whose message came last before the writer's, or else the next; 0 if there is none.
ALTER TABLE refs ADD COLUMN replying_to INTEGER NOT NULL DEFAULT 0;

-- For a join that the scorer made: its probability, and the features that counted, as a JSON object of log-odds.
ALTER TABLE joins ADD COLUMN likelihood REAL;
ALTER TABLE joins ADD COLUMN counted TEXT;

-- The memories of nearby days that are most like one in which a name or a role is used. See people/resolve/related.py.
CREATE TABLE related (
    memory_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    other_id INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    meaning REAL NOT NULL,
    words REAL NOT NULL,
    PRIMARY KEY (memory_id, other_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX related_by_other ON related (other_id);
CREATE INDEX memories_by_time ON memories (at);
CREATE INDEX stale_days_by_day ON stale_days (day);
