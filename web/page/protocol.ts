// What the page and the engine say to each other. web/engine/presenter.cpp is the other side.

export type Point = [number, number];
/** A stretch of a reply's tape. */
export type Stretch = [number, number];

export enum ThemeKind {
  Light,
  Dark,
  HighContrast,
}

export enum Pedal {
  Coast,
  Left,
  Right,
  Brake,
}

export type Surface = "stage" | "board";
export type Phase = "down" | "move" | "up" | "away";

/** Something that the pupil did. */
export type Deed =
  | { kind: "slide"; index: number; fraction: number }
  | { kind: "type"; index: number; text: string }
  | { kind: "force"; index: number; on: boolean }
  | { kind: "method"; index: number; id: string }
  | { kind: "body"; index: number }
  | { kind: "address"; settings: string[] }
  | { kind: "step"; direction: number }
  | { kind: "pedal"; pedal: Pedal }
  | { kind: "unsketch" }
  | { kind: "practise"; on: boolean; variant: number }
  | { kind: "variant"; text: string }
  | { kind: "answer"; index: number; text: string }
  | { kind: "pointer"; on: Surface; phase: Phase; place: Point; now: number };

export interface FrameRequest {
  events: Deed[];
  /** In the scene's seconds, and in real ones. */
  time: number;
  now: number;
  speed: number;
  isPlaying: boolean;
  isHiding: boolean;
  stage: Point;
  board: Point;
  theme: ThemeKind;
  scale: number;
  /** The chart with the keyboard's focus, or -1. */
  focus: number;
  hasLostPictures: boolean;
}

export interface Choice {
  value: string;
  name: string;
  group: string;
}

export interface Slider {
  name: string;
  min: number;
  max: number;
  place: number;
  text: string;
  unit: string;
  fieldName: string;
  isIdle: boolean;
}

export interface Controls {
  sliders: Slider[];
  forces: { index: number; name: string }[];
  lanes: { name: string; caption: string; colour: string; value: string; choices: Choice[] }[];
  bodies: Choice[];
  body: string;
  charts: Choice[];
  canDrive: boolean;
  isChanged: boolean;
  /** Paths and their values. */
  address: [string, string][];
}

export interface Homework {
  /** It changes when the tasks are set afresh. */
  edition: number;
  /** Missing if no number is drawn. */
  variant?: number;
  /** Why it is not handed out. */
  doubt: string;
  numbers: string[];
  givens: string[];
  tasks: { question: string; unit: string; verdict: string; isRight: boolean }[];
  isRevealed: boolean;
}

export interface Cell {
  corner: Point;
  size: Point;
  /** Its claim on the height. */
  weight: number;
  summary: string;
}

/** The first three come only when they have changed. */
export interface Charts {
  cells?: Cell[];
  whole?: Stretch;
  covered?: Stretch;
  coverIsVeil?: boolean;
  /** Boxes to copy from those two pictures. */
  cover: Stretch;
  uncover: Stretch;
  over: Stretch;
  takesSketches: boolean;
  areSketched: boolean[];
}

export interface Frame {
  stage?: Stretch;
  charts?: Charts;
  controls?: Controls;
  /** It comes with the controls, while the pupil is at it. */
  homework?: Homework;
  /** An answer has been taken, so the motion plays from the start. */
  plays?: boolean;
  /** Why a change was refused. */
  problem?: string;
  seek?: number;
  /** Counts the changes of the scene. */
  revision: number;
  duration: number;
  /** How far the lanes have been computed. */
  ready: number;
  clock: string;
  wantsFrame: boolean;
  isFinished: boolean;
  isGrabbing: boolean;
  warnings: string;
  views: number;
  /** The forces that are on. */
  acting: number[];
  /** Where the charted body is on the stage. */
  handle?: Point;
  /** Every curve at the cursor, while it is at rest. */
  values?: string;
}

export interface Formula {
  tex: string;
  pixels: number;
  isBold: boolean;
  colour: number;
}

/** Each question, with what it takes and what it gives. */
export interface Questions {
  open: [{ scene: string; catalogue: string }, object];
  frame: [FrameRequest, Frame];
  state: [object, { state: string }];
  carryOn: [{ state: string }, object];
  finish: [object, object];
  picture: [{ chart: number }, { drawing: Stretch; size: Point; density: number }];
  rows: [{ every: number }, object];
  typeset: [{ formulas: Formula[] }, { formulas: { drawing: Stretch; size: Point; ascent: number }[] }];
}

/** What comes with every reply. */
export interface Parcel {
  tape: Float32Array;
  texts?: string[];
  file: Blob;
  failure?: string;
}
