/** zfp streams outside any container. Start at {@link io.github.asdf4j.compression.zfp.Zfp}. */
package io.github.asdf4j.compression.zfp;
