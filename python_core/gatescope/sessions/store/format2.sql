-- Format 2.

UPDATE chunks SET events = mended(events);

-- A thread inside a document or database has a row in `files` too. Its path goes on from the file's.
ALTER TABLE files ADD COLUMN container BLOB;
CREATE INDEX files_by_container ON files (container) WHERE container IS NOT NULL;

-- Where a session worked. `remote` is a name such as github.com/acme/shop.
ALTER TABLE sessions ADD COLUMN branch TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD COLUMN remote TEXT NOT NULL DEFAULT '';

-- The commits that a session's commands created. `certain` is 0 if the log does not show how one ended.
CREATE TABLE commits (
    session INTEGER REFERENCES sessions ON DELETE CASCADE,
    seq INTEGER, step INTEGER, turn INTEGER, time REAL, ended REAL,
    sha TEXT, branch TEXT, subject TEXT, certain INTEGER,
    PRIMARY KEY (session, seq, step)
) WITHOUT ROWID;

-- What else sets a request's price. `at_least` is 1 if its tier has no known price, and `cost` is the standard one.
ALTER TABLE requests ADD COLUMN tier TEXT NOT NULL DEFAULT '';
ALTER TABLE requests ADD COLUMN region TEXT NOT NULL DEFAULT '';
ALTER TABLE requests ADD COLUMN at_least INTEGER NOT NULL DEFAULT 0;

-- The revision at which a session was last counted without being judged.
ALTER TABLE sessions ADD COLUMN indexed INTEGER NOT NULL DEFAULT -1;

-- What a search looks through, written at the first search. Secrets are masked. `folded` is `text` without case.
CREATE TABLE passages (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn INTEGER NOT NULL, seq INTEGER NOT NULL, kind TEXT NOT NULL, folded TEXT NOT NULL, text TEXT NOT NULL
);
CREATE INDEX passages_by_session ON passages (session);

-- The state of each session when its passages were written.
CREATE TABLE searchable (session INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE, stamp TEXT NOT NULL);
