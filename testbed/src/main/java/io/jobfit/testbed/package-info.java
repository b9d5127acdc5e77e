/** The command line of the testbed, which runs MapReduce jobs on a real local cluster. */
package io.jobfit.testbed;
