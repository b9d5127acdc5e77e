/** The sweep: from the stored runs to each cluster's survey, each run's profile, and the advice. */
package io.jobfit.sizing;
