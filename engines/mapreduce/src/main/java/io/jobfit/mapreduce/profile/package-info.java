/** What a job does to its data and what that costs, each field with its origin. */
package io.jobfit.mapreduce.profile;
