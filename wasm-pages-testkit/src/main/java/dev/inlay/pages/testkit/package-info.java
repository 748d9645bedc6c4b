/** The tests that every encoding must pass. */
@NullMarked
package dev.inlay.pages.testkit;

import org.jspecify.annotations.NullMarked;
