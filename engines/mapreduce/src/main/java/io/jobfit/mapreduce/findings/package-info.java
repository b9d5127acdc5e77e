/** What is wrong with a MapReduce job's runs, what that costs, and what would fix it. */
package io.jobfit.mapreduce.findings;
