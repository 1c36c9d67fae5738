ALTER TABLE attempts ADD COLUMN seconds REAL NOT NULL DEFAULT 0;

-- Two machines can date one imported record differently. The earlier date wins, so that they agree.
DROP TRIGGER attempts_never_change;
CREATE TRIGGER attempts_never_change BEFORE UPDATE OF id, concept_id, format, correct, rating,
    retention, known, item_id, given, confused_with, slip, rival, grader, source, seconds ON attempts
BEGIN SELECT RAISE(ABORT, 'attempts are append-only'); END;
CREATE TRIGGER attempts_never_get_later BEFORE UPDATE OF at, day ON attempts
WHEN (NEW.at, NEW.day) >= (OLD.at, OLD.day)
BEGIN SELECT RAISE(ABORT, 'attempts are append-only'); END;

DROP TRIGGER events_never_change;
CREATE TRIGGER events_never_change BEFORE UPDATE OF id, kind, subject, body ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE TRIGGER events_never_get_later BEFORE UPDATE OF at ON events WHEN NEW.at >= OLD.at
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

-- The learner's own words, by spelling and by reading.
CREATE INDEX own_by_spelling ON events (body ->> 'written') WHERE kind = 'concept';
CREATE INDEX own_by_reading ON events (body ->> 'reading') WHERE kind = 'concept';

-- How long each of an agent's turns took, and how much of it was spent studying.
CREATE TABLE turns (day TEXT NOT NULL, seconds REAL NOT NULL, studied REAL NOT NULL);

-- What the estimate needs to tell luck from knowledge.
ALTER TABLE cards ADD COLUMN first_format TEXT NOT NULL DEFAULT '';
ALTER TABLE cards ADD COLUMN second TEXT NOT NULL DEFAULT '';
UPDATE cards SET first_format = coalesce(
    (SELECT format FROM history h WHERE h.concept_id = cards.concept_id ORDER BY at, id LIMIT 1), '');

-- These are replayed: passages rated a grammar card, and `second` follows the scheduler's rules.
INSERT INTO meta SELECT 'stale_cards', json_group_array(concept_id) FROM (
    SELECT concept_id FROM attempts WHERE format = 'passage'
    UNION SELECT concept_id FROM cards WHERE first = 'right' AND reps > 1);
