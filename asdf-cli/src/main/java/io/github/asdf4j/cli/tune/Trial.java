package io.github.asdf4j.cli.tune;

/**
 * What a codec made of a sample, on one thread.
 *
 * @param codec the codec as {@code --codec} takes it
 * @param ratio plain bytes for each stored byte
 * @param encodeSpeed plain bytes per second
 * @param decodeSpeed plain bytes per second
 */
public record Trial(String codec, double ratio, double encodeSpeed, double decodeSpeed) {}
