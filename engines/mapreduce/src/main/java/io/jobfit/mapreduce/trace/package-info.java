/**
 * Turns the traces of profiled tasks into the fields of a profile. A field that they did not
 * measure is absent, so that what the history gives for it can stand.
 */
package io.jobfit.mapreduce.trace;
