// The shapes that the checked scripts pass among themselves. The data comes from navigator/export/page/.

type Point = number[];
type Pen = CanvasRenderingContext2D;

interface Thing {
  table: string;
  kind: string;
  shade: string;
  key?: string;
  name?: string;
  aliases?: string[];
  index?: number;
  rank?: number;
  symbol?: number;
  x?: number;
  y?: number;
  at?: { system?: number; point?: Point; square?: Point; orbit?: Point; around?: number; moonOrbit?: Point };
  inside?: Thing[];
  satellite?: boolean;
  new?: boolean;
  picture?: number;
  html?: string;
  // A player's own pin, or a bare spot.
  own?: boolean;
  sheet?: Sheet;
  point?: Point;
}

interface Piece {
  points?: Point[];
  radius?: number;
  fill?: string;
  stroke?: string;
  width?: number;
  alpha?: number;
  dash?: number[];
  open?: boolean;
  glow?: boolean;
}

interface Seat {
  thing: Thing;
  point: Point;
  pixel: Point;
  radius: number;
  aside: boolean;
}

type Label = Record<string, unknown>;

interface Frame {
  pen: Pen;
  camera: Camera;
  sheet: Sheet;
  labels: { add(label: Label): boolean; block(box: number[]): void };
  selected?: Thing;
  shown: Thing[];
  seats?: Seat[];
  spots: { thing: Thing; pixel: Point; radius: number }[];
  later: Label[];
}

interface Track {
  view: string;
  system?: number;
  around?: number;
  points: (Point | number)[];
}

interface TripStage {
  title: string;
  ends: string[];
  figures: string;
  track?: Track;
  marks?: [kind: string, label: string, point: Point][];
}

interface Way {
  label: string;
  hours: number;
  time: string;
  verdict: string;
  words: string;
  fuel?: string;
  danger?: string;
  jumps?: string;
  stops: Thing[];
  stages: TripStage[];
  hazards?: string[];
  warnings?: string[];
  line?: string;
}

interface Trip {
  ways: Way[];
  way: Way;
}

interface FuelRange {
  within?: Set<Thing>;
  aboard?: string;
  outline?: Track & { points: Point[] };
}

interface Crew {
  ship: Thing;
  from: string;
  limit?: string;
  answers: Map<Thing, { ways: Way[]; problem?: string; uncompared?: boolean }>;
  range: FuelRange;
}

interface Spot {
  point: Point;
  name: string;
}

interface MapTool {
  use(spot: Spot): void;
  prompt(): (string | Node)[];
}

/** A note, or with `map` and `point` a pin. */
interface Jotting {
  name: string;
  text: string;
  map?: string;
  point?: Point;
}
