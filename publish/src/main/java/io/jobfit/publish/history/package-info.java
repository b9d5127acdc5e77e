/**
 * Publishes what grows with the history in parts, of which a night writes only those that have
 * changed.
 */
package io.jobfit.publish.history;
