package io.jobfit.store.export;

import org.apache.spark.api.java.JavaRDD;

/** A table to publish, with its rows. */
public record TableRows<T>(TableDefinition<T> table, JavaRDD<T> rows) {}
