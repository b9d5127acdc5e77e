/** The stored layouts of runs, profiles, features and models. */
package io.jobfit.mapreduce.codec;
