/**
 * Finds the map and reduce functions in a jar, and their control flow graphs. Classes are only ever
 * read as bytes: none is loaded or run.
 */
package io.jobfit.extract.code;
