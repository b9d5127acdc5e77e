/** What every engine tells about a run, with nothing secret left. */
package io.jobfit.core.run;
