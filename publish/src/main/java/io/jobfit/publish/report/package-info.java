/** The report: one page with the tables inside it. */
package io.jobfit.publish.report;
