/**
 * The files that questions are answered from, so that nobody waits for the store. Reading them
 * loads neither Spark nor HBase, and on a local disk no Hadoop either.
 */
package io.jobfit.store.snapshot;
