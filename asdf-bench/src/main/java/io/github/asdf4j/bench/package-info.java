/** Our side of the benchmarks that {@code asdf-bench/run} drives. */
@NullMarked
package io.github.asdf4j.bench;

import org.jspecify.annotations.NullMarked;
