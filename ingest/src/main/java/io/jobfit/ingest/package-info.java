/**
 * The Spark job that brings history into the store. The readers, in the packages below this one,
 * use neither Spark nor HBase.
 */
package io.jobfit.ingest;
