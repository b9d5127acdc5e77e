/** What may be changed in a query, why, and the text to paste. */
package io.jobfit.tez.advice;
