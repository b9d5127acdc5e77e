/**
 * PStorM's part of the store: the profiles, features, code, models and matches of MapReduce jobs.
 */
package io.jobfit.profilestore;
