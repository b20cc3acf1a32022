package org.seesay.core.readers;

import java.io.IOException;
import org.seesay.core.bundle.Bundle;

/** The photo's sentence. A port of readers/scene/reader.py. */
final class SceneReader implements Reader<Findings.Scene> {
  @Override
  public Findings.Scene read(Context context) throws IOException {
    Bundle bundle = context.model.bundle;
    String lang = context.request.lang;
    Search search = context.model.start(context.encoding(), lang, bundle.decoder(lang).search);
    return new Grounding(bundle, context.encoding(), lang).best(search.finish());
  }
}
