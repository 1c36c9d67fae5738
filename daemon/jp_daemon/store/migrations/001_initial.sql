-- attempts and events are the history. Everything else can be rebuilt or lost without harm.
CREATE TABLE attempts (
    id TEXT NOT NULL UNIQUE,
    at REAL NOT NULL,
    day TEXT NOT NULL,
    concept_id TEXT NOT NULL,
    format TEXT NOT NULL,
    correct INTEGER NOT NULL,
    rating INTEGER NOT NULL CHECK (rating BETWEEN 1 AND 4),
    retention REAL NOT NULL,
    known REAL NOT NULL,
    item_id TEXT NOT NULL,
    given TEXT NOT NULL,
    confused_with TEXT NOT NULL,
    slip TEXT NOT NULL,
    rival TEXT NOT NULL,
    grader TEXT NOT NULL,
    source TEXT NOT NULL
);
CREATE INDEX attempts_by_concept ON attempts (concept_id, at);
CREATE INDEX attempts_by_day ON attempts (day, source, correct);

CREATE TABLE events (
    id TEXT NOT NULL UNIQUE,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX events_by_subject ON events (kind, subject, at, id);

CREATE TRIGGER attempts_never_change BEFORE UPDATE ON attempts
BEGIN SELECT RAISE(ABORT, 'attempts are append-only'); END;
CREATE TRIGGER attempts_never_go BEFORE DELETE ON attempts
BEGIN SELECT RAISE(ABORT, 'attempts are append-only'); END;
CREATE TRIGGER events_never_change BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE TRIGGER events_never_go BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

CREATE VIEW history AS
SELECT rowid AS position, * FROM attempts
WHERE id NOT IN (SELECT subject FROM events WHERE kind = 'undo');

CREATE TABLE cards (
    concept_id TEXT PRIMARY KEY,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    last_day TEXT NOT NULL,
    due TEXT NOT NULL,
    last_at REAL NOT NULL,
    reps INTEGER NOT NULL,
    lapses INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    known REAL NOT NULL,
    first TEXT NOT NULL,
    taught_on TEXT,
    mastered_on TEXT,
    misdated INTEGER NOT NULL
) WITHOUT ROWID;

-- Read from the newest back and pruned daily, so an index would only add a page to each write.
CREATE TABLE questions (
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    result TEXT  -- the first answer's envelope, for a replay
);

-- The question that each terminal or host session last saw.
CREATE TABLE shown (sender TEXT PRIMARY KEY, question_id TEXT NOT NULL) WITHOUT ROWID;

-- What the policy decided for each hook call. A question id means that one was offered.
CREATE TABLE decisions (
    at REAL NOT NULL,
    day TEXT NOT NULL,
    hour INTEGER NOT NULL,
    host TEXT NOT NULL,
    event TEXT NOT NULL,
    session TEXT NOT NULL,
    reason TEXT NOT NULL,
    question_id TEXT,
    tokens INTEGER NOT NULL
);

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
