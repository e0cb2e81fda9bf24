-- Plainer names. The holder of "Liz's boss" is the boss; Liz is the role's possessor.
ALTER TABLE refs RENAME COLUMN holder TO possessor;
ALTER TABLE refs RENAME COLUMN holder_id TO possessor_id;
ALTER TABLE sightings RENAME TO name_uses;
DROP INDEX sightings_by_memory;
CREATE INDEX name_uses_by_memory ON name_uses (memory_id);
