package org.seesay.core.readers;

import static org.seesay.core.Cases.check;
import static org.seesay.core.Cases.field;
import static org.seesay.core.Cases.lang;

import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.List;
import org.junit.BeforeClass;
import org.junit.Test;
import org.seesay.core.Cases;
import org.seesay.core.Platform;
import org.seesay.core.Scripted;
import org.seesay.core.bundle.Bundle;
import org.seesay.core.bundle.GraphSpec;
import org.seesay.core.photo.DecodedPhoto;
import org.seesay.core.photo.Picture;

public class ReadersTest {
  private static Bundle bundle;

  @BeforeClass
  public static void open() throws Exception {
    bundle = Cases.bundle("bundle-with-things");
  }

  @Test
  public void theChecksFindWhatPythonsFind() throws Exception {
    for (JsonObject one : Cases.of("checks", "faults")) {
      check(one, "fault", QualityReader.findFault(Cases.photo(one)));
    }
  }

  @Test
  public void theWordsThatMayNotComeNextArePythons() throws Exception {
    for (JsonObject one : Cases.of("search", "forbidden")) {
      List<Integer> said = Arrays.asList(field(one, "said", Integer[].class));
      check(one, "forbidden", vocabulary(one).forbiddenNext(said).stream().toArray());
    }
  }

  @Test
  public void theSearchRanksPythonsSentences() throws Exception {
    Platform platform = new Scripted("bundle");
    for (JsonObject one : Cases.of("search", "searches")) {
      GraphSpec spec = bundle.decoder(lang(one)).step;
      Platform.Graph step = platform.load(platform.read(spec.file), spec, 1);
      float[] hidden = {field(one, "hidden", float.class)};
      Search.Options options = field(one, "search", Search.Options.class);
      Vocabulary vocabulary = vocabulary(one);
      List<Search.Hypothesis> ranked = new Search(step, new float[][] {hidden, hidden}, vocabulary, options).finish();
      check(one, "ranked", ranked);
      check(one, "caption", vocabulary.language.sentence(vocabulary.words(ranked.get(0).tokens)));
    }
  }

  @Test
  public void aPhotoHasPythonsPlaceAmongTheCentroids() throws Exception {
    for (JsonObject one : Cases.of("confidence", "places")) {
      float[] features = field(one, "features", float[].class);
      double familiarity = bundle.centroids.familiarity(features);
      check(one, "familiarity", familiarity);
      check(one, "is_page", bundle.centroids.isPage(features, familiarity));
    }
  }

  @Test
  public void aSentenceHasPythonsConfidence() throws Exception {
    for (JsonObject one : Cases.of("confidence", "sentences")) {
      Calibration.Fit fit = bundle.manifest.calibration.languages.get(lang(one));
      Search.Hypothesis sentence = field(one, "hypothesis", Search.Hypothesis.class);
      check(one, "confidence", fit.confidence(sentence, vocabulary(one), field(one, "familiarity", double.class)));
    }
  }

  @Test
  public void thingsGetPythonsNames() throws Exception {
    for (JsonObject one : Cases.of("things", "names")) {
      float[] things = field(one, "things", float[].class);
      float closeUp = field(one, "close_up", float.class);
      check(one, "found", ThingsReader.nameThings(bundle.catalogue, things, closeUp, lang(one)));
    }
  }

  @Test
  public void aSentenceMentionsWhatPythonFindsInIt() throws Exception {
    for (JsonObject one : Cases.of("things", "mentions")) {
      List<String> words = Arrays.asList(field(one, "words", String[].class));
      check(one, "mentions", bundle.catalogue.namings(words, lang(one), vocabulary(one).language.space));
    }
  }

  @Test
  public void coloursGetPythonsNames() throws Exception {
    for (JsonObject one : Cases.of("colour", "plain")) {
      int[] rgb = field(one, "rgb", int[].class);
      Picture point = new Picture(1, 1, new int[] {rgb[0] << 16 | rgb[1] << 8 | rgb[2]});
      check(one, "colour", ColourReader.mainColour(new DecodedPhoto(leastSide -> point, 1)));
    }
    for (JsonObject one : Cases.of("colour", "photos")) {
      check(one, "colour", ColourReader.mainColour(Cases.photo(one)));
    }
  }

  private static Vocabulary vocabulary(JsonObject one) {
    return bundle.vocabularies.get(lang(one));
  }
}
