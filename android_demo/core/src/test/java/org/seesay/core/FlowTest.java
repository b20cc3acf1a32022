package org.seesay.core;

import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.junit.Test;

/** The whole flow, with the scripted bundles. */
public class FlowTest {
  @Test
  public void eachPhotoGetsPythonsPassesAndResult() throws Exception {
    for (JsonObject one : Cases.of("flow", "results")) {
      Scripted platform = new Scripted(one.get("bundle").getAsString());
      one.getAsJsonArray("passes").forEach(platform.passes::add);
      try (Captioner captioner = new Captioner(platform, 1)) {
        Request request = new Request(Cases.lang(one), "never");
        Cases.check(one, "result", captioner.answer(leastSide -> Cases.picture(one, "picture"), request));
      }
      assertTrue(one + " lacks a pass", platform.passes.isEmpty());
    }
  }

  @Test
  public void aBundleThatTheAppCannotUseIsRefusedWithItsCause() {
    assertRefused("manifest.json", "\"format_version\": 3", "\"format_version\": 99", "newer format");
    assertRefused("manifest.json", "\"format_version\": 3", "\"format_version\": 2", "make apk");
    assertRefused("manifest.json", "\"scripted\"", "\"onnx\"", "is in onnx; export with --format");
    assertRefused("manifest.json", "\"encode\"", "\"other\"", "damaged");
    assertRefused("manifest.json", "]", "", "damaged");
    assertRefused("things.json", "[", "[ ", "things.json does not match");
  }

  private static void assertRefused(String file, String before, String after, String cause) {
    Platform edited =
        new Scripted("bundle-with-things") {
          @Override
          public ByteBuffer read(String name) throws IOException {
            String text = StandardCharsets.UTF_8.decode(super.read(name)).toString();
            return name.equals(file) ? StandardCharsets.UTF_8.encode(text.replace(before, after)) : super.read(name);
          }
        };
    String message = assertThrows(IOException.class, () -> new Captioner(edited, 1)).getMessage();
    assertTrue(message, message.contains(cause));
  }
}
