-- The materialized views. Those in dashboard have only plain types, and those in learning are steps
-- on the way. REFRESH CONCURRENTLY needs a unique index on each.

CREATE MATERIALIZED VIEW dashboard.status AS
SELECT as_of, (SELECT count(*) FROM learning.viewing) AS viewings,
    (SELECT count(DISTINCT learner) FROM learning.learner_activity) AS learners
FROM learning.clock;
CREATE UNIQUE INDEX ON dashboard.status (as_of);

-- Without the quoted values, which may name a learner.
CREATE MATERIALIZED VIEW dashboard.log_problem AS
SELECT left(regexp_replace(problem, '\s*(".*|:.*)', ''), 200) AS problem, count(*) AS lines
FROM learning.event WHERE problem IS NOT NULL GROUP BY 1;
CREATE UNIQUE INDEX ON dashboard.log_problem (problem);

-- Videos

-- A page that was only opened is no clean viewing.
CREATE MATERIALIZED VIEW learning.video AS
SELECT course, video, video_profile_agg(clicks) AS profile,
    avg(clean::int::float8) FILTER (
        WHERE NOT clean OR unclosed_plays > 0 OR (clickstream_summary(clicks)).plays > 0
    ) AS clean_share
FROM learning.viewing, clickstream_quality(clicks) GROUP BY course, video;
CREATE UNIQUE INDEX ON learning.video (course, video);

CREATE MATERIALIZED VIEW dashboard.video AS
SELECT course, video, completion.*, clean_share
FROM learning.video, video_completion(profile) AS completion;
CREATE UNIQUE INDEX ON dashboard.video (course, video);

-- One wrong length or position can stretch a video to days. Such a one keeps only what was played.
CREATE MATERIALIZED VIEW dashboard.heatmap AS
SELECT course, video, (bin).*
FROM learning.video, LATERAL (
    SELECT bin, start_pos, viewers, max(end_pos) OVER () AS extent
    FROM video_heatmap(profile, width => 10) AS bin
) AS bins
WHERE extent <= 12 * 3600 OR (start_pos < 12 * 3600 AND viewers > 0);
CREATE UNIQUE INDEX ON dashboard.heatmap (course, video, start_pos);

-- Questions

CREATE MATERIALIZED VIEW learning.first_answer AS
SELECT learner, course, question, (first).*
FROM (
    SELECT learner, coalesce(course, '') AS course, item AS question,
        first_attempt_agg(answer) AS first
    FROM learning.event AS answer
    WHERE action = 'answer'
        AND NOT EXISTS (SELECT FROM learning.event WHERE event.voids = answer.event_id)
    GROUP BY 1, 2, 3
) AS tried;
CREATE UNIQUE INDEX ON learning.first_answer (learner, course, question);

CREATE MATERIALIZED VIEW dashboard.question AS
SELECT course, question, count(*) AS learners, avg(correct::int)::float8 AS right_at_first,
    avg(ever_correct::int)::float8 AS right_in_the_end, avg(attempts)::float8 AS mean_attempts
FROM learning.first_answer GROUP BY course, question;
CREATE UNIQUE INDEX ON dashboard.question (course, question);

-- Motifs

-- Clicks after an answer would give the answer away.
CREATE VIEW learning.viewing_before_answer AS
SELECT learner, course, video, clickstream_with(clicks, until => answered_at) AS clicks, correct
FROM learning.viewing
LEFT JOIN learning.video_question USING (course, video)
LEFT JOIN learning.first_answer USING (learner, course, question);

CREATE MATERIALIZED VIEW learning.course_cuts AS
SELECT course, coalesce(cuts, quartiles) AS cuts
FROM (
    SELECT course, event_quartiles(clicks) AS quartiles
    FROM learning.viewing_before_answer GROUP BY course
) AS measured
LEFT JOIN learning.course USING (course);
CREATE UNIQUE INDEX ON learning.course_cuts (course);

CREATE MATERIALIZED VIEW dashboard.motif AS
WITH collected AS (
    SELECT course, motif_corpus_agg(seq, learner, video, correct) AS corpus
    FROM learning.viewing_before_answer JOIN learning.course_cuts USING (course),
        quantile_encode(clicks, cuts) AS seq
    WHERE event_seq_length(seq) > 0 GROUP BY course
)
SELECT course, a.n AS rank, a.pattern, a.behavior, sites[a.n] AS sites,
    log10_evalues[a.n] AS log10_evalue, a.fs, a.fs0, a.fs1, a.success_rate, a.q_value
FROM collected,
    LATERAL (
        SELECT array_agg(motif ORDER BY rank) AS motifs, array_agg(sites ORDER BY rank) AS sites,
            array_agg(log10_evalue ORDER BY rank) AS log10_evalues
        FROM motif_discover(corpus, max_motifs => 20)
    ) AS found,
    motif_association(corpus, motifs) AS a;
CREATE UNIQUE INDEX ON dashboard.motif (course, rank);

-- Learners

-- Those who never came are listed too. A finished course stays as it was at its end.
CREATE VIEW learning.roster AS
SELECT learner, course, activity, passed, starts_at, least(as_of, ends_at) AS as_of,
    videos, quizzes, zone, recorded
FROM learning.learner_activity FULL JOIN learning.enrolment USING (learner, course)
LEFT JOIN learning.course USING (course), learning.clock;

CREATE MATERIALIZED VIEW dashboard.learner AS
SELECT course, learner, features.*
FROM learning.roster,
    learner_features(activity, videos, quizzes, starts_at, as_of, zone, recorded) AS features;
CREATE UNIQUE INDEX ON dashboard.learner (course, learner);

-- Trained on the earlier run as it stood at the same age, if it has enough of both results.
CREATE MATERIALIZED VIEW learning.risk_model AS
SELECT running.course, classifier_fit(
    dataset_agg(
        learner_features(
            activity, past.videos, past.quizzes, past.starts_at,
            past.starts_at
                + make_interval(secs => extract(epoch FROM clock.as_of - running.starts_at)),
            past.zone, past.recorded),
        NOT passed),
    features => '{quizzes_answered, quiz_score_rate, videos_completed, forum_messages,
                  days_since_last_seen, time_of_day_entropy}') AS model
FROM learning.clock, learning.course AS running
JOIN learning.roster AS past ON past.course = running.learns_from
WHERE clock.as_of > running.starts_at AND clock.as_of <= coalesce(running.ends_at, 'infinity')
    AND past.starts_at IS NOT NULL AND passed IS NOT NULL
GROUP BY running.course
HAVING least(count(*) FILTER (WHERE passed), count(*) FILTER (WHERE NOT passed)) >= 20;
CREATE UNIQUE INDEX ON learning.risk_model (course);

CREATE MATERIALIZED VIEW dashboard.at_risk AS
SELECT course, learner, classifier_predict(model, features) AS risk, (
    SELECT string_agg(feature || ' ' || coalesce(round(value::numeric, 2)::text, 'none')
                      || ' (mean ' || round(mean::numeric, 2)::text || ')', '; ' ORDER BY rank)
    FROM classifier_explain(model, features) WHERE contribution > 0.02
) AS reasons
FROM learning.risk_model JOIN learning.roster USING (course),
    learner_features(activity, videos, quizzes, starts_at, as_of, zone, recorded) AS features;
CREATE UNIQUE INDEX ON dashboard.at_risk (course, learner);
