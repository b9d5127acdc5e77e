/** Predicts a job under other settings, input or nodes, from models fitted to its runs. */
package io.jobfit.mapreduce.whatif;
