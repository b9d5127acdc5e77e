/**
 * Bulk what-ifs: every combination of some settings, node counts and input sizes, for many jobs.
 */
package io.jobfit.core.grid;
