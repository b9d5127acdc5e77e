/**
 * Makes a run of a stream of Spark's events, in bounded memory. Only the fields that are named here
 * are parsed, and of their text only hashes, flags and masked names are kept.
 */
package io.jobfit.spark.events;
