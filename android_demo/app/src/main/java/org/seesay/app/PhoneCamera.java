package org.seesay.app;

import android.content.Context;
import android.graphics.ImageFormat;
import android.hardware.camera2.CameraAccessException;
import android.hardware.camera2.CameraCaptureSession;
import android.hardware.camera2.CameraCharacteristics;
import android.hardware.camera2.CameraDevice;
import android.hardware.camera2.CameraManager;
import android.hardware.camera2.CaptureFailure;
import android.hardware.camera2.CaptureRequest;
import android.media.Image;
import android.media.ImageReader;
import android.os.Handler;
import android.os.Looper;
import android.util.Log;
import android.util.Size;
import android.view.OrientationEventListener;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;

/** The back camera. A small unseen preview keeps focus and exposure settled, so that a photo is quick. */
final class PhoneCamera implements Camera {
  private static final int SETTLING_FRAMES = 12;
  private static final int LEAST_PREVIEW_SIDE = 240;
  private static final int LEAST_PHOTO_SIDE = 480;

  private interface Step {
    void run() throws CameraAccessException;
  }

  private final Listener listener;
  private final CameraManager manager;
  private final Handler main = new Handler(Looper.getMainLooper());
  private final OrientationEventListener tilt;
  private CameraCharacteristics traits;
  private CameraDevice device;
  private CameraCaptureSession session;
  private ImageReader preview;
  private ImageReader stills;
  private int frames;
  private int tiltDegrees;
  private boolean wanted;
  private boolean closed;

  PhoneCamera(Context context, Listener listener) {
    this.listener = listener;
    manager = context.getSystemService(CameraManager.class);
    // The sensor, since the screen's rotation may be locked.
    tilt =
        new OrientationEventListener(context) {
          @Override
          public void onOrientationChanged(int degrees) {
            tiltDegrees = degrees == ORIENTATION_UNKNOWN ? tiltDegrees : degrees;
          }
        };
  }

  /** How far clockwise a photo must turn to be upright. */
  static int uprightTurn(int sensorDegrees, int tiltDegrees, boolean facesFront) {
    int quarters = (tiltDegrees + 45) / 90;
    return Math.floorMod(sensorDegrees + 90 * (facesFront ? -quarters : quarters), 360);
  }

  /** The smallest size that is large enough, in 4:3 if there is one, which crops the view least. */
  static Size chooseSize(Size[] sizes, int leastSide) {
    return Collections.min(
        Arrays.asList(sizes),
        Comparator.comparingInt((Size size) -> Math.max(0, leastSide - Math.min(size.getWidth(), size.getHeight())))
            .thenComparing(size -> 3 * size.getWidth() != 4 * size.getHeight())
            .thenComparingInt(size -> size.getWidth() * size.getHeight()));
  }

  @Override
  public void open() {
    attempt(this::openDevice);
  }

  @Override
  public void take() {
    wanted = true;
    attempt(this::takeIfSettled);
  }

  @Override
  public void close() {
    closed = true;
    tilt.disable();
    if (device != null) {
      device.close();
    }
    if (preview != null) {
      preview.close();
    }
    if (stills != null) {
      stills.close();
    }
  }

  private void openDevice() throws CameraAccessException {
    String[] ids = manager.getCameraIdList();
    if (ids.length == 0) {
      fail();
      return;
    }
    String chosen = ids[0];
    for (String id : ids) {
      if (faces(manager.getCameraCharacteristics(id), CameraCharacteristics.LENS_FACING_BACK)) {
        chosen = id;
        break;
      }
    }
    traits = manager.getCameraCharacteristics(chosen);
    preview = newReader(ImageFormat.YUV_420_888, LEAST_PREVIEW_SIDE, this::onFrame);
    stills = newReader(ImageFormat.JPEG, LEAST_PHOTO_SIDE, this::onStill);
    tilt.enable();
    manager.openCamera(
        chosen,
        new CameraDevice.StateCallback() {
          @Override
          public void onOpened(CameraDevice opened) {
            device = opened;
            if (closed) {
              opened.close();
            }
            attempt(PhoneCamera.this::startSession);
          }

          @Override
          public void onDisconnected(CameraDevice lost) {
            lost.close();
            fail();
          }

          @Override
          public void onError(CameraDevice broken, int error) {
            onDisconnected(broken);
          }
        },
        main);
  }

  private ImageReader newReader(int format, int leastSide, Step onImage) {
    Size[] sizes = traits.get(CameraCharacteristics.SCALER_STREAM_CONFIGURATION_MAP).getOutputSizes(format);
    Size size = chooseSize(sizes, leastSide);
    ImageReader reader = ImageReader.newInstance(size.getWidth(), size.getHeight(), format, 2);
    reader.setOnImageAvailableListener(ignored -> attempt(onImage), main);
    return reader;
  }

  private void startSession() throws CameraAccessException {
    device.createCaptureSession(
        Arrays.asList(preview.getSurface(), stills.getSurface()),
        new CameraCaptureSession.StateCallback() {
          @Override
          public void onConfigured(CameraCaptureSession configured) {
            session = configured;
            attempt(
                () -> session.setRepeatingRequest(request(CameraDevice.TEMPLATE_PREVIEW, preview).build(), null, main));
          }

          @Override
          public void onConfigureFailed(CameraCaptureSession failed) {
            fail();
          }
        },
        main);
  }

  private CaptureRequest.Builder request(int template, ImageReader target) throws CameraAccessException {
    CaptureRequest.Builder request = device.createCaptureRequest(template);
    request.addTarget(target.getSurface());
    return request;
  }

  private void onFrame() throws CameraAccessException {
    try (Image frame = preview.acquireLatestImage()) {
      if (frame == null || ++frames != SETTLING_FRAMES) {
        return;
      }
    }
    if (!wanted) {
      listener.onReady();
    }
    takeIfSettled();
  }

  private void takeIfSettled() throws CameraAccessException {
    if (!wanted || frames < SETTLING_FRAMES) {
      return;
    }
    wanted = false;
    CaptureRequest.Builder request = request(CameraDevice.TEMPLATE_STILL_CAPTURE, stills);
    boolean facesFront = faces(traits, CameraCharacteristics.LENS_FACING_FRONT);
    int turn = uprightTurn(traits.get(CameraCharacteristics.SENSOR_ORIENTATION), tiltDegrees, facesFront);
    request.set(CaptureRequest.JPEG_ORIENTATION, turn);
    session.capture(
        request.build(),
        new CameraCaptureSession.CaptureCallback() {
          @Override
          public void onCaptureFailed(CameraCaptureSession session, CaptureRequest request, CaptureFailure failure) {
            fail();
          }
        },
        main);
  }

  private void onStill() {
    ByteBuffer copy;
    try (Image still = stills.acquireLatestImage()) {
      if (still == null) {
        return;
      }
      ByteBuffer jpeg = still.getPlanes()[0].getBuffer();
      byte[] bytes = new byte[jpeg.remaining()];
      jpeg.get(bytes);
      copy = ByteBuffer.wrap(bytes);
    }
    listener.onPhoto(copy);
  }

  private static boolean faces(CameraCharacteristics traits, Integer side) {
    return side.equals(traits.get(CameraCharacteristics.LENS_FACING));
  }

  /** Another app, or the system, can take the camera away between any two calls. */
  private void attempt(Step step) {
    try {
      if (!closed) {
        step.run();
      }
    } catch (CameraAccessException | RuntimeException error) {
      Log.e(Describer.TAG, "the camera failed", error);
      fail();
    }
  }

  private void fail() {
    if (!closed) {
      close();
      listener.onFailure();
    }
  }
}
