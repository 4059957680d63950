package io.github.asdf4j;

import io.github.asdf4j.internal.tree.Sequence;

/** A sequence. {@link #asList} gives its items. */
public sealed interface SequenceNode extends Node permits Sequence {}
