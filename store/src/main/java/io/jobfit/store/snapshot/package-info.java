/**
 * The files that questions are answered from, so that nobody waits for the store. Reading them
 * loads neither Spark nor HBase.
 */
package io.jobfit.store.snapshot;
