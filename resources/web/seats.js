// @ts-check
// Where on the screen each place, ship and pin stands. It follows navigator/geometry/markers.py, whose figures it is
// given, and a test compares the two.

/** @type {Record<string, any>} */
const SEATING = campaign.seating;

/** @param {Point} a @param {Point} b */
const pixelsApart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Placed} a @param {Placed} b */
function byClaim({ thing: a }, { thing: b }) {
  const [first, second] = [a.name ?? "", b.name ?? ""];
  return (a.rank ?? 0) - (b.rank ?? 0) || Number(first > second) - Number(first < second);
}

/** Symbols are a little smaller in a small view, and larger from close by. @param {Frame} frame */
function growthOf({ camera, sheet }) {
  if (sheet.view === "nav") return clamp(Math.max(camera.scale / 14, Math.min(camera.scale / 5.8, 1)), 0.8, 1.7);
  return clamp(Math.min(camera.width, camera.height) / 680, 0.8, 1);
}

/** @param {Frame} frame @returns {Seat[]} */
function seatsOn(frame) {
  /** @type {Placed[]} */
  const markers = [...frame.sheet.markers].sort(byClaim);
  const of = (/** @type {string} */ table) => markers.filter(({ thing }) => thing.table === table);
  const placeSeats = seatPlaces(frame, of("places"));
  const pinSeats = of("pins").map(({ thing, point }) => {
    const [x, y] = hostAt(placeSeats, point)?.pixel ?? frame.camera.pixel(point);
    return { thing, point, pixel: [x, y - SEATING.pinHeight], radius: 6, aside: false };
  });
  return [...placeSeats, ...seatShips(frame, of("ships"), placeSeats), ...pinSeats];
}

/** @param {Seat[]} seats @param {Point} point */
const hostAt = (seats, point) => seats.find((seat) => !seat.aside && String(seat.point) === String(point));

/** @param {Frame} frame @param {Placed[]} markers @returns {Seat[]} */
function seatPlaces(frame, markers) {
  const { camera, sheet } = frame;
  const growth = growthOf(frame);
  /** @type {Map<string, Placed[]>} */
  const sharing = new Map();
  for (const marker of markers) sharing.set(String(marker.point), [...(sharing.get(String(marker.point)) ?? []), marker]);
  /** @type {Seat[]} */
  const seats = [];
  for (const [{ thing, point }, ...others] of sharing.values()) {
    const isAside = (sheet.around ? thing.at?.moonOrbit : thing.at?.orbit)?.length === 3;
    let pixel = camera.pixel(point);
    let radius = (isContact(thing) ? SEATING.contact : campaign.radii[thing.kind]) * growth;
    if (sheet.view === "orbits" && !point.some(Boolean)) radius = sheet.around ? SEATING.primary : campaign.radii.star;
    else if (sheet.view === "orbits" && isAside && sharing.size <= SEATING.mostSpread) {
      const room = radius + (others.length ? SEATING.satelliteGap : 0);
      pixel = alongLane(camera.pixel([0, 0]), camera.pixel(sheet.position(thing.at)), room, seats);
    }
    seats.push({ thing, point, pixel, radius, aside: false });
    for (const [turn, other] of others.entries()) {
      const away = radius + (SEATING.satelliteGap + SEATING.satelliteRing * Math.floor(turn / 4)) * growth;
      const beside = toward(pixel, SEATING.firstSatellite + SEATING.satelliteTurn * (turn % 4), away);
      seats.push({ ...other, pixel: beside, radius: SEATING.satellite * growth, aside: true });
    }
  }
  return seats;
}

/**
 * At the anchor if there is room, or else a little along its orbit, but always in its quadrant.
 * @param {Point} centre @param {Point} anchor @param {number} radius @param {Seat[]} seats
 */
function alongLane(centre, anchor, radius, seats) {
  const reach = pixelsApart(centre, anchor);
  const degrees = (Math.atan2(centre[1] - anchor[1], anchor[0] - centre[0]) * 360) / TAU;
  const choices = [anchor];
  for (let step = 12; step < 140; step += 12) {
    for (const way of [1, -1]) {
      const turn = ((step * way) / Math.max(reach, 1) / TAU) * 360;
      if (Math.abs(((degrees + 360) % 90) + turn - 45) < 40) choices.push(toward(centre, degrees + turn, reach));
    }
  }
  const isClear = (/** @type {Point} */ at) => seats.every((seat) => pixelsApart(at, seat.pixel) > radius + seat.radius + SEATING.laneGap);
  return choices.find(isClear) ?? anchor;
}

/** Those in a hangar are not drawn, nor more than a few at one star. @param {Frame} frame @param {Placed[]} markers @param {Seat[]} placeSeats */
function seatShips({ camera, sheet }, markers, placeSeats) {
  const active = ships.find((ship) => ship.ours);
  const leading = keyed.get(active?.aboard) ?? active;
  const flying = markers.filter(({ thing }) => !thing.aboard);
  flying.sort((a, b) => Number(b.thing === leading) - Number(a.thing === leading));
  /** @type {Seat[]} */
  const seats = [];
  /** @type {Map<string, { count: number, last?: Seat }>} */
  const crowds = new Map();
  for (const { thing, point } of flying.filter((one) => !one.thing.leader)) {
    const crowd = crowds.get(String(point)) ?? { count: 0 };
    crowds.set(String(point), crowd);
    const host = hostAt(placeSeats, point);
    const middle = host?.pixel ?? camera.pixel(point);
    const room = host?.radius ?? (sheet.galactic && thing.at?.system ? SEATING.starRoom : 0);
    const radius = thing === leading ? SEATING.activeShip : SEATING.ship;
    const turn = crowd.count++ - (room ? 0 : 1);
    if (sheet.galactic && turn >= SEATING.mostAtAStar && crowd.last) {
      crowd.last.more = (crowd.last.more ?? 0) + 1;
      continue;
    }
    const away = (room || SEATING.activeShip) + SEATING.berthGap + SEATING.berthRing * Math.floor(turn / 3);
    /** @type {Point[]} */
    const berths = SEATING.berths.map((/** @type {number} */ degrees) => toward(middle, degrees, away));
    const clear = berths.filter((at) => placeSeats.every((seat) => pixelsApart(at, seat.pixel) > seat.radius + radius));
    crowd.last = { thing, point, pixel: turn < 0 ? middle : [...clear, ...berths][turn % 3], radius, aside: false };
    seats.push(crowd.last);
  }
  const wingmen = flying.filter(({ thing }) => thing.leader);
  for (const leader of seats) {
    const wing = wingmen.filter(({ thing }) => thing.leader === leader.thing.key).slice(0, SEATING.mostInFormation);
    for (const [turn, { thing }] of wing.entries()) {
      const away = SEATING.formationGap + SEATING.formationRank * Math.floor(turn / 2);
      const pixel = toward(leader.pixel, SEATING.formation[turn % 2], away);
      seats.push({ thing, point: leader.point, pixel, radius: SEATING.wingman, aside: true });
    }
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
