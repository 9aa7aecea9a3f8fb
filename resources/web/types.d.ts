// The shapes that the checked scripts pass among themselves. The data comes from navigator/export/page/.

type Point = number[];
type Pen = CanvasRenderingContext2D;

interface Where {
  system?: string;
  point?: Point;
  square?: Point;
  orbit?: Point;
  around?: string;
  moonOrbit?: Point;
}

interface Thing {
  table: string;
  kind: string;
  shade: string;
  key?: string;
  name?: string;
  aliases?: string[];
  known?: string;
  rank?: number;
  symbol?: string;
  at?: Where;
  new?: boolean;
  picture?: string;
  html?: string;
  facts?: string[][];
  badge?: string[];
  faction?: string;
  // A system.
  x: number;
  y: number;
  inside?: Thing[];
  portless?: boolean;
  // A lane.
  ends: string[];
  a: any;
  b: any;
  aPoint?: string;
  bPoint?: string;
  oneWay?: boolean;
  style?: string;
  off?: boolean;
  // A place or a hazard.
  system?: string;
  satellite?: boolean;
  // A ship.
  ours?: boolean;
  crewed?: boolean;
  leader?: string;
  aboard?: string;
  from?: string;
  where?: string;
  status?: string;
  gauges?: string[][];
  // A mission.
  destination?: string;
  over?: boolean;
  // A player's pin, or a bare spot.
  own?: boolean;
  by?: string;
  text?: string;
  sheet?: Sheet;
  point?: Point;
}

interface MapChange {
  /** It lists every record. */
  whole?: boolean;
  /** Each record that it lists has all its fields, and not only those that changed. */
  entire?: boolean;
  head?: object;
  put?: Record<string, { key: string }[]>;
  drop?: Record<string, string[]>;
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

interface Placed {
  thing: Thing;
  point: Point;
}

interface Seat extends Placed {
  more?: number;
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
  system?: string;
  around?: string;
  points: (Point | string)[];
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
  goals: string[];
  hours: number;
  time: string;
  fuel?: string;
  figures?: string;
  risk?: string;
  words?: string;
  stops: Thing[];
  stages: TripStage[];
  cautions?: string[];
  line?: string;
}

interface Question {
  ship: Thing;
  from?: Thing;
  via: Thing[];
  to: Thing;
}

interface Answer {
  ways: Way[];
  problem?: string;
  assumed?: string;
}

interface Plan {
  from?: Thing;
  via: Thing[];
  ends: Thing[];
  note?: string;
}

interface Proposed {
  ship?: Thing;
  via: Thing[];
  to: Thing;
  goal: string;
}

/** What a file holds for joining trips. See navigator/export/page/legs.py. */
interface Legs {
  ship: string;
  additive: boolean;
  systems: string[];
  stops: { system?: string; place?: string; name: string; at: Where }[];
  starts: Record<string | symbol, number>;
  legs: [from: number, to: number, hours: number, fuel: number, survives: number, damage: number, passes: number, passed: number[]][];
  said: Record<string, string>;
  assumed: string;
  covered: string;
  tank?: number;
  aboard?: number;
  stores?: [name: string, hours: number][];
}

interface Leg {
  from: number;
  to: number;
  hours: number;
  fuel: number;
  survives: number;
  passes: number;
  passed: number[];
  damage: number;
}

interface Trip {
  ways: Way[];
  way: Way;
}

interface FuelRange {
  within?: Set<Thing>;
  words?: string;
  outline?: Track & { points: Point[] };
}

interface Survey {
  answers: Map<string | undefined, Answer>;
  limit?: string;
  range: FuelRange;
}

interface Spot {
  point: Point;
  name: string;
  thing?: Thing;
}

interface MapTool {
  use(spot: Spot): void;
  prompt(): (string | Node)[];
  cancel?(): void;
  /** Whether a place may also be chosen in the search box. */
  searching?: boolean;
}

/** A note, or with `map` and `point` a pin. */
interface Jotting {
  name: string;
  text: string;
  map?: string;
  point?: Point;
  shared?: boolean;
}

/** A player, a pin or note, or a proposed trip. See navigator/link/board.py. */
interface BoardItem {
  kind: string;
  by: string;
  key: string;
  name?: string;
  ship?: string;
  wants?: string;
  backs?: string;
  claims?: string;
  jotting?: Jotting;
  via?: string[];
  to?: string;
  goal?: string;
}

interface ShownRoute {
  title: string;
  summary: string;
  tracks: Track[];
  chosen?: boolean;
}

/** See navigator/link/show.py. */
interface Show {
  hosted?: boolean;
  black?: boolean;
  ship?: string;
  vantage?: { map: string; box?: Box };
  moment?: { number: number; caption: string; map: string; box?: Box; lasts?: boolean };
  ping?: { number: number; map: string; point: Point };
  route?: ShownRoute;
  choices?: ShownRoute[];
  news?: { outcome: string; figures: string; tone: string; details: string[] };
  banner?: string;
  scan?: string[];
  prompt?: { ship: string; text: string; notation: string; number?: number; symbols?: string[][] };
  card?: { title: string; kind: string; subject?: string; html?: string; picture?: string; facts?: string[][] };
}

interface Reply {
  id: number;
  problem?: string;
  /** The program is too busy to answer, and should be asked again. */
  later?: boolean;
}

/** One message from the program. */
interface Heard {
  map?: MapChange & { version: string };
  show?: Show;
  afresh?: boolean;
  me?: string;
  board?: Record<string, BoardItem | null>;
  here?: string[];
  ping?: { map: string; point: Point; name: string };
  reply?: Reply;
  ready?: boolean;
}
