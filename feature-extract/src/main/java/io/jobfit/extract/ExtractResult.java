package io.jobfit.extract;

import io.jobfit.core.Problems;

/**
 * What an extraction did.
 *
 * @param jarsAnalysed those of the jars seen whose content was new
 * @param profiles how many runs matchers can now choose from
 * @param unread the jars and functions that have no graph, with the reasons
 * @param problems the runs that the model failed on
 */
public record ExtractResult(
    long jarsSeen, long jarsAnalysed, long profiles, Problems unread, Problems problems) {}
