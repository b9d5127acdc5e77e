/** What jobfit and the code in users' Hadoop JVMs must agree on. Java 8, with no dependencies. */
package io.jobfit.contract;
