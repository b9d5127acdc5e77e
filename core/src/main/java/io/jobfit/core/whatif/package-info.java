/** Questions about a hypothetical run, and their answers. */
package io.jobfit.core.whatif;
