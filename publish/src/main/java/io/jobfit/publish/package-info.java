/** Exports the store as tables for people and programs, and as the snapshot for questions. */
package io.jobfit.publish;
