package org.seesay.core.readers;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** The readers, in the order that they run, each with its field of the findings. A port of readers/registry.py. */
public final class Registry {
  private final List<Entry<?>> readers =
      Arrays.asList(
          new Entry<>(new QualityReader(), (findings, found) -> findings.quality = found),
          new Entry<>(new SceneReader(), (findings, found) -> findings.scene = found),
          new Entry<>(new ThingsReader(), (findings, found) -> findings.things = found),
          new Entry<>(new ColourReader(), (findings, found) -> findings.colour = found),
          new Entry<>(new CodeReader(), (findings, found) -> findings.codes = found),
          new Entry<>(new FlatnessReader(), (findings, found) -> findings.print = found));

  /** Fills the context's findings. */
  public void run(Context context) throws IOException {
    for (Entry<?> entry : readers) {
      entry.run(context);
    }
  }

  private static final class Entry<Found> {
    private final Reader<Found> reader;
    private final BiConsumer<Findings, Found> keep;

    Entry(Reader<Found> reader, BiConsumer<Findings, Found> keep) {
      this.reader = reader;
      this.keep = keep;
    }

    void run(Context context) throws IOException {
      if (reader.isWanted(context.request)) {
        keep.accept(context.findings, reader.read(context));
      }
    }
  }
}
