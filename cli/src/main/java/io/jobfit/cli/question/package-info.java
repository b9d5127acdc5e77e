/** The questions about stored or read runs, which start neither Spark nor HBase. */
package io.jobfit.cli.question;
