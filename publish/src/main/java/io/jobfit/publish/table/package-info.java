/** The columns and the order of the published tables. */
package io.jobfit.publish.table;
