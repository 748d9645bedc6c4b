/** TPC-H on real servers, behind links that count and limit their bytes. */
@NullMarked
package dev.inlay.benchmarks.federation;

import org.jspecify.annotations.NullMarked;
