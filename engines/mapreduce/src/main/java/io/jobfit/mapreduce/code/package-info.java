/** What is known of users' map and reduce functions from their bytecode. */
package io.jobfit.mapreduce.code;
