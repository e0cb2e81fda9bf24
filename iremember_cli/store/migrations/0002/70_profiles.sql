-- Profiles now rest on the reader's tags and phrases, which a format 1 memory lacks until `irem reindex`. What format 1
-- concluded from such a memory is kept in their place, so that a merge or a repair comes to the same conclusions.
INSERT OR IGNORE INTO phrases (memory_id, start, stop, kind, score)
SELECT memory_id, found - 1, found - 1 + length(written), kind, 1.0 FROM (
    SELECT memory_id, written, max(instr(text, written), instr(lower(text), written)) AS found,
           CASE topic WHEN 'lives_in' THEN 'home' WHEN 'works_at' THEN 'work' WHEN 'works_as' THEN 'job'
                      WHEN 'studies_at' THEN 'study' ELSE topic END AS kind
    FROM claims JOIN memories ON id = memory_id WHERE written != '' AND firm
) WHERE found;

INSERT OR IGNORE INTO tags SELECT memory_id, 'event', 0.2 FROM claims WHERE topic = 'role';
INSERT OR IGNORE INTO tags SELECT closed_by, status, 1.0 FROM commitments WHERE closed_by IS NOT NULL;
UPDATE memories SET promise = 1 - promise WHERE (promise >= 0.5) != (id IN (SELECT memory_id FROM commitments));

DROP TABLE cues;
DELETE FROM settings WHERE name = 'cues_up_to';
