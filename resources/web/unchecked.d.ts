// What the checked scripts use of those that have no `@ts-check`. All of them share one scope in the page.

type Box = number[];
type Child = Node | string | false | 0 | undefined | Child[];

declare class Camera {
  world(pixel: Point): Point;
  constructor(...given: any[]);
  [member: string]: any;
}
declare class Sheet {
  static of(view?: string, system?: string, around?: string): Sheet;
  static under(track: Track): Sheet;
  static inside(system: Thing): Sheet[];
  static showing(thing: Thing): Sheet;
  static forget(): void;
  markers: Placed[];
  [member: string]: any;
}
declare class Chart {
  constructor(canvas: HTMLCanvasElement, cover: HTMLElement);
  trip?: Trip;
  range?: FuelRange;
  sheet: Sheet;
  camera: Camera;
  [member: string]: any;
}

declare const ranked: Thing[], sprites: Map<string, unknown>, textScale: number;
declare const TAU: number, MOST_ROWS: number, DOUBLE_TAP: number, VIEW_NAMES: Record<string, string>;
declare const MOST_SYMBOLS: number, MOST_NAMES: number, MOST_LANES: number;

type Tapped = (pixel: Point, slack: number) => void;
declare function listenForGestures(chart: Chart, acts: { tap: Tapped; doubleTap: Tapped; hover: Tapped }): void;
declare function font(size: number, bold?: boolean): string;
declare function mix(first: string, second: string, share: number): string;
declare function mixed(from: Point, to: Point, share: number): Point;
declare function toward(from: Point, degrees: number, length: number): Point;
declare function pairs<T>(items: T[]): T[][];
declare function boxAround(points: Point[]): Box;
declare function clipped(from: Point, to: Point, box: Box): Point[] | undefined;
declare function cellName(x: number, y: number): string;
declare function cellOf(x: number, y: number): Point;
declare function hexCentre(column: number, row: number): Point;
declare function roomFor(camera: Camera, shown: Thing[]): number;

declare function hex(value: number): string;
declare function faint(shade: string, alpha: number): string;
declare function circle(radius: number, centre?: Point, path?: Path2D): Path2D;
declare function polyline(points: Point[], closed?: boolean, path?: Path2D): Path2D;
declare function arrowhead(from: Point, to: Point, tip: Point): Point[];
declare function outlineOf(shape: object, camera: Camera): Path2D;
declare function covers(pen: Pen, path: Path2D, pixel: Point): boolean;
declare function fill(pen: Pen, path: Path2D, style: string | CanvasGradient | CanvasPattern): void;
declare function stroke(pen: Pen, path: Path2D, style: string, width?: number, dash?: number[]): void;
declare function glow(pen: Pen, radius: number, shade: string, alpha: number): void;
declare function motif(pen: Pen, kind: string, pixel: Point): CanvasPattern;
declare function picture(side: number, draw: (pen: Pen) => void, ratio?: number): HTMLCanvasElement;

declare function element(tag: string, properties?: object, ...children: any[]): any;
declare function button(text: Child, onclick: () => unknown, className?: string): HTMLButtonElement;
declare function actionRow(...buttons: Child[]): HTMLElement;
declare function heading(title: string, subtitle?: string, icon?: Node): HTMLElement;
declare function iconOf(thing: Thing): Node;
declare function section<T>(heading: string, items: T[], rowOf?: (item: T) => Node): HTMLElement[];
declare function thingRow(thing: Thing, go: (thing: Thing) => void, aside?: Child, pictured?: Thing, below?: string): HTMLElement;
declare function prose(text?: string): Child;
declare function factList(facts?: string[][]): Child;
declare function privately(thing: Thing): Child;
declare function mapsOf(thing: Thing, sheet: Sheet): Sheet[];
declare function laneLength(lane: Thing): number;
declare function byKind(a: Thing, b: Thing): number;
declare function logOf(trace: (entry: unknown) => void): Child[];
declare function legendOf(sheet: Sheet, go: (thing: Thing) => void): Child[];
