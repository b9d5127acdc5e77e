/** Finds Hadoop's file system for a path that a user gave. Loads neither Spark nor HBase. */
package io.jobfit.store.fs;
