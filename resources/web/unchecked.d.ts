// What the checked scripts use of those that have no `@ts-check`. All of them share one scope in the page.

type Box = number[];
type Child = Node | string | false | undefined | Child[];

declare class Camera {
  world(pixel: Point): Point;
  constructor(...given: any[]);
  [member: string]: any;
}
declare class Sheet {
  static of(view?: string, system?: number, around?: number): Sheet;
  static under(track: Track): Sheet;
  markers: { thing: Thing; point: Point; [member: string]: any }[];
  [member: string]: any;
}

declare const campaign: any;
declare const chart: { trip?: Trip; range?: FuelRange; canvas: HTMLCanvasElement; sheet: Sheet; camera: Camera; [member: string]: any };
declare const theme: Record<string, any>;
declare const systems: Thing[], places: Thing[], ships: Thing[], pins: Thing[], ranked: Thing[];
declare const keyed: Map<string | undefined, any>;
declare const TABLES: string[], TAU: number, MOST_ROWS: number, LISTS: Record<string, () => Child[]>;
declare const MOST_SYMBOLS: number, MOST_NAMES: number, MOST_LANES: number;
declare let panel: string;

declare function titleOf(thing: Thing): string;
declare function kindName(thing: Thing): string;
declare function systemOf(thing: Thing): any;
declare function number(value: number, decimals?: number): string;
declare function folded(text: string): string;

declare function clamp(value: number, low: number, high: number): number;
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

declare function byId(id: string): any;
declare function element(tag: string, properties?: object, ...children: any[]): any;
declare function button(text: Child, onclick: () => unknown, className?: string): HTMLButtonElement;
declare function actionRow(...buttons: Child[]): HTMLElement;
declare function heading(title: string, subtitle?: string, icon?: Node): HTMLElement;
declare function iconOf(thing: Thing): Node;
declare function section<T>(heading: string, items: T[], rowOf?: (item: T) => Node): HTMLElement[];
declare function thingRow(thing: Thing, go: (thing: Thing) => void, aside?: Child, pictured?: Thing, below?: string): HTMLElement;

declare function open(sheet: Sheet, keepPanel?: boolean): void;
declare function showSheet(sheet: Sheet, keepPanel?: boolean): void;
declare function go(thing: Thing): void;
declare function select(thing: Thing | undefined, quietly?: boolean): void;
declare function choose(pixel: Point, slack: number, quietly?: boolean): void;
declare function showList(name: string): void;
declare function growPanel(grown: boolean): void;
declare function uncoverSelected(): void;
