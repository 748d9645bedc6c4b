/** An example encoding that lives outside Inlay: UUIDs that a table holds as text. */
@NullMarked
package dev.inlay.example.uuid;

import org.jspecify.annotations.NullMarked;
