package io.github.asdf4j;

/**
 * A complex number in a tree.
 *
 * @param real the real part
 * @param imaginary the imaginary part
 */
public record Complex(double real, double imaginary) {}
