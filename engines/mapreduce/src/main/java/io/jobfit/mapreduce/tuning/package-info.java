/** MapReduce's search space, the reasons for its advice, and the text to paste. */
package io.jobfit.mapreduce.tuning;
