package org.seesay.core;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.json.JSONException;
import org.json.JSONObject;

/** How far a sentence can be trusted. A port of seesay/calibration.py. */
final class Calibration {
  /** One language's logistic curve. */
  static final class Fit {
    final double unsureBelow;
    private final double bias;
    private final double perFluency;
    private final double perFamiliarity;

    Fit(JSONObject json) throws JSONException {
      unsureBelow = json.getDouble("unsure_below");
      bias = json.getDouble("bias");
      perFluency = json.getDouble("fluency");
      perFamiliarity = json.getDouble("familiarity");
    }

    double confidence(double fluency, double familiarity) {
      return (1 + Math.tanh((bias + perFluency * fluency + perFamiliarity * familiarity) / 2)) / 2;
    }
  }

  final Map<String, Fit> languages = new HashMap<>();

  private final int scenes;
  private final double textAbove;
  private final byte[][] rows;

  Calibration(JSONObject json, ByteBuffer landmarks) throws JSONException {
    scenes = json.getInt("scenes");
    textAbove = json.getDouble("text_above");
    int count = scenes + json.getInt("pages");
    rows = new byte[count][landmarks.remaining() / count];
    for (byte[] row : rows) {
      landmarks.get(row);
    }
    JSONObject fits = json.getJSONObject("languages");
    for (String lang : Json.keys(fits)) {
      languages.put(lang, new Fit(fits.getJSONObject(lang)));
    }
  }

  double familiarity(float[] features) {
    return nearest(features, 0, scenes);
  }

  boolean isText(float[] features, double familiarity) {
    return nearest(features, scenes, rows.length) > Math.max(familiarity, textAbove);
  }

  /** The highest cosine between the first token of the features and these rows. */
  private double nearest(float[] features, int from, int to) {
    double nearest = -1;
    for (int index = from; index < to; index++) {
      byte[] row = rows[index];
      double product = 0;
      double rowSquares = 0;
      double squares = 0;
      for (int at = 0; at < row.length; at++) {
        product += row[at] * features[at];
        rowSquares += row[at] * row[at];
        squares += features[at] * features[at];
      }
      nearest = Math.max(nearest, product / Math.max(Math.sqrt(rowSquares * squares), 1e-12));
    }
    return nearest;
  }
}
