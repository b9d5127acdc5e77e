/** Makes a run of each DAG in a session's events. No password and no query text gets past it. */
package io.jobfit.tez.history;
