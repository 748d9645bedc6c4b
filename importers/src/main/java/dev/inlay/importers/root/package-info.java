/** Maps the baskets of a CERN ROOT tree to pages. */
@NullMarked
package dev.inlay.importers.root;

import org.jspecify.annotations.NullMarked;
