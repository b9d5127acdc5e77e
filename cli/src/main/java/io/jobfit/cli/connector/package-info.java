/** Adds the jars for S3, Azure and GCS, which are too large to ship. */
package io.jobfit.cli.connector;
