package io.jobfit.dag.engine;

import java.util.List;

/**
 * A what-if that can run.
 *
 * @param warnings what it has that is ignored or assumed, a sentence each
 */
public record Question(Submission submission, Conditions conditions, List<String> warnings) {}
