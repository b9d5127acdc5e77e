/** The published folders: how they are made, named, protected and deleted. */
package io.jobfit.publish.folder;
