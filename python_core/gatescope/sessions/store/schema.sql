-- Format 1. `threads` and `chunks` are the record; from `turns` on, all can be made again from them.
CREATE TABLE settings (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE files (
    path BLOB PRIMARY KEY,
    size INTEGER NOT NULL,          -- -1 until the file has been read to its end
    mtime INTEGER NOT NULL,
    source TEXT,
    readers TEXT NOT NULL,          -- the readers that were installed when it was looked at
    thread INTEGER,
    cursor BLOB,
    skipped TEXT,
    unfinished INTEGER NOT NULL DEFAULT 0,
    rewritten INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX files_by_thread ON files (thread);

CREATE TABLE faults (
    path BLOB, kind TEXT, name TEXT, version TEXT,
    count INTEGER NOT NULL,         -- the most that any reading of the file met
    this_reading INTEGER NOT NULL,
    PRIMARY KEY (path, kind, name, version)
) WITHOUT ROWID;

CREATE TABLE forgotten (source TEXT, id TEXT, PRIMARY KEY (source, id)) WITHOUT ROWID;

CREATE TABLE models (key INTEGER PRIMARY KEY, digest TEXT UNIQUE, origin TEXT, path TEXT, text TEXT);

CREATE TABLE sessions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    id TEXT NOT NULL,
    cwd TEXT NOT NULL DEFAULT '',
    title TEXT NOT NULL DEFAULT '',
    version TEXT NOT NULL DEFAULT '',
    copied_from TEXT NOT NULL DEFAULT '',
    named_model INTEGER REFERENCES models,
    touched REAL NOT NULL DEFAULT 0,        -- when its logs last changed on disk
    revision INTEGER NOT NULL DEFAULT 0,
    counted INTEGER NOT NULL DEFAULT 0,     -- whether the columns below are up to date
    started REAL, ended REAL,
    turns INTEGER, tool_calls INTEGER, subagents INTEGER, unlinked INTEGER, requests INTEGER,
    input INTEGER, output INTEGER, cache_read INTEGER, cache_write INTEGER,
    shared TEXT,                            -- the same counts, as JSON, of history copied from another session
    UNIQUE (id, source)
);
CREATE INDEX sessions_by_time ON sessions (ended);
CREATE INDEX sessions_to_count ON sessions (counted) WHERE NOT counted;

CREATE TABLE threads (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    source TEXT NOT NULL,
    id TEXT NOT NULL,
    window TEXT NOT NULL,
    writer BLOB,                    -- the file whose appends simply continue the thread
    part REAL,                      -- when the part that they continue began; null before any event
    pieced INTEGER NOT NULL DEFAULT 0,      -- it holds events that its writer may not
    UNIQUE (id, source)
);
CREATE INDEX threads_by_session ON threads (session);

CREATE TABLE chunks (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
    part REAL NOT NULL, started REAL NOT NULL, ended REAL NOT NULL,
    clues BLOB,
    events BLOB NOT NULL            -- MessagePack in zstd
);
CREATE INDEX chunks_by_thread ON chunks (thread, part);

-- `inherited`: the log itself marks the row as a copy. `copied`: that, or an older session has it too.
CREATE TABLE turns (
    session INTEGER REFERENCES sessions ON DELETE CASCADE,
    turn INTEGER, id TEXT NOT NULL, time REAL, inherited INTEGER, prompt TEXT,
    copied INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (session, turn)
) WITHOUT ROWID;
CREATE INDEX turns_by_id ON turns (id);

CREATE TABLE requests (
    session INTEGER REFERENCES sessions ON DELETE CASCADE,
    id TEXT, turn INTEGER, window TEXT, time REAL, inherited INTEGER,
    model TEXT, purpose TEXT, context_limit INTEGER,
    input INTEGER, cache_read INTEGER, cache_write INTEGER, cache_write_1h INTEGER, output INTEGER, tool TEXT,
    copied INTEGER NOT NULL DEFAULT 0,
    cost REAL,                      -- US dollars; null if unpriced
    priced INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (session, id)
) WITHOUT ROWID;
CREATE INDEX requests_by_id ON requests (id);
CREATE INDEX requests_to_price ON requests (priced) WHERE NOT priced;

CREATE TABLE calls (
    session INTEGER REFERENCES sessions ON DELETE CASCADE,
    id TEXT, turn INTEGER, window TEXT, time REAL, inherited INTEGER,
    tool TEXT, uses TEXT, name TEXT, note TEXT, outcome TEXT, size INTEGER,
    copied INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (session, id)
) WITHOUT ROWID;
CREATE INDEX calls_by_use ON calls (session, uses, name, copied, outcome, time) WHERE uses != '';

CREATE TABLE windows (
    session INTEGER REFERENCES sessions ON DELETE CASCADE,
    id TEXT, turn INTEGER, agent_type TEXT, call TEXT, linked INTEGER, helper INTEGER,
    PRIMARY KEY (session, id)
) WITHOUT ROWID;

CREATE TABLE hooks (
    session INTEGER REFERENCES sessions ON DELETE CASCADE,
    seq INTEGER, time REAL, name TEXT, command TEXT, outcome TEXT,
    PRIMARY KEY (session, seq)
) WITHOUT ROWID;

-- One for each session and install, so that installs with different plugins leave each other alone.
CREATE TABLE judgings (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    install TEXT NOT NULL,
    model INTEGER NOT NULL REFERENCES models,
    revision INTEGER NOT NULL DEFAULT -1,
    last_chunk INTEGER NOT NULL DEFAULT 0,  -- 0 means that the fold must start again
    open_turn INTEGER NOT NULL DEFAULT 0,   -- still running, so its verdicts are not shown
    state BLOB,
    UNIQUE (install, session)
);
CREATE INDEX judgings_by_session ON judgings (session);
CREATE INDEX judgings_without_state ON judgings (install, session, model, revision, open_turn);

-- A rule's passes in one turn share a row. Every other verdict has its own.
CREATE TABLE verdicts (
    judging INTEGER NOT NULL REFERENCES judgings ON DELETE CASCADE,
    provisional INTEGER NOT NULL,   -- replaced if the session goes on
    rule TEXT NOT NULL, severity TEXT NOT NULL, turn INTEGER NOT NULL, time REAL NOT NULL,
    verdict TEXT NOT NULL, count INTEGER NOT NULL, waste INTEGER NOT NULL,
    findings BLOB NOT NULL
);
CREATE INDEX verdicts_by_judging ON verdicts (judging, provisional, rule, turn, verdict, severity, count, waste, time);
