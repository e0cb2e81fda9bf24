-- The birthday on a contact card, as --MM-DD. The year of birth is not kept.
CREATE TABLE card_birthdays (
    contact_id INTEGER PRIMARY KEY REFERENCES contacts ON DELETE CASCADE,
    birthday TEXT NOT NULL
) STRICT;

-- Decisions: reminders that the user dismissed. Each hangs on the memory or the card behind it. year is that of a
-- reminder that comes back every year, and otherwise 0.
CREATE TABLE dismissals (
    kind TEXT NOT NULL,
    memory_id INTEGER REFERENCES memories ON DELETE CASCADE,
    contact_id INTEGER REFERENCES contacts ON DELETE CASCADE,
    year INTEGER NOT NULL
) STRICT;
CREATE INDEX dismissals_by_memory ON dismissals (memory_id);
