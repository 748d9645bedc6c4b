/** What each kind of source computes exactly, and how to ask it. */
@NullMarked
package dev.inlay.federation.internal.sql;

import org.jspecify.annotations.NullMarked;
