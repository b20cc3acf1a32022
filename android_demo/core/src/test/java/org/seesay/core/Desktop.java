package org.seesay.core;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.Paths;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.json.JSONObject;

/** The platform of the tests, and the files that {@code make vectors} wrote for them. */
class Desktop implements Platform {
  private static final Path BUILD = Paths.get(System.getProperty("seesay.build"));

  static JSONObject vectors() throws Exception {
    return new JSONObject(Json.text(map("vectors/vectors.json")));
  }

  static Wording wording() throws IOException {
    return new Wording(map("assets/wording.json"));
  }

  static Picture picture(String name) throws IOException {
    return toPicture(ImageIO.read(BUILD.resolve("vectors").resolve(name).toFile()));
  }

  @Override
  public ByteBuffer read(String name) throws IOException {
    return map("assets/bundle/" + name);
  }

  @Override
  public Graph load(ByteBuffer model, GraphSpec spec, int threads) {
    return new DesktopGraph(model, spec, threads);
  }

  @Override
  public Picture throughJpeg(Picture picture, int quality) throws IOException {
    BufferedImage image = new BufferedImage(picture.width, picture.height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, picture.width, picture.height, picture.pixels, 0, picture.width);
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam settings = writer.getDefaultWriteParam();
    settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    settings.setCompressionQuality(quality / 100f);
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream stream = new MemoryCacheImageOutputStream(jpeg)) {
      writer.setOutput(stream);
      writer.write(null, new IIOImage(image, null, null), settings);
    }
    return toPicture(ImageIO.read(new ByteArrayInputStream(jpeg.toByteArray())));
  }

  private static ByteBuffer map(String name) throws IOException {
    try (FileChannel file = FileChannel.open(BUILD.resolve(name))) {
      return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
    }
  }

  private static Picture toPicture(BufferedImage image) {
    int width = image.getWidth();
    return new Picture(width, image.getHeight(), image.getRGB(0, 0, width, image.getHeight(), null, 0, width));
  }
}
