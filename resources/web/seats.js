// @ts-check
// Where on the screen each place, ship and pin stands, so that no symbol covers another.

const MOST_SEATED = 150; // more than this on one map stand where they are
const SHIP_BERTHS = [115, 60, 170, 10, 230, 290]; // degrees from what a ship is at
const MOON_BERTHS = [-45, -100, 10, -155, 65, 135];

/** @param {Point} a @param {Point} b */
const pixelsApart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * The first of the choices that is clear of every seat, or else the one that comes nearest to it.
 * @param {Point[]} choices @param {number} radius @param {Seat[]} seats @param {number} gap
 */
function roomiest(choices, radius, seats, gap) {
  let best = { pixel: choices[0], spare: -Infinity };
  for (const pixel of choices) {
    const spare = Math.min(gap, ...seats.map((seat) => pixelsApart(pixel, seat.pixel) - seat.radius - radius));
    if (spare > best.spare) best = { pixel, spare };
    if (spare >= gap) break;
  }
  return best;
}

/** @param {Point} pixel @param {number[]} berths @param {number} reach */
function around(pixel, berths, reach) {
  return [0, 16, 32].flatMap((farther) => berths.map((degrees) => toward(pixel, degrees, reach + farther)));
}

/** @param {Frame} frame @param {number} systemRadius @returns {Seat[]} */
function seatsOn({ camera, sheet, selected }, systemRadius) {
  const growth =
    sheet.view === "nav" ? clamp(camera.scale / 14, 1, 1.7) * clamp(camera.scale / 4.2, 0.8, 1) : camera.width < 500 ? 0.85 : 1;
  /** @type {{ thing: Thing, point: Point }[]} */
  const markers = [...sheet.markers].sort((a, b) => (a.thing.rank ?? Infinity) - (b.thing.rank ?? Infinity) || 0);
  /** @type {Seat[]} */
  const seats = [];
  const others = markers.length > MOST_SEATED ? [] : seats;
  /** @type {Map<string, Seat>} */
  const hosts = new Map();
  for (const { thing, point } of markers) {
    const anchor = camera.pixel(sheet.position(thing.at));
    const host = hosts.get(String(point));
    const own = campaign.symbols[thing.symbol ?? 0].radius;
    /** @type {Seat} */
    const seat = { thing, point, pixel: anchor, radius: own, aside: false };
    if (thing.table === "pins") {
      const [x, y] = host?.pixel ?? anchor;
      seat.pixel = [x, y - campaign.sizes.pinHeight];
    } else if (thing.table === "ships") {
      const beside = host?.radius ?? (sheet.galactic && !thing.at?.point ? systemRadius : 0);
      if (beside) seat.pixel = roomiest(around(host?.pixel ?? anchor, SHIP_BERTHS, beside + 14), own, others, 2).pixel;
    } else if (host) {
      seat.radius = campaign.sizes.satellite * growth;
      seat.aside = true;
      const berths = around(host.pixel, MOON_BERTHS, host.radius + seat.radius + 8).slice(0, 2 * MOON_BERTHS.length);
      const { pixel, spare } = roomiest(berths, seat.radius, others, 5);
      // A moon with no room waits for a closer look. Its planet's details list it.
      if (spare < 5 && thing.satellite && thing !== selected) continue;
      seat.pixel = pixel;
    } else {
      seat.radius = thing.index === sheet.around ? campaign.sizes.primary : own * growth;
      // Neighbours shrink rather than cover each other.
      const { spare } = roomiest([anchor], seat.radius, others, 0);
      seat.radius = Math.max(seat.radius + spare, 3.5);
    }
    if (!host && thing.table !== "pins" && (thing.table !== "ships" || seat.pixel === anchor)) hosts.set(String(point), seat);
    seats.push(seat);
  }
  return seats;
}

/**
 * A line whose ends are carried on to any symbol that is drawn along its orbit.
 * @param {Frame} frame @param {Point[]} points @returns {Point[]} in pixels
 */
function docked({ camera, seats = [] }, points) {
  const pixels = points.map((point) => camera.pixel(point));
  const shifts = [pixels[0], pixels[pixels.length - 1]].map((end) => {
    const seat = seats.find((one) => one.thing.table === "places" && pixelsApart(camera.pixel(one.point), end) < 0.5);
    return seat ? [seat.pixel[0] - end[0], seat.pixel[1] - end[1]] : [0, 0];
  });
  return pixels.map(([x, y], step) => {
    const [right, down] = mixed(shifts[0], shifts[1], step / (pixels.length - 1 || 1));
    return [x + right, y + down];
  });
}
