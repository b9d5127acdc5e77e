/** Real Hive on real Tez, on the local cluster. */
package io.jobfit.testbed.tez;
