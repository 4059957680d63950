package io.github.asdf4j.compression.internal.common;

import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.WritingCodec;
import java.util.Optional;
import java.util.Set;

/** A label that users write by choosing one name. A choice with a tile is left to {@code ncdx}. */
public abstract class NamedCodec implements WritingCodec {
  private final String label;
  private final String name;

  protected NamedCodec(String label, String name) {
    this.label = label;
    this.name = name;
  }

  /** As {@link #encoder}, for a choice that has this codec's name and no tile. */
  protected abstract Optional<BlockEncoder> configure(CodecChoice choice);

  @Override
  public final String label() {
    return label;
  }

  @Override
  public final Set<String> codecNames() {
    return Set.of(name);
  }

  @Override
  public final Optional<BlockEncoder> encoder(CodecChoice choice) {
    boolean chosen = choice.name().equals(name) && choice.tile().length == 0;
    return chosen ? configure(choice) : Optional.empty();
  }
}
