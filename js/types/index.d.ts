/// <reference lib="esnext.disposable" />

/** A built-in scenario's or chamber's name, a link, or a scenario, save or replay as text or as an object. */
export type Input = string | object;
/** Metres east and north. */
export type Point = [x: number, y: number];
/** A seed past 2^53 is text. */
export type Seed = number | string;

/** Bad input. Its message names the place and the cause, and the fight is as it was. */
export class Refusal extends Error {}

export interface OpenOptions {
  seed?: Seed | bigint;
  /** Constants by key, from the start. */
  set?: Record<string, number | boolean>;
  edition?: number | "latest";
}

/** Opens a fight at its first tick, or at the one that a link opens at. */
export function open(input: Input, options?: OpenOptions): Promise<Fight>;

/** Plays many fights, and gives what `campwatch sweep --json` prints. */
export function sweep(input: Input, options?: SweepOptions): Promise<SweepReport>;

/** Gives what `campwatch compare --json` prints. The team may also be a gcsim config, or a link to a report. */
export function compare(team: Input, options?: CompareOptions): Promise<Comparison>;

/** How many fights are open, and how much of the module's memory is in use. */
export function stats(): Promise<{ fights: number; memory_bytes: number }>;

/** What a fight and the page have in common. A second has 60 ticks. */
export interface Controls {
  /** Plays this many ticks, by default one. Negative goes back. */
  step(ticks?: number): Promise<void>;
  /** Goes to any tick, even past the end. Listeners hear nothing on the way. */
  seek(tick: number): Promise<void>;
  /** Records and applies a command. In the past it starts a new future. */
  command(command: Command): Promise<void>;
  /** Moves a constant from now on. Null restores its default. */
  set(key: string, value: number | boolean | null): Promise<void>;
  state(): Promise<State>;
  /** Every event from this tick, by default the first, up to now. */
  events(from?: number): Promise<CampwatchEvent[]>;
  /** Calls the listener for each event of the type, or of any for "*". Resolves to a function that stops it. */
  on<Type extends EventType | "*">(type: Type, listener: (event: EventOf<Type>) => void): Promise<() => void>;
  /** A link that opens at this tick, in the page at `base`. */
  link(base?: string): Promise<string>;
}

export interface Fight extends Controls, Disposable {
  /** Frees its memory now, rather than when it is collected. */
  close(): void;
}

/** `window.campwatch`, or the page in a frame. */
export interface Page extends Controls {
  load(input: Input): Promise<void>;
  play(): Promise<void>;
  pause(): Promise<void>;
  select(id: string | null): Promise<void>;
  stats(): Promise<{ tick: number; length: number; playing: boolean; speed: number; [key: string]: unknown }>;
  locate(name: string): Promise<{ x: number; y: number; width: number; height: number } | null>;
  sweep: typeof sweep;
  compare: typeof compare;
}

export type Action = "attack" | "charge" | "aim" | "skill" | "burst" | "dash" | "jump";
export type Driver = "person" | "script" | "rotation" | "pilot";
export type Element = "physical" | "pyro" | "hydro" | "electro" | "cryo" | "dendro" | "anemo" | "geo";
export type EnemyState = "idle" | "alert" | "chase" | "windup" | "recovery" | "stagger" | "return" | "dead" | "wander";

/** A step of a scenario's script, without its time. */
export type Command =
  /** `heading` counts 64ths of a turn clockwise from north. It holds until the next move. */
  | { move: { gait?: "still" | "walk" | "run"; heading?: number } }
  | { sprint: boolean }
  | { act: Action | { action: Action; hold?: number } }
  | { switch: number | { slot: number; burst?: boolean } }
  | { target: string | null }
  | { interact: true }
  | { strike: Strike }
  | { tune: Record<string, number | boolean | null> }
  | { teleport: Point }
  | { advance_clock: number }
  | { set_clock: string }
  | { set_world_level: number }
  | { ghost: boolean }
  | { driver: Driver }
  | { rotation: string | string[] }
  | { set_build: { character: string; [key: string]: unknown } }
  | { edit_team: { operation: "deploy" | "set_members" | "add" | "rename" | "disband"; team?: number; characters?: string[]; name?: string } };

export interface Strike {
  target?: string;
  shape?: { radius: number; fan_angle?: number; offset?: Point } | { width: number; length: number; offset?: Point };
  position?: Point;
  angle?: number;
  element?: Element;
  gauge?: number;
  damage?: number;
  poise_damage?: number;
  blunt?: boolean;
  impulse?: number;
  icd_tag?: number;
  attacker?: number;
  level?: number;
  mastery?: number;
  luck?: "plain" | "rolled" | "crit" | "miss";
  weak_point?: boolean;
}

/** What `campwatch run --json` prints. docs/cli.md has the keys that are not typed here. */
export interface State {
  tick: number;
  hash: string;
  damage_dealt: number;
  damage_taken: number;
  clock: string;
  world_level: number;
  driver: Driver;
  driver_status: string;
  tuning: Record<string, number>;
  enemies: Enemy[];
  defeated: { id: string; due_in: number | null; [key: string]: unknown }[];
  party: Party | null;
  [key: string]: unknown;
}

export interface Enemy {
  id: string;
  kind: string;
  state: EnemyState;
  position: Point;
  level: number;
  hp: number;
  max_hp: number;
  poise: number;
  /** In gauge units. */
  auras: Record<string, number>;
  move?: string;
  shield?: number;
  [key: string]: unknown;
}

export interface Party {
  position: Point;
  stamina: number;
  on_field: string;
  invulnerable: boolean;
  members: Member[];
  [key: string]: unknown;
}

export interface Member {
  character: string;
  level: number;
  hp: number;
  max_hp: number;
  energy: number;
  max_energy: number;
  skill_charges: number;
  skill_cooldown: number;
  burst_cooldown: number;
  [key: string]: unknown;
}

interface EventFields {
  state: { enemy: string; from: EnemyState; to: EnemyState; reason: string };
  damage: { owner: string; target: string; element: Element; amount: number; total: number; crit: boolean };
  reaction: { reaction: string; owner: string; target: string };
  move: { enemy: string; move: string; reason: string };
  strike: { enemy: string; target: string; landed: boolean };
  interrupt: { member: string; by: string; frames: number };
  evade: { member: string; by: string; reason: string };
  spawn: { enemy: string; reason: string };
  defeat: { enemy: string; position: Point };
  action: { member: string; action: string; frames: number };
  fall: { member: string };
}

export type EventType =
  | keyof EventFields
  | "area" | "poise_break" | "shield_break" | "enemy_shield" | "stance" | "arena" | "energy_drop" | "pickup" | "blossom"
  | "region" | "limit" | "driver" | "puzzle" | "refusal" | "ailment" | "drain" | "rotation" | "switch" | "team" | "level"
  | "revival" | "drowning" | "heal" | "status" | "shield" | "summon" | "energy";

/** A line of `campwatch run --events`. docs/cli.md has the keys that are not typed here. */
export type CampwatchEvent = {
  [Type in EventType]: { tick: number; type: Type; [key: string]: unknown } & (Type extends keyof EventFields ? EventFields[Type] : unknown);
}[EventType];
export type EventOf<Type extends EventType | "*"> = Type extends "*" ? CampwatchEvent : Extract<CampwatchEvent, { type: Type }>;

export interface SweepOptions extends OpenOptions {
  /** One or two, each as `--vary` takes it: "enemy.windup_time=0.6:0.9:4" or "kind=Hilichurl,Pyro Slime". */
  vary?: string | string[];
  runs?: number;
  seconds?: number;
  /** Names of metrics, or of families such as "all". */
  metrics?: string | string[];
  /** One kind, or one enemy such as "fire/a". */
  scope?: string;
  driver?: Exclude<Driver, "person">;
}

/** A mean with its 95% interval, and the runs that stand out. */
export interface Summary {
  count: number;
  mean: number;
  low: number;
  high: number;
  best: { seed: Seed; value: number };
  median: { seed: Seed; value: number };
  worst: { seed: Seed; value: number };
}

export interface SweepReport {
  scenario: string;
  seed: Seed;
  tuning: Record<string, number>;
  sweep: Record<string, unknown>;
  /** A row also has the value of each varied key, and a `Summary` or null for each metric. */
  rows: { runs: number; cleared: number; wiped: number; timed_out: number; [key: string]: any }[];
}

export interface CompareOptions extends OpenOptions {
  /** The enemies. Only a link to a report does without. */
  camps?: Input;
  /** A second team, on the same enemies and seeds. */
  versus?: Input;
  runs?: number;
  seconds?: number;
  world_level?: number;
}

/** NAME, and the ends of its 95% interval. */
export type Estimated<Name extends string, Value = number> = Record<Name | `${Name}_low` | `${Name}_high`, Value>;

export type Headlines = Estimated<"damage_per_second" | "falls" | "win_rate"> & Estimated<"time_to_clear", number | null>;

export type ComparedFight = Headlines & {
  members: (Estimated<"damage_per_second" | "energy_per_second" | "energy_wasted_per_second"> & {
    name: string;
    buffs: (Estimated<"uptime"> & { name: string })[];
  })[];
};

export type ComparedTeam = Estimated<"loss"> & {
  team: string;
  words: string;
  warning?: string;
  not_modelled?: string[];
  dummy: ComparedFight;
  real: ComparedFight;
  /** They add up to `loss`. A gain is negative. */
  losses: (Estimated<"damage_per_second"> & { cause: string; typical_seed: Seed })[];
};

export type Comparison = ComparedTeam & {
  camps: string;
  seed: Seed;
  runs: number;
  versus?: ComparedTeam;
  difference?: Headlines & { told_apart: boolean; words: string };
};
