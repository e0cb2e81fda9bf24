-- What the scorer of who is who worked out, as JSON that holds only numbers and codes. See people/resolve/memo.py.
CREATE TABLE scores (digest INTEGER PRIMARY KEY, result TEXT NOT NULL) STRICT;
