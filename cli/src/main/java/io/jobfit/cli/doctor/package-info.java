/** The checks of {@code jobfit doctor}, which start neither Spark nor HBase. */
package io.jobfit.cli.doctor;
