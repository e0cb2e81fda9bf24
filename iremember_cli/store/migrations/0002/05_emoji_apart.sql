-- The words are now indexed as text.searchable gives them, so that "Lisbon🥰" is found by "Lisbon".
UPDATE memory_words SET text = searchable(text) WHERE text != searchable(text);
