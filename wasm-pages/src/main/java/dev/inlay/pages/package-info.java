/** Column vectors, value sets and errors: what every part of Inlay passes around. */
@NullMarked
package dev.inlay.pages;

import org.jspecify.annotations.NullMarked;
