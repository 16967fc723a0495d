#include "attempt/fit.h"

#include "attempt/tuning.h"

/* Tunes by cross-validation over all the folds, and then trains on everyone. */
static VideoModel *
fit_video(const Search *search, Likelihood likelihood)
{
	const Viewers *viewers = search->viewers;
	VideoModel *video = host_alloc(1, sizeof(VideoModel));
	Tuned outcome;

	tune(search, &outcome);
	video->setting = outcome.chosen[likelihood];
	tuned_free(&outcome);

	Width width = grid_width(video->setting.width);

	for (int label = 0; label < 2; label++)
	{
		video->viewers[label] = (int64_t) viewers->of_class[label];
		video->of_class[label] = position_model_open(width);
	}
	for (size_t i = 0; i < viewers->count; i++)
	{
		host_check_cancel();
		position_model_add(&video->of_class[viewers->labels[i]], &viewers->replays[i]);
	}
	return video;
}

static void
fit_videos(Fit *fit, const Cohort *cohort, const CfaOptions *options)
{
	Progress progress = {"first-attempt widths to try", 0, (int64_t) fit->quiz_count * GRID_WIDTHS};

	for (size_t q = 0; q < fit->quiz_count; q++)
	{
		Viewers viewers = viewers_of(cohort_quiz(cohort, q));
		Search search = {&viewers, options, 1U << fit->kind, .splits = 1, .progress = &progress};

		progress.done = (int64_t) q * GRID_WIDTHS;
		if (viewers_suffice(viewers.of_class, options))
			fit->videos[q] = fit_video(&search, (Likelihood) fit->kind);
		viewers_free(&viewers);
	}
}

static void
fit_course(Fit *fit, const CourseData *data)
{
	const Cohort *cohort = data->cohort;
	double *inputs = host_alloc(cohort->count, INPUTS * sizeof(double));
	bool *labels = host_alloc(cohort->count, sizeof(bool));

	fit->records = host_alloc(cohort->count, sizeof(Record));
	for (size_t i = 0; i < cohort->count; i++)
	{
		host_check_cancel_at(i);
		labels[i] = cohort->answers[i].correct;

		/* Those with no learner come last, and are nobody's history. */
		fit->record_count += cohort->answers[i].learner != NO_ID;
	}
	course_data_inputs(data, NULL, NULL, inputs, fit->records);
	course_weights(inputs, cohort->count, labels, cohort->count, fit->kind == CFA_COURSE,
	               fit->weights);
	fit->has_weights = true;
	fit->learners = cohort->learners;
	host_free(inputs);
	host_free(labels);
}

Fit
fit_cohort(const Cohort *cohort, CfaKind kind, const CfaOptions *options, int32_t part_width)
{
	cfa_check_options(options, 1U << kind);

	CourseData data = course_data_of(cohort, part_width);

	course_data_total(&data, NULL);

	Fit fit = {
		.kind = kind,
		.rule = options->rule,
		.smoothing = options->smoothing,
		.seed = options->seed,
		.answers = {data.answers[false], data.answers[true]},
		.quiz_names = cohort->quizzes,
		.quiz_count = data.quiz_count,
		.quizzes = data.quizzes,
		.videos = host_alloc_zeroed(data.quiz_count, sizeof(VideoModel *)),
	};

	if (kind_among(kind, VIDEO_KINDS))
		fit_videos(&fit, cohort, options);
	if (kind_among(kind, COURSE_KINDS) && fit.answers[false] > 0 && fit.answers[true] > 0)
		fit_course(&fit, &data);
	return fit;
}
