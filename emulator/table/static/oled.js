// The display's glass. A frame is 64 rows of 16 bytes, the leftmost pixel in the highest bit.

const WIDTH = 128;
const HEIGHT = 64;

export function drawFrame(canvas, base64) {
  const bytes = atob(base64);
  const pitch = canvas.width / WIDTH;
  const pen = canvas.getContext("2d");
  // On a small glass, the gaps between pixels would only blur the letters.
  const side = canvas.clientWidth * devicePixelRatio < 4 * WIDTH ? pitch : 0.9 * pitch;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#d9f3ff";
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    if (bytes.charCodeAt(at >> 3) & (0x80 >> at % 8)) {
      pen.fillRect((at % WIDTH) * pitch, Math.floor(at / WIDTH) * pitch, side, side);
    }
  }
}
