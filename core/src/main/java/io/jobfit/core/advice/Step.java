package io.jobfit.core.advice;

/** What one change of a recommendation saves in a run, on top of the changes before it. */
public record Step(Recommendation.Change change, double secondsSaved, double gbSecondsSaved) {}
