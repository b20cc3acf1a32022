/** Choosing among a phone's back cameras. `facingMode` may give a wide lens that can't focus close. */

type Device = Pick<MediaDeviceInfo, "kind" | "label" | "deviceId">;

// An iPhone's combined cameras change lens as the subject comes near. Their names are in the phone's language.
const COMBINED = [/^(back triple|后置三)/i, /^(back dual wide|后置双广角)/i];
// Chrome passes on Android's numbers, in which the main camera comes first.
const NUMBERED = /^camera2? (\d+), facing back/;

/** Undefined where the names tell nothing, as they do not until the camera has been allowed. */
export function closestFocusing(devices: Device[]): string | undefined {
  const cameras = devices.filter(({ kind }) => kind === "videoinput");
  const combined = COMBINED.flatMap((name) => cameras.filter(({ label }) => name.test(label)));
  const numberOf = ({ label }: Device) => Number(NUMBERED.exec(label)?.[1]);
  const numbered = cameras.filter(({ label }) => NUMBERED.test(label)).sort((a, b) => numberOf(a) - numberOf(b));
  return [...combined, ...numbered][0]?.deviceId;
}
