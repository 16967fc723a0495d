-- What a log doesn't say. These tables may stay empty: what depends on them is then NULL or absent.

CREATE TABLE learning.course (
    course text PRIMARY KEY,
    starts_at timestamptz,
    ends_at timestamptz,
    videos bigint CHECK (videos > 0),
    quizzes bigint CHECK (quizzes > 0),
    zone text,
    recorded text[],
    cuts event_cuts CONSTRAINT cuts_need_all_four_kinds CHECK (cuts::text ~ 'Pl.*Pa.*Sb.*Sf'),
    learns_from text REFERENCES learning.course CHECK (learns_from <> course)
);
COMMENT ON COLUMN learning.course.cuts IS 'what Pl2 means; if NULL, the quartiles at each refresh';
COMMENT ON COLUMN learning.course.learns_from IS 'a finished run, on which to train the risk model';

CREATE TABLE learning.enrolment (
    learner text, course text, passed boolean, PRIMARY KEY (learner, course)
);
COMMENT ON TABLE learning.enrolment IS 'the roster, and the results of finished runs';

CREATE TABLE learning.video_question (
    course text, video text, question text NOT NULL, PRIMARY KEY (course, video)
);
COMMENT ON TABLE learning.video_question IS 'the question that follows a video';

-- The views read the time here and not from now(), so that a restore gives the same rows.
CREATE TABLE learning.clock (
    is_only_row boolean PRIMARY KEY DEFAULT true CHECK (is_only_row), as_of timestamptz NOT NULL
);
INSERT INTO learning.clock (as_of) VALUES (now());
