package io.github.asdf4j.internal.validate;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.file.TaggedStorage;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.pieces.Check;
import io.github.asdf4j.internal.pieces.ContainerStorage;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.Pieces;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes each block or other storage, once however many arrays share it, and checks its MD5. */
final class DataCheck {
  private static final int TEXT_BATCH_BYTES = 64 << 10;

  private final ReadOptions options;
  private final Findings findings;
  private final IdentityHashMap<Storage, Job> byStorage = new IdentityHashMap<>();
  private final List<Job> jobs = new ArrayList<>();

  /** An array that a storage serves. */
  private record User(String pointer, StridedArray array) {}

  private static final class Job {
    final Storage storage;
    final List<User> users = new ArrayList<>(1);
    @Nullable AsdfException failure;

    Job(Storage storage) {
      this.storage = storage;
    }
  }

  DataCheck(ReadOptions options, Findings findings) {
    this.options = options;
    this.findings = findings;
  }

  void addArray(String pointer, StridedArray array) {
    User user = new User(pointer, array);
    job(array.origin().storage()).users.add(user);
    if (array.origin().storage() instanceof TaggedStorage tagged) {
      tagged.blocks().stream().distinct().forEach(block -> job(block).users.add(user));
    }
  }

  void addBlock(FileBlock block) {
    job(block);
  }

  private Job job(Storage storage) {
    Job job = byStorage.get(storage);
    if (job == null) {
      job = new Job(storage);
      byStorage.put(storage, job);
      jobs.add(job);
    }
    return job;
  }

  void run() {
    double total = 1 + jobs.stream().mapToDouble(DataCheck::size).sum();
    Workers.forEach(
        options.threads(),
        jobs.size(),
        index -> {
          Job job = jobs.get((int) index);
          // Sharing the threads by size bounds the pieces that are in memory at once.
          check(job, Math.max(1, (int) Math.ceil(options.threads() * size(job) / total)));
        });
    jobs.forEach(this::report);
  }

  private static double size(Job job) {
    Storage storage = job.storage;
    return storage instanceof FileBlock || storage instanceof TaggedStorage
        ? storage.decodedSize()
        : 0;
  }

  private void check(Job job, int threads) {
    try {
      if (job.storage instanceof FileBlock block) {
        checkBlock(block, threads);
      } else {
        checkChunks(job.storage.pieces(), threads);
        if (job.storage instanceof ContainerStorage) {
          job.storage.verify();
        }
      }
    } catch (AsdfException e) {
      job.failure = job.storage instanceof FileBlock ? Faults.at(e, job.storage.toString()) : e;
    }
  }

  private void checkBlock(FileBlock block, int threads) {
    Check md5 = block.md5Check();
    PendingChecks.forPass(
        true,
        () -> {
          FullDecode.all(md5 == null ? block.pieces() : md5.pieces(true), options, threads);
          if (md5 != null) {
            md5.finish();
          }
        });
  }

  /** Absent chunks take no room, so a tiny file can claim any number of them. */
  private void checkChunks(Pieces pieces, int threads) {
    long count = FullDecode.count(pieces.grid());
    long limit = options.limit(Limit.ALIAS_EXPANSION);
    if (count > Math.max(1, limit)) {
      throw new LimitExceededException(
          "the array has " + count + " chunks to check", Limit.ALIAS_EXPANSION, limit);
    }
    FullDecode.all(pieces, options, threads);
  }

  private void report(Job job) {
    if (job.failure != null && job.users.isEmpty()) {
      findings.problem("", job.failure);
    }
    for (User user : job.users) {
      if (job.failure != null) {
        findings.problem(user.pointer, user.array.origin().named(job.failure));
      } else if (user.array.origin().storage() == job.storage) {
        findings.attempt(user.pointer, () -> checkText(user.array.unmasked()));
      }
    }
  }

  /** Only {@code ucs4} has bit patterns that are no value. */
  private static void checkText(NdArray array) {
    Datatype type = array.datatype();
    for (Datatype.Field field : type.fields()) {
      checkText(array.field(field.name()));
    }
    if (type.kind() == Datatype.Kind.UCS4 && type.size() > 0) {
      String[] batch = new String[(int) Math.min(array.size(), 1 + TEXT_BATCH_BYTES / type.size())];
      try (ArrayCursor cursor = array.cursor()) {
        while (cursor.remaining() > 0) {
          cursor.read(batch);
        }
      }
    }
  }
}
