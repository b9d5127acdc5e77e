/** How a module declares the tables that are published from the store. */
package io.jobfit.store.export;
