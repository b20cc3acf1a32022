package org.seesay.core.readers;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names that fit the photo. A port of readers/things/reader.py. */
final class ThingsReader implements Reader<Findings.Things> {
  private static final int MOST_CANDIDATES = 5;
  private static final double LEAST_CANDIDATE = 0.01;

  @Override
  public Findings.Things read(Context context) throws IOException {
    Catalogue catalogue = context.model.bundle.catalogue;
    if (catalogue == null) {
      return null;
    }
    Encoding encoding = context.encoding();
    return nameThings(catalogue, encoding.output("things"), encoding.output("close_up")[0], context.request.lang);
  }

  static Findings.Things nameThings(Catalogue catalogue, float[] probabilities, float closeUp, String lang) {
    Findings.Things found = new Findings.Things();
    found.closeUp = closeUp > catalogue.thresholds.closeUpAbove;
    List<Integer> fitting =
        IntStream.range(0, probabilities.length)
            .filter(thing -> probabilities[thing] >= LEAST_CANDIDATE)
            .boxed()
            .sorted(Comparator.comparingDouble(thing -> -probabilities[thing]))
            .collect(Collectors.toList());
    if (fitting.isEmpty()) {
      return found;
    }
    for (int thing : fitting.subList(0, Math.min(MOST_CANDIDATES, fitting.size()))) {
      found.candidates.add(name(catalogue, thing, probabilities[thing], lang));
    }
    double[] totals = catalogue.totals(probabilities);
    // The likeliest thing within the likeliest broad kind, so that ten kinds of fruit outvote one ball.
    int leaf = Collections.max(fitting, Comparator.comparingDouble(thing -> totals[last(catalogue.lineage(thing))]));
    for (int kind : catalogue.lineage(leaf)) {
      if (totals[kind] >= catalogue.thresholds.likely.get(catalogue.things[kind].role)) {
        found.lineage.add(name(catalogue, kind, totals[kind], lang));
      }
    }
    return found;
  }

  private static int last(List<Integer> lineage) {
    return lineage.get(lineage.size() - 1);
  }

  private static Findings.Name name(Catalogue catalogue, int index, double confidence, String lang) {
    Catalogue.Thing thing = catalogue.things[index];
    Findings.Name name = new Findings.Name();
    name.thing = index;
    name.name = thing.name.get(lang);
    name.said = thing.said.get(lang);
    name.role = thing.role;
    name.confidence = Math.min(1, confidence);
    name.sure = confidence >= catalogue.thresholds.sure.get(thing.role);
    name.key = thing.key();
    return name;
  }
}
