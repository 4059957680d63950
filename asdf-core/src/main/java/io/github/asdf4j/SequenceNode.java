package io.github.asdf4j;

/** A sequence. {@link #asList} gives its items. */
public sealed interface SequenceNode extends Node permits Sequence {}
