-- The rows come from read_clicks.py.
\copy click FROM pstdin

CREATE TABLE quiz (line bigint, learner text, video text, at timestamptz, correct boolean);

-- \copy takes no psql variable, so the file's name comes through the environment.
\copy quiz FROM PROGRAM 'cat "$MOOCBEHAV_ANSWERS"'

INSERT INTO answer (learner, item, at, action, correct)
SELECT learner, video, at, 'answer', correct FROM quiz;

-- The extension knows which actions there are, and we know on which line each first appears.
DO $$
DECLARE
    first click;
BEGIN
    FOR first IN SELECT * FROM click WHERE line IN (SELECT min(line) FROM click GROUP BY action)
        ORDER BY line
    LOOP
        PERFORM clickstream_agg(now(), first.action, 0);
    END LOOP;
EXCEPTION WHEN invalid_parameter_value THEN
    RAISE 'line % of the CSV file: the action % is unknown',
        first.line, to_json(brief(first.action, 80))
        USING HINT = 'Change it to play, pause, seek, ratechange or end, or remove its rows.';
END
$$;
