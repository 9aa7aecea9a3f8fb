// Mouse and fingers: drag to pan, pinch or wheel to zoom, and tap.

const DOUBLE_TAP = 350; // milliseconds

function listenForGestures(chart, { tap, doubleTap, hover }) {
  const { canvas } = chart;
  const pointers = new Map();
  let travel = 0; // since the first finger came down; a second finger makes it no tap
  let last = { time: -Infinity, pixel: [0, 0] };
  const pixelOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const slackOf = (event) => (event.pointerType === "mouse" ? 7 : 16);
  const grip = () => {
    const [first, second = first] = pointers.values();
    return [mixed(first, second, 0.5), apart(first, second)];
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    travel = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, pixelOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return event.pointerType === "mouse" && hover(pixelOf(event), slackOf(event));
    const [from, span] = grip();
    pointers.set(event.pointerId, pixelOf(event));
    const [to, newSpan] = grip();
    if ((travel += apart(from, to)) < slackOf(event) / 2) return;
    chart.pan(to[0] - from[0], to[1] - from[1]);
    if (span && newSpan) chart.zoom(newSpan / span, to);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || travel >= slackOf(event) / 2) return;
    const pixel = pixelOf(event);
    const again = event.timeStamp - last.time < DOUBLE_TAP && apart(pixel, last.pixel) < 24;
    last = { time: again ? -Infinity : event.timeStamp, pixel };
    (again ? doubleTap : tap)(pixel, slackOf(event));
  });
  // A tap may open the panel under the finger, where the click that follows would press something.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => hover(undefined));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps.
      const steps = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 0.01 : 0.002);
      chart.zoom(Math.exp(-clamp(steps, -0.6, 0.6)), pixelOf(event));
    },
    { passive: false },
  );
}
