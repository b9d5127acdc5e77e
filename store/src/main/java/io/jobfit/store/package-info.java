/**
 * The store: one HBase namespace, served from a local folder or by the user's cluster. {@link
 * io.jobfit.store.Store} opens it and hands out its tables. Every write can be repeated.
 */
package io.jobfit.store;
