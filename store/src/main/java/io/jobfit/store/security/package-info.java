/** Logging in to a secured cluster. Loads neither Spark nor HBase. */
package io.jobfit.store.security;
