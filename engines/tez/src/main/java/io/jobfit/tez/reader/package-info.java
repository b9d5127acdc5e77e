/** Turns Tez's three kinds of history file into one kind of event. */
package io.jobfit.tez.reader;
